// What the hooks spool, and how each item reaches the server. Every item is safe to send twice.
import { messageOf, WorklogError } from '../client/errors.ts';
import type { Settings } from '../client/options.ts';
import { send } from '../client/transport.ts';
import * as api from './generated/graphql.ts';
import type { LocalState } from './local-state.ts';
import type { Sender } from './spool.ts';

/** An item that the server fails on for this long is dropped, so that it cannot hold up the rest for ever. */
const POISON_MS = 10 * 60_000;

export type Report = { type: 'reply'; turnId: string | undefined; reply: string; interrupted: boolean };

/** Any conversation's hook may send an item, so it says whose it is. */
export type Item = Report & { readonly threadId: string; readonly at: number };

export interface Link {
  readonly server: Settings;
  readonly state: LocalState;
  readonly warn: (message: string) => void;
}

const degraded = () =>
  new WorklogError('INTERNAL_SERVER_ERROR', 'The ledger is degraded. Run `worklog doctor`.');

async function sendItem({ server }: Link, { threadId, turnId, reply, interrupted }: Item): Promise<void> {
  const input = { threadId, turnId, reply, interrupted };
  if ((await send(server, api.RecordReplyDocument, { input })).recordReply.degraded) throw degraded();
}

function isWorthKeeping(error: unknown, item: Item): boolean {
  if (!(error instanceof WorklogError)) return false;
  if (error.code === 'INTERNAL_SERVER_ERROR') return Date.now() - item.at < POISON_MS;
  return error.retryable || error.code === 'UNAUTHENTICATED';
}

export const senderFor =
  (link: Link): Sender<Item> =>
  async ([item]) => {
    if (!item) return 0;
    await sendItem(link, item).catch((error) => {
      if (isWorthKeeping(error, item)) throw error;
      link.warn(`A ${item.type} was not recorded. ${messageOf(error)}`);
    });
    return 1;
  };
