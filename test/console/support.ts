import { onTestFinished, vi } from 'vitest';
import WebSocket from 'ws';
import { Session } from '../../src/console/api/session.ts';
import { LiveList } from '../../src/console/feed/live-list.ts';
import type { FeedFilter } from '../../src/console/feed/sources.ts';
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

export async function openSession({ endpoint, key }: Api) {
  const listener = { onSignedOut: vi.fn(), onHistoryChanged: vi.fn() };
  const session = await Session.open({ url: new URL(endpoint), key: key! }, listener);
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
    contents: () => list.state.value.rows.flatMap(({ event }) => event.entry?.content ?? []).reverse(),
    async loadAll() {
      while (list.state.value.hasOlder && !list.state.value.error) await list.loadOlder();
    },
  };
}
