import { expect, it } from 'vitest';
import { WorklogClient } from '../../src/client/index.ts';
import { useTestServer } from '../support/server.ts';
import { all, eventually, newClients } from './clients.ts';
import { relayTo } from './faults.ts';

const server = useTestServer();

/** Follows entries in the background, and resolves once the feed is open. */
async function watch(client: WorklogClient) {
  const stop = new AbortController();
  const seen = { contents: [] as string[], states: [] as boolean[] };
  const onConnection = ({ isOpen }: { isOpen: boolean }) => seen.states.push(isOpen);
  const ended = (async () => {
    for await (const { entry } of client.follow({
      types: ['ENTRY_ADDED'],
      signal: stop.signal,
      onConnection,
    })) {
      seen.contents.push(entry!.content);
    }
  })();
  await eventually(() => seen.states.length > 0);
  return { ...seen, ended, stop: () => Promise.all([stop.abort(), ended]) };
}

it('yields each event once and in order across cut connections, one of them before any event', async () => {
  const { agent, key } = await newClients(server);
  await agent.pushEntry({ taskId: 'run', content: 'before' });
  const relay = await relayTo(server.url);
  const feed = await watch(new WorklogClient({ url: relay.url, key }));

  const contents = Array.from({ length: 30 }, (_, index) => `كمّل\n\ndata: ${index}`);
  for (const [index, content] of contents.entries()) {
    if (index % 10 === 0) relay.cutConnections();
    await agent.pushEntry({ taskId: 'run', content });
    if (index % 10 === 7) await eventually(() => feed.contents.length > index);
  }
  await eventually(() => feed.contents.length >= contents.length);
  await feed.stop();
  expect(feed.contents).toEqual(contents);
  expect(feed.states).toEqual([true, false, true, false, true, false, true]);
});

it('resumes after a restart of the server', async () => {
  const { agent } = await newClients(server);
  const feed = await watch(agent);
  await server.restart({ samePort: true });
  await agent.pushEntry({ taskId: 'run', content: 'after the restart' });
  await eventually(() => feed.contents.length > 0);
  await feed.stop();
  expect(feed.contents).toEqual(['after the restart']);
});

it('starts after a saved cursor, and leaves no feed open on break', async () => {
  const { agent } = await newClients(server);
  const [first] = await agent.pushEntries(['one', 'two'].map((content) => ({ taskId: 'run', content })));
  const contents = [];
  for await (const { entry } of agent.follow({ after: first!.entry.cursor })) {
    contents.push(entry?.content);
    break;
  }
  expect(contents).toEqual(['two']);
  await eventually(() => server.services.activity.openFeeds() === 0);
});

it('throws what no retry can mend', async () => {
  const [{ agent }, other] = [await newClients(server), await newClients(server)];
  const { cursor } = await other.agent.viewer();
  await expect(all(agent.follow({ after: cursor }))).rejects.toMatchObject({ code: 'CURSOR_EXPIRED' });
  await expect(all(agent.follow({ after: 'nonsense' }))).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  const stranger = new WorklogClient({ url: server.url, key: 'wrong' });
  await expect(all(stranger.follow({ after: cursor }))).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});
