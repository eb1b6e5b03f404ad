// Facts that their own conversation will not send: it was killed, or it ran with another key.
import { send } from '../../client/transport.ts';
import { counted } from '../../domain/text.ts';
import { MindDocument } from '../generated/graphql.ts';
import { isRunning, type LocalState } from '../local-state.ts';
import { Outbox, type Outlet } from './outbox.ts';
import { Spool } from './spool.ts';

/** One hook at a time sends a backlog, however many agents find it when the server comes back. */
async function sendAll(outlet: Outlet, spool: Spool, conversations: readonly string[], waits: boolean) {
  if (conversations.length === 0) return;
  const { takeLock } = await import('./lock.ts');
  const release = await takeLock(spool.state.path('spool'), { waits });
  if (!release) return;
  try {
    for (const conversation of new Set(conversations)) await new Outbox(outlet, conversation, spool).flush();
  } finally {
    await release();
  }
}

/** An item whose writer is another hook that still runs is on its way, and an empty file waits for its own conversation. */
export function sendLeftBehind(outlet: Outlet, own: string, { waits }: { waits: boolean }): Promise<void> {
  const spool = new Spool(outlet.state);
  const left = spool
    .files()
    .filter(
      ({ conversation, pid, bytes }) =>
        conversation !== own && bytes > 0 && (waits || pid === process.pid || !isRunning(pid)),
    );
  return sendAll(
    outlet,
    spool,
    left.map(({ conversation }) => conversation),
    waits,
  );
}

/** The spools of other keys that hold something for this server. Release 0.2 did not note its server. */
const strandedSpools = (state: LocalState, url: string) =>
  state
    .others()
    .map((other) => new Spool(other))
    .filter((spool) => spool.files().length > 0 && (spool.state.read('owner')?.url ?? url) === url);

/**
 * Sends what an earlier key of the same mind left. A key that the server never accepted may be another tenant's,
 * so of its records only those of the conversation `own` follow it to the new key.
 */
export async function sendStranded(outlet: Outlet, own: string): Promise<void> {
  const { server, state } = outlet;
  for (const spool of strandedSpools(state, server.url)) {
    const theirs = spool.state.read('owner')?.mind;
    const ours = theirs && (state.read('owner')?.mind ?? (await send(server, MindDocument, {})).viewer.mind);
    const conversations = spool.files().map(({ conversation }) => conversation);
    await sendAll(
      outlet,
      spool,
      conversations.filter((one) => (theirs ? theirs === ours : one === own)),
      true,
    );
  }
}

/** A sentence for each spool that this key cannot send. */
export const strandedRecords = (state: LocalState, url: string) =>
  strandedSpools(state, url).map(
    (spool) =>
      `${counted(spool.files().length, 'record was', 'records were')} made with another key or address, and cannot be sent now. ` +
      `Start an agent with the earlier WORKLOG_KEY and WORKLOG_URL, or delete ${spool.state.folder}.`,
  );
