// What a fact leaves in the worklog of its conversation.

import { taskResultIn } from '../language/harness-prompt.ts';
import { readMessage } from '../language/read-message.ts';
import { besideTakeOverLine } from '../language/take-over-line.ts';
import { clip, oneLine } from '../text.ts';
import type { Ref } from '../worklog/refs.ts';
import type { EntryKind, RecordedKind } from '../worklog/worklog.ts';
import type { Change } from './change.ts';
import type { Fact } from './facts.ts';
import { hasOwnWords, interpret } from './message.ts';
import { askedOf, type Conversation, offeredBy, type Thread } from './thread.ts';

const LONGEST_TEXT = 16_000;
const GAP_NOTE = 'Some records were lost here: the spool filled up while the server could not be reached.';

/** Titles are for people. Programs go by `recorded`. */
const HEADINGS: Record<RecordedKind, readonly [EntryKind, string]> = {
  REQUEST: ['START', 'Request'],
  HOLD: ['NOTE', 'Hold'],
  CHOICE: ['NOTE', 'Choice'],
  WORDS: ['PROGRESS', 'Words'],
  REPLY: ['PROGRESS', 'Reply'],
  PLAN: ['NOTE', 'Plan'],
  REPORT: ['NOTE', 'Subagent report'],
  CHECK: ['PROGRESS', 'Check passed'],
  FAILURE: ['ERROR', 'Command failed'],
  FILES: ['NOTE', 'Files changed'],
  COMMIT: ['PROGRESS', 'Commit'],
  PUSH: ['PROGRESS', 'Push'],
  PULL_REQUEST: ['PROGRESS', 'Pull request'],
  COMPACTION: ['SUMMARY', 'Compaction'],
  GAP: ['NOTE', 'Records lost'],
};

export interface RecordedEntry {
  readonly recorded: RecordedKind;
  readonly kind: EntryKind;
  readonly title: string;
  readonly content: string;
  readonly refs: readonly Ref[];
}

/** A long text loses its middle. */
export function withoutMiddle(text: string, characters: number): string {
  const half = characters / 2;
  return text.length > characters ? `${clip(text, half - 1)}\n${text.slice(-half).toWellFormed()}` : text;
}

function entry(recorded: RecordedKind, text: string, refs: readonly Ref[] = []): RecordedEntry | null {
  const [kind, title] = HEADINGS[recorded];
  const content = withoutMiddle(text.trim(), LONGEST_TEXT);
  return content ? { recorded, kind, title, content, refs } : null;
}

const refsTo = (kind: Ref['kind'], values: readonly string[]) => values.map((value) => ({ kind, value }));

const choice = (question: string, answer: string) => entry('CHOICE', `${oneLine(question)}\n${answer}`);

/** Whole paths only, with a count of those that do not fit. */
function fileList(paths: readonly string[], total: number): string {
  let room = LONGEST_TEXT - 40;
  const listed = paths.filter((path) => {
    room -= path.length + 1;
    return room >= 0;
  });
  return [...listed, ...(total > listed.length ? [`… and ${total - listed.length} more`] : [])].join('\n');
}

/** The fact's text is masked already. */
export function entryOf(fact: Fact, before: Conversation, { resolved }: Change): RecordedEntry | null {
  switch (fact.type) {
    case 'PROMPT': {
      const message = resolved?.message ?? interpret(fact, before);
      // A subagent that ran in the background reports through a prompt.
      if (message.automated) return entry('REPORT', taskResultIn(fact.text));
      if (message.taskId)
        return resolved?.resolution.source ? entry('REQUEST', besideTakeOverLine(fact.text)) : null;
      // "Finish the refund work, and leave the cart alone" says more than which work.
      if (
        resolved?.resolution.source === 'HAND_OVER' &&
        message.names &&
        !message.names.isWhole &&
        hasOwnWords(message)
      ) {
        return entry('REQUEST', fact.text);
      }
      if (message.kind === 'HOLD') return entry('HOLD', fact.text);
      if (resolved?.resolution.isRequest ?? hasOwnWords(message)) return entry('REQUEST', fact.text);
      // A yes or a pick means nothing without its question. A go-ahead for a declared step decides nothing.
      const { source, nextAction } = resolved?.resolution ?? {};
      const offer = before.ledger?.action;
      const picked =
        message.choice !== null && source !== 'HAND_OVER'
          ? (offer?.passage ?? offer?.text ?? 'Which one?')
          : null;
      const question = askedOf(before.thread) ?? (source === 'PROPOSAL' ? nextAction : picked);
      return question && resolved?.resolution.outcome !== 'CLARIFY' ? choice(question, fact.text) : null;
    }
    case 'WORDS':
    case 'REPLY':
      // It relays an offer of another conversation's work, whose words must go when that is deleted.
      return offeredBy(before.thread).length > 0 ? null : entry(fact.type, fact.text);
    case 'PLAN':
    case 'REPORT':
    case 'COMPACTION':
      return entry(fact.type, fact.text);
    case 'STOP':
      return entry('WORDS', fact.words);
    case 'CHOICE':
      return choice(fact.question, fact.answer);
    case 'MESSAGE': {
      const { text, question } = fact.message;
      if (question !== null) return choice(question, text);
      return entry(readMessage(text, null) === 'HOLD' ? 'HOLD' : 'REQUEST', text);
    }
    case 'CALL':
      return fact.failed && fact.output !== null
        ? entry('FAILURE', `${fact.summary ?? fact.tool}\n${fact.output}`)
        : null;
    case 'CHECK': {
      const check = entry('CHECK', `${fact.command}\n${fact.output ?? ''}`);
      return check && !fact.passed ? { ...check, kind: 'ERROR', title: 'Check failed' } : check;
    }
    case 'FILES':
      return entry('FILES', fileList(fact.paths, fact.total), refsTo('FILE', fact.paths));
    case 'COMMIT':
      return entry('COMMIT', `${fact.hash} ${fact.subject}`, refsTo('COMMIT', [fact.hash]));
    case 'PUSH':
      return entry('PUSH', fact.text, refsTo('COMMIT', fact.commits));
    case 'PULL_REQUEST':
      return entry('PULL_REQUEST', fact.url, refsTo('PULL_REQUEST', [fact.url]));
    case 'GAP':
      return entry('GAP', GAP_NOTE);
    default:
      return null;
  }
}

/** Talk opens a worklog only for a later piece of work. Otherwise it may be the question that a bare "continue" got. */
export const opensWorklog = ({ recorded }: RecordedEntry, { thread, ledger }: Conversation) =>
  !['WORDS', 'REPLY', 'HOLD', 'CHOICE', 'GAP'].includes(recorded) ||
  (thread.worklogId !== null && ledger?.link === null && ledger.goal !== null);

const repositoryOf = ({ place }: Thread) => place?.repository.split(/[\\/]/).findLast(Boolean);

/** A task id is in events, which outlast a deleted worklog, so it holds none of the request's words. */
export function newTaskId(thread: Thread, randomId: string): string {
  const words = repositoryOf(thread)
    ?.toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]{1,16}/gu);
  return [...(words?.slice(0, 3) ?? ['work']), randomId.slice(0, 8)].join('-');
}

/** Whether a title is one that `worklogTitle` gave, perhaps before the thread's repository was known. */
export const isOwnTitle = (title: string | null, thread: Thread) =>
  title === worklogTitle(thread) || title === worklogTitle({ ...thread, place: null, title: null });

export const worklogTitle = (thread: Thread) =>
  thread.title ?? `Work in ${repositoryOf(thread) ?? thread.threadId}`;
