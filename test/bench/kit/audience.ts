import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { openConnection } from './load.ts';
import { type Contender, onEnd } from './servers.ts';
import { appends, entries, operations, PUSH } from './workload.ts';

export const SUBSCRIBERS = 1000;
const FIELDS = 'taskId number kind agent content';

/** What each subscriber asks for, how many of them an entry reaches, and the requests that push entries. */
export interface Interests {
  queryOf(subscriber: number): string;
  reach(subscribers: number): number;
  pushes(server: Contender): Buffer[];
}

const THE_SAME: Interests = {
  queryOf: () => `subscription { entryAdded { ${FIELDS} } }`,
  reach: (subscribers) => subscribers,
  pushes: (server) => appends(server).requests,
};

/** An alias of its own makes each result different, so nothing that is rendered can be shared. */
export const OWN_FIELDS: Interests = {
  ...THE_SAME,
  queryOf: (subscriber) => `subscription { entryAdded { ${FIELDS} own${subscriber}: number } }`,
};

export const OWN_TASK: Interests = {
  queryOf: (subscriber) => `subscription { entryAdded(taskId: "task-${subscriber}") { ${FIELDS} } }`,
  reach: () => 1,
  pushes: ({ key }) =>
    operations(key, PUSH, SUBSCRIBERS, (index) => ({
      input: { ...entries(1, index)[0], taskId: `task-${index}` },
    })),
};

export const OWN_AGENT: Interests = {
  queryOf: (subscriber) => `subscription { entryAdded(agent: "agent-${subscriber}") { ${FIELDS} } }`,
  reach: () => 1,
  pushes: ({ key }) =>
    operations(key, PUSH, SUBSCRIBERS, (index) => ({
      input: { ...entries(1, index)[0], agent: `agent-${index}` },
    })),
};

export async function subscriber({ url, key }: Contender, query = THE_SAME.queryOf(0)) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', {
    skipUTF8Validation: true,
  });
  onEnd(async () => socket.terminate());
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${key}` } }));
  await once(socket, 'message');
  socket.send(JSON.stringify({ id: randomUUID(), type: 'subscribe', payload: { query } }));
  return socket;
}

/** Connects the subscribers. The function it gives publishes for a time, and returns deliveries a second. */
export async function audienceOf(server: Contender, size = SUBSCRIBERS, interests = THE_SAME) {
  let delivered = 0;
  let published = 0;
  const waiting: { until: number; resolve: () => void }[] = [];
  for (let count = 0; count < size; count++) {
    const socket = await subscriber(server, interests.queryOf(count));
    socket.once('message', (first) => {
      if (!String(first).includes('"content"')) throw new Error(`A subscriber got ${first}`);
    });
    socket.on('message', () => {
      delivered += 1;
      if (waiting[0] && delivered >= waiting[0].until) waiting.shift()!.resolve();
    });
  }
  await sleep(500);
  const requests = interests.pushes(server);

  // The clock runs until every entry has reached everyone, so no backlog is counted as speed.
  return async (publishers: number, seconds: number, inLockstep = false) => {
    const start = performance.now();
    const before = delivered;
    const publish = async () => {
      const connection = openConnection(server.url, '"number"');
      let arrived: Promise<void> | undefined;
      while (performance.now() - start < seconds * 1000) {
        const until = ++published * interests.reach(size);
        arrived = new Promise((resolve) => waiting.push({ until, resolve }));
        await connection.send(requests[published % requests.length]!);
        if (inLockstep) await arrived;
      }
      await arrived;
      connection.close();
    };
    await Promise.all(Array.from({ length: publishers }, publish));
    return (1000 * (delivered - before)) / (performance.now() - start);
  };
}
