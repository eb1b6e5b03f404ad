import { onTestFinished, vi } from 'vitest';
import WebSocket from 'ws';
import { identify, Session } from '../../src/console/api/session.ts';
import { LiveList } from '../../src/console/feed/live-list.ts';
import type { FeedEvent, FeedFilter } from '../../src/console/feed/sources.ts';
import type { Api } from '../support/api.ts';
import { PushEntriesDocument, type PushEntryInput } from '../support/generated/graphql.ts';

vi.stubGlobal('WebSocket', WebSocket);

export const eventually = (check: () => void) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

export const numbered = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => `entry ${from + index}`);

export const push = (agent: Api, contents: string[], fields: Partial<PushEntryInput> = {}) =>
  agent.request(PushEntriesDocument, {
    input: { entries: contents.map((content) => ({ taskId: 'task', content, ...fields })) },
  });

const textOf = (entry: FeedEvent['entry']) =>
  entry && ('content' in entry ? entry.content : entry.excerptParts.map(({ text }) => text).join(''));

export async function openSession({ endpoint, key }: Api) {
  const listener = { onSignedOut: vi.fn(), onHistoryChanged: vi.fn() };
  const session = new Session(await identify({ url: new URL('/', endpoint), key: key! }), listener);
  onTestFinished(() => session.close());
  return { session, listener };
}

export async function openList(
  api: Api,
  filter: FeedFilter = {},
  capacity?: { events: number; characters: number },
) {
  const opened = await openSession(api);
  const list = new LiveList(opened.session, filter, capacity);
  onTestFinished(() => list.close());
  await list.loadOlder();
  return {
    ...opened,
    list,
    /** Oldest first. */
    contents: () => list.state.value.rows.flatMap(({ event }) => textOf(event.entry) ?? []).reverse(),
    async loadAll() {
      while (list.state.value.hasOlder && !list.state.value.error) await list.loadOlder();
    },
  };
}
