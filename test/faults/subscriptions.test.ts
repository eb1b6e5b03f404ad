import { once } from 'node:events';
import { queryObjects } from 'node:v8';
import { expect, it } from 'vitest';
import { Session } from '../../src/graphql/websocket.ts';
import { Feed, LiveTail } from '../../src/services/activity/feed.ts';
import { runCli } from '../support/process.ts';
import { rawSocket } from './raw-socket.ts';
import { eventually, push, rounds, serverForTest, upTo } from './support.ts';

const ENTRIES = 'subscription { entryAdded { content } }';

/** How many survive a full garbage collection. */
const survivors = (type: new (...args: any[]) => object) => queryObjects(type, { format: 'count' });

it('1,000 subscriptions opened and dropped leave nothing behind', async () => {
  const server = await serverForTest();
  const { agent } = await server.newMind();
  const expectOpen = (count: number) =>
    eventually(() => expect(server.services.activity.openFeeds()).toBe(count));
  const subscribeMany = (socket: Awaited<ReturnType<typeof rawSocket>>) => {
    for (const id of upTo(50)) socket.subscribe(id, ENTRIES);
  };

  for (const round of rounds()) {
    const sockets = await Promise.all(upTo(18).map(() => rawSocket(agent)));
    sockets.forEach(subscribeMany);
    const streams = await Promise.all(upTo(100).map(() => agent.listen(ENTRIES)));
    await expectOpen(1000);
    await push(agent, 'task', `Round ${round}`);
    expect((await streams[0]!.next()).entryAdded.content).toBe(`Round ${round}`);
    if (round === 0) expect(survivors(Feed)).toBe(1000);

    // Every way to go: unsubscribing, a close frame, a cut wire, an aborted request.
    for (const socket of sockets.slice(0, 6)) for (const id of upTo(50)) socket.complete(id);
    await expectOpen(700);
    for (const socket of sockets.slice(0, 12)) socket.close();
    for (const socket of sockets.slice(12)) socket.terminate();
    await Promise.all(streams.map((stream) => stream.close()));

    // And before the server has finished opening them.
    for (const socket of await Promise.all(upTo(4).map(() => rawSocket(agent)))) {
      subscribeMany(socket);
      socket.terminate();
    }
    await expectOpen(0);
  }
  for (const type of [Session, Feed, LiveTail]) {
    await eventually(async () => {
      // Prisma remembers its last 100 log lines, and the stack of a failed read among them holds its caller.
      for (const _ of upTo(100)) await agent.request('{ viewer { cursor } }');
      expect(survivors(type), type.name).toBe(0);
    });
  }
});

it('a peer that stops answering is dropped, and a live one is kept', async () => {
  const server = await serverForTest({ heartbeatMs: 500 });
  const { agent } = await server.newMind();
  const live = await agent.subscribe(ENTRIES);
  for (const round of rounds()) {
    const dead = await rawSocket(agent, { autoPong: false });
    const closed = once(dead, 'close');
    dead.subscribe(1, ENTRIES);
    await eventually(() => expect(server.services.activity.openFeeds()).toBe(2));
    await closed;
    await eventually(() => expect(server.services.activity.openFeeds()).toBe(1));
    await push(agent, 'task', `Round ${round}`);
    expect((await live.next()).entryAdded.content).toBe(`Round ${round}`);
  }
  await live.close();
});

it('revoking a key ends its websocket and SSE streams, and no others', async () => {
  const server = await serverForTest();
  for (const _ of rounds()) {
    const { viewer, agent } = await server.newMind();
    const revoked = [await viewer.subscribe(ENTRIES), await viewer.listen(ENTRIES)];
    const idleSocketClosed = once(await rawSocket(viewer), 'close');
    const kept = await agent.subscribe(ENTRIES);

    const env = { WORKLOG_DATABASE_URL: server.database.url };
    expect((await runCli(['key', 'revoke', viewer.key!], { env })).code).toBe(0);
    for (const stream of revoked)
      await expect(stream.next()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    expect((await idleSocketClosed)[0]).toBe(4403);
    expect(server.services.activity.openFeeds()).toBe(1);

    await push(agent, 'task', 'For the others');
    expect((await kept.next()).entryAdded.content).toBe('For the others');
    await kept.close();
    await eventually(() => expect(server.services.activity.openFeeds()).toBe(0));
  }
});
