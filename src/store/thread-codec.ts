// How a thread is stored. `memory` holds it as JSON, apart from the fields that SQL reads or changes.
import { z } from 'zod';
import type { Hold } from '../domain/gate/thread-gate.ts';
import { NO_PIECE, PIECE_STAGES, TITLE_SOURCES } from '../domain/ledger/piece-rules.ts';
import { clarificationOf, newThread, STOP_REASONS, type Thread, wasCutOff } from '../domain/ledger/thread.ts';
import type { Standing, StoredThread, ThreadState } from '../domain/ledger/thread-state.ts';
import type { Row } from './rows.ts';

const text = z.string();
const optionalText = text.nullable();
const list = <Item extends z.ZodType>(item: Item) => z.array(item).readonly();
const progress = z.object({
  unanswered: optionalText,
  answered: optionalText,
  narration: optionalText,
  thoughts: list(text),
});

const title = z.object({ text, source: z.enum(TITLE_SOURCES) }).nullable();

const memory = z.object({
  turn: z.discriminatedUnion('phase', [
    z.object({ phase: z.enum(['FINISHED', 'WITHDRAWN']), id: optionalText }),
    z.object({ phase: z.literal('OPEN'), id: text, progress }),
    z.object({
      phase: z.literal('STOPPED'),
      id: text,
      progress,
      stop: z.object({
        reason: z.enum(STOP_REASONS),
        resetsAt: z.number().nullable(),
        detail: optionalText,
        isPresumed: z.boolean(),
      }),
    }),
  ]),
  awaited: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('NOTHING') }),
    z.object({ kind: z.enum(['ANSWER', 'COURTESY']), passage: text }),
    z.object({ kind: z.literal('CLARIFICATION'), question: text, option: optionalText, offered: list(text) }),
  ]),
  work: z.discriminatedUnion('owner', [
    z.object({ owner: z.literal('SELF'), requests: z.object({ first: optionalText, latest: optionalText }) }),
    z.object({ owner: z.literal('OTHER'), takenBy: text }),
  ]),
  piece: z
    .object({
      title,
      stage: z.enum(PIECE_STAGES),
      subject: list(text),
      said: list(text),
      files: list(text),
      candidate: title,
    })
    .default(NO_PIECE),
  missedMessage: z.boolean(),
  notices: list(z.object({ audience: z.enum(['PERSON', 'MODEL']), text })),
  inbox: list(z.object({ id: text, text, sentBy: text, sentAt: z.number(), question: optionalText })).default(
    [],
  ),
  process: z.object({ machine: text, pid: z.number(), startedAt: optionalText }).nullable(),
  transcriptPath: optionalText,
  backfilledTo: z.number().nullable(),
  git: z
    .object({
      branch: optionalText,
      head: optionalText,
      upstream: optionalText,
      ahead: z.number().nullable(),
      uncommitted: list(text),
      uncommittedTotal: z.number(),
    })
    .nullable(),
  trail: list(
    z.object({
      tool: text,
      summary: optionalText,
      failed: z.boolean(),
      found: text.optional(),
      after: z.number(),
    }),
  ),
  worklogId: optionalText,
  claim: z.object({ worklogId: text, generation: z.number() }).nullable(),
});

/** A damaged `memory` is dropped: the columns and the ledger still say enough to go on. */
function memoryOf(row: Row<'Thread'>): z.infer<typeof memory> {
  try {
    return memory.parse(JSON.parse(row.memory ?? ''));
  } catch {
    return memory.parse({ ...newThread(row.threadId), turn: { phase: 'FINISHED', id: row.latestTurnId } });
  }
}

const watched = memory.pick({ process: true });

/** Each prompt looks at every working agent's process, so this leaves the rest of the thread unchecked. */
export function processOf(row: Pick<Row<'Thread'>, 'memory'>): Thread['process'] {
  try {
    return watched.parse(JSON.parse(row.memory ?? '')).process;
  } catch {
    return null;
  }
}

export const holdOf = ({ hold }: Pick<Row<'Thread'>, 'hold'>): Hold | null =>
  hold ? JSON.parse(hold) : null;

export function decodeThread(row: Row<'Thread'>): Thread {
  const { threadId, title, agent, personTurns, yoloSuspended, lastSeenAt, lockedUntil } = row;
  const { repository, branch, directory } = row;
  const { awaited, ...remembered } = memoryOf(row);
  return {
    threadId,
    title,
    agent,
    personTurns,
    yoloSuspended,
    lastSeenAt,
    hold: holdOf(row),
    place: repository === null ? null : { repository, branch, directory },
    awaited: awaited.kind === 'CLARIFICATION' ? { ...awaited, lockedUntil } : awaited,
    ...remembered,
  };
}

export const decodeStanding = ({ state, unfinished }: Row<'Thread'>): Standing => ({
  state: state as ThreadState,
  unfinished,
});

export function decodeStoredThread(row: Row<'Thread'>): StoredThread {
  const { startPosition, createdAt, updatedAt } = row;
  return { startPosition, createdAt, updatedAt, ...decodeStanding(row), ...decodeThread(row) };
}

export function encodeThread(thread: Thread, { state, unfinished }: Standing) {
  const { title, agent, personTurns, yoloSuspended, lastSeenAt, turn } = thread;
  const mayBeRunning = 'progress' in turn && !wasCutOff(thread);
  return {
    title,
    agent,
    personTurns,
    yoloSuspended,
    lastSeenAt,
    ...(thread.place ?? { repository: null, branch: null, directory: null }),
    lockedUntil: clarificationOf(thread)?.lockedUntil ?? 0,
    hold: thread.hold && JSON.stringify(thread.hold),
    memory: JSON.stringify(memory.parse(thread)),
    // The rest is derived, for the gate, for lists and for watching agents. It is never read back into a Thread.
    latestTurnId: turn.id,
    hasNotices: thread.notices.length + thread.inbox.length > 0,
    watchedMachine: mayBeRunning ? (thread.process?.machine ?? null) : null,
    state,
    unfinished,
  };
}
