// What a transcript holds that no event told: the agent's words between calls, a refusal's reason, an error.
import { statSync } from 'node:fs';
import { withoutCodeBlocks } from '../../domain/text.ts';
import type { Stop } from '../event.ts';
import type { FactInput } from '../generated/graphql.ts';
import type { Harness } from '../harness.ts';
import { attempt, digest } from '../local-state.ts';
import type { Memory } from '../memory.ts';
import { type PlacedItem, readTranscript } from '../transcript.ts';
import { choiceFact } from './calls.ts';
import { passage, storable } from './text.ts';

const LONGEST_DETAIL = 500;
/** A shorter thought only announces the call that follows it. */
const SHORTEST_THOUGHT = 200;

export const wordsFact = (text: string, turn: string): FactInput => ({
  key: `words:${digest(turn, text)}`,
  words: { text: passage(text) },
});

export async function stopFact({ reason, detail }: Stop, id: string, at = new Date()): Promise<FactInput> {
  const resetsAt =
    reason === 'USAGE_LIMIT' && detail
      ? (await import('./reset-time.ts')).resetTimeIn(detail, at)
      : undefined;
  const stop = {
    reason,
    detail: detail && storable(detail, LONGEST_DETAIL),
    resetsAt: resetsAt?.toISOString(),
  };
  return { key: `stop:${id}`, stop };
}

/** What came before now is history, as in a conversation that is resumed or forked. */
export function skipTranscript(memory: Memory, path: string | undefined): void {
  if (!path || memory.known.transcript?.path === path) return;
  memory.note({ transcript: { path, offset: attempt(() => statSync(path).size) ?? 0 } });
}

/** A hook in the background may be late, or overtaken. Words that no call follows may be the reply, so it leaves them. */
const lastItemFor = (callId: string, items: readonly PlacedItem[]) =>
  items.find((item) => item.kind === 'result' && item.callId === callId) ??
  items.findLast(({ kind }) => kind === 'call' || kind === 'result');

/** A reply's hook may find that the agent was already sent back to work. That is for the next hook to report. */
const endOfRefused = (reply: string, items: readonly PlacedItem[]) =>
  items.findLast(
    (item, at) =>
      item.kind === 'words' && items[at + 1]?.kind === 'sentBack' && reply.includes(item.text.trim()),
  )?.end;

export interface Trail {
  readonly facts: readonly FactInput[];
  /** The error or interrupt with which the transcript ends, if it does. */
  readonly stop?: Stop | undefined;
  /** Call it once the facts are spooled. If the hook is killed before that, the next one reads them again. */
  readonly markRead: () => void;
}

export const NO_TRAIL: Trail = { facts: [], markRead() {} };

/** Reads on in the transcript, as far as the call `upTo`. Words that are part of `reply` are left out. */
export function readTrail(
  harness: Harness,
  memory: Memory,
  path: string | undefined,
  { upTo, reply = '' }: { upTo?: string | undefined; reply?: string } = {},
): Trail {
  const { transcript, turn } = memory.known;
  if (!path || !harness.transcript) return NO_TRAIL;
  const from = transcript?.path === path ? transcript.offset : undefined;
  const read = readTranscript(path, harness.transcript, from);
  const offset = upTo
    ? (lastItemFor(upTo, read.items)?.end ?? from)
    : (endOfRefused(reply, read.items) ?? read.end);
  if (offset === undefined) return NO_TRAIL;

  // With no place to go on from, only the latest turn is new for sure.
  const first = from === undefined ? read.items.findLastIndex(({ kind }) => kind === 'prompt') + 1 : 0;
  const items = read.items.slice(first).filter(({ end }) => end <= offset);
  if (items.some(({ kind }) => kind === 'compaction')) memory.note({ told: null });
  let hasReply = turn?.hasReply;
  function factsOf(item: PlacedItem): FactInput[] {
    if (item.kind === 'sentBack' && turn && hasReply) {
      hasReply = false;
      const prompt = { text: '', automated: true, late: true };
      return [{ key: `again:${digest(turn.key, item.end)}`, turnId: turn.id, prompt }];
    }
    if (item.kind === 'choice') return [choiceFact(item, turn?.key ?? '')];
    if (item.kind === 'thought' && item.text.length >= SHORTEST_THOUGHT && !reply && !hasReply)
      return [
        {
          key: `thought:${digest(turn?.key, item.text)}`,
          thought: { text: passage(withoutCodeBlocks(item.text)) },
        },
      ];
    if (item.kind === 'compaction' && item.text)
      return [{ key: `compaction:${digest(item.text)}`, compaction: { summary: passage(item.text) } }];
    // The reply itself often reaches the transcript after its hook has run.
    return item.kind === 'words' && !hasReply && !reply.includes(item.text.trim())
      ? [wordsFact(item.text, turn?.key ?? '')]
      : [];
  }
  const last = items.findLast(({ kind }) => kind !== 'compaction');
  const facts = items.flatMap(factsOf);
  const reopened = turn?.hasReply && !hasReply && { turn: { ...turn, hasReply: false } };
  return {
    facts,
    stop: last?.kind === 'stop' && !hasReply ? last : undefined,
    markRead() {
      if (offset !== from) memory.note({ transcript: { path, offset }, ...reopened });
    },
  };
}
