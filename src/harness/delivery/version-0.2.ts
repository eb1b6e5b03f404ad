// What release 0.2 left in a spool, as today's facts.
import type { StepsUpdate } from '../event.ts';
import type { FactInput, PlaceInput, RecordFactsInput } from '../generated/graphql.ts';
import { digest } from '../local-state.ts';

interface OldRecord {
  readonly sort: 'request' | 'reply' | 'commit' | 'push' | 'pullRequest' | 'files' | 'failure' | 'compaction';
  readonly content: string;
  readonly key: string;
}

export type Version02Item = {
  readonly author: { threadId: string; agent: string; namedTask?: string };
  readonly at: number;
} & (
  | {
      type: 'lostTurn';
      turnId: string;
      message: string;
      automated: boolean;
      place: PlaceInput;
      records: boolean;
    }
  | { type: 'turn'; turn: { request?: OldRecord } }
  | { type: 'reply'; reply: string; interrupted: boolean }
  | { type: 'plan'; update: StepsUpdate; idempotencyKey: string }
  | { type: 'record'; record: OldRecord }
  | { type: 'promptAnswer'; callId: string; approve: boolean }
  | { type: 'renewal' | 'end' }
);

/** A reply was spooled twice, for the ledger and for the worklog, at one time. This key makes them one fact. */
const replyFact = (text: string, at: number): FactInput => ({ key: `reply:${digest(at)}`, reply: { text } });

function factOfRecord({ sort, content: text, key }: OldRecord, at: number): FactInput {
  const [firstLine = '', ...otherLines] = text.split('\n');
  const [hash = '', ...subject] = text.split(' ');
  const facts: Record<OldRecord['sort'], Partial<FactInput>> = {
    request: { prompt: { text, late: true } },
    reply: replyFact(text, at),
    commit: { commit: { hash, subject: subject.join(' ') } },
    push: { push: { text } },
    pullRequest: { pullRequest: { url: text } },
    files: { files: { paths: [firstLine, ...otherLines] } },
    failure: { call: { tool: 'Bash', summary: firstLine, failed: true, output: otherLines.join('\n') } },
    compaction: { compaction: { summary: text } },
  };
  return { key, ...facts[sort] };
}

function factOf(item: Version02Item): FactInput | undefined {
  const key = `${item.type}:${digest(item.at)}`;
  switch (item.type) {
    case 'lostTurn':
      return { key: item.turnId, prompt: { text: item.message, automated: item.automated, late: true } };
    case 'turn':
      return item.turn.request && factOfRecord(item.turn.request, item.at);
    case 'reply':
      return item.interrupted
        ? { key, stop: { reason: 'INTERRUPTED', words: item.reply } }
        : replyFact(item.reply, item.at);
    case 'plan':
      return { key: item.idempotencyKey, steps: item.update };
    case 'record':
      return factOfRecord(item.record, item.at);
    case 'end':
      return { key, end: true };
    default:
      return undefined;
  }
}

export function fromVersion02(item: Version02Item) {
  const { threadId, agent, namedTask: taskId } = item.author;
  const turn: Partial<RecordFactsInput> =
    item.type === 'lostTurn' ? { place: item.place, keepsWorklog: item.records } : {};
  const fact = factOf(item);
  return {
    sender: { threadId, agent, taskId, ...turn },
    facts: fact ? [{ ...fact, at: new Date(item.at).toISOString() }] : [],
    promptAnswers: item.type === 'promptAnswer' ? [{ callId: item.callId, approve: item.approve }] : [],
  };
}
