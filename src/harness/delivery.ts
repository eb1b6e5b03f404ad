// What the hooks spool, and how each item reaches the server. Every item is safe to send twice.
import { messageOf, WorklogError } from '../client/errors.ts';
import { type Connection, send } from '../client/transport.ts';
import type { StepsUpdate } from './event.ts';
import * as api from './generated/graphql.ts';
import type { LocalState } from './local-state.ts';
import { type Author, Recorder, type Turn } from './recorder.ts';
import { textRecord, type WorkRecord } from './records.ts';
import type { Sender } from './spool.ts';

/** An item that the server fails on for this long is dropped, so that it cannot hold up the rest for ever. */
const POISON_MS = 10 * 60_000;

type LostTurn = Pick<api.BeginTurnInput, 'automated' | 'place'> & {
  turnId: string;
  message: string;
  records: boolean;
};

export type Report =
  | ({ type: 'lostTurn' } & LostTurn)
  | { type: 'turn'; turn: Turn }
  | { type: 'reply'; turnId: string | undefined; reply: string; interrupted: boolean }
  | { type: 'plan'; update: StepsUpdate; idempotencyKey: string }
  | { type: 'record'; record: WorkRecord }
  | { type: 'promptAnswer'; callId: string; approve: boolean }
  | { type: 'renewal' }
  | { type: 'end' };

export type Item = Report & { readonly author: Author; readonly at: number };

export interface Outlet {
  readonly server: Connection;
  readonly state: LocalState;
  readonly warn: (message: string) => void;
}

const degraded = () =>
  new WorklogError('INTERNAL_SERVER_ERROR', 'The ledger is degraded. Run `worklog doctor`.');

async function sendReply(server: Connection, input: api.RecordReplyInput): Promise<void> {
  if ((await send(server, api.RecordReplyDocument, { input })).recordReply.degraded) throw degraded();
}

/** What the recorder needs to know of a turn that the server has resolved. */
export function turnOf(
  { ledger, isRequest, source }: api.BeginTurnMutation['beginTurn']['resolution'],
  { message, turnId }: { message: string; turnId: string },
): Turn {
  const [request] = isRequest ? textRecord('request', message, turnId) : [];
  return { request, linked: ledger?.worklog?.taskId, isHandOver: source === 'HAND_OVER' };
}

/**
 * A request counts even when it arrives late. A go-ahead does not: the model never saw what it would
 * have bound to, or the question that it would have raised. The ledger hears only that a turn was lost.
 */
async function sendLostTurn(
  server: Connection,
  recorder: Recorder,
  { threadId, agent }: Author,
  turn: LostTurn,
) {
  const { turnId, message, automated, place } = turn;
  const { resolveContinuation: reading } = await send(server, api.IsRequestDocument, {
    threadId,
    message,
    automated,
  });
  if (reading.degraded) throw degraded();
  if (!reading.isRequest) return sendReply(server, { threadId, turnId, reply: '', interrupted: true });
  const input = { threadId, turnId, message, automated, place, agent, recordsReplies: true };
  const { resolution } = (await send(server, api.BeginTurnDocument, { input })).beginTurn;
  if (turn.records) await recorder.beginTurn(turnOf({ ...resolution, isRequest: true }, turn));
}

async function sendItem({ server, state }: Outlet, item: Item): Promise<unknown> {
  const { threadId } = item.author;
  const recorder = new Recorder(server, state, item.author);
  switch (item.type) {
    case 'lostTurn':
      return sendLostTurn(server, recorder, item.author, item);
    case 'turn':
      return recorder.beginTurn(item.turn);
    case 'reply':
      return sendReply(server, {
        threadId,
        turnId: item.turnId,
        reply: item.reply,
        interrupted: item.interrupted,
      });
    case 'plan':
      return send(server, api.UpdateLedgerDocument, {
        input: { ...item.update, threadId, idempotencyKey: item.idempotencyKey },
      });
    case 'record':
      return recorder.append([item.record]);
    case 'promptAnswer':
      return send(server, api.RecordPromptDecisionDocument, {
        input: { threadId, callId: item.callId, approve: item.approve },
      });
    case 'renewal':
      return recorder.renew();
    case 'end':
      return recorder.end();
  }
}

function isWorthKeeping(error: unknown, item: Item): boolean {
  if (!(error instanceof WorklogError)) return false;
  if (error.code === 'INTERNAL_SERVER_ERROR') return Date.now() - item.at < POISON_MS;
  return error.retryable || error.code === 'UNAUTHENTICATED';
}

/** The records at the front of the list that one author wrote, which can share a request. */
function leadingRecords(items: readonly Item[], { agent }: Author): WorkRecord[] {
  const records: WorkRecord[] = [];
  for (const item of items) {
    if (item.type !== 'record' || item.author.agent !== agent) break;
    records.push(item.record);
  }
  return records;
}

export function senderFor(outlet: Outlet): Sender<Item> {
  const { server, state, warn } = outlet;
  return async (items) => {
    const [item] = items;
    if (!item) return 0;
    const records = leadingRecords(items, item.author);
    if (records.length > 1) {
      try {
        await new Recorder(server, state, item.author).append(records);
        return records.length;
      } catch (error) {
        // A batch is all or nothing, so after a refusal its items go one by one.
        if (isWorthKeeping(error, item)) throw error;
      }
    }
    await sendItem(outlet, item).catch((error) => {
      if (isWorthKeeping(error, item)) throw error;
      // Its idempotency key is taken, so the same fact is recorded already with different text.
      if (error instanceof WorklogError && error.code === 'CONFLICT') return;
      warn(`Something was not recorded. ${messageOf(error)}`);
      state.write('refused', { at: Date.now(), message: messageOf(error) });
    });
    return 1;
  };
}

export interface RecordingStatus {
  /** When a hook on this machine last stored an entry, in epoch milliseconds. */
  readonly recordedAt: number | undefined;
  /** How many items wait in the spool. */
  readonly waiting: number;
  /** The last item that the server refused, which was dropped. */
  readonly refused: { readonly at: number; readonly message: string } | undefined;
}

export const recordingStatus = (state: LocalState): RecordingStatus => ({
  recordedAt: state.read('recorded'),
  waiting: state.list('spool').length,
  refused: state.read('refused'),
});
