import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { openConnection } from './load.ts';
import { type Contender, onEnd } from './servers.ts';
import { appends } from './workload.ts';

export const SUBSCRIBERS = 1000;
const QUERY = 'subscription { entryAdded { taskId number kind agent content } }';

export async function subscriber({ url, key }: Contender) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws', {
    skipUTF8Validation: true,
  });
  onEnd(async () => socket.terminate());
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'connection_init', payload: { authorization: `Bearer ${key}` } }));
  await once(socket, 'message');
  socket.send(JSON.stringify({ id: randomUUID(), type: 'subscribe', payload: { query: QUERY } }));
  return socket;
}

/** Connects the subscribers. The function it gives publishes for a time, and returns deliveries a second. */
export async function audienceOf(server: Contender, size = SUBSCRIBERS) {
  let delivered = 0;
  let published = 0;
  const waiting: { until: number; resolve: () => void }[] = [];
  for (let count = 0; count < size; count++) {
    const socket = await subscriber(server);
    socket.once('message', (first) => {
      if (!String(first).includes('"content"')) throw new Error(`A subscriber got ${first}`);
    });
    socket.on('message', () => {
      delivered += 1;
      if (waiting[0] && delivered >= waiting[0].until) waiting.shift()!.resolve();
    });
  }
  await sleep(500);
  const { requests, proof } = appends(server);

  // The clock runs until every entry has reached everyone, so no backlog is counted as speed.
  return async (publishers: number, seconds: number, inLockstep = false) => {
    const start = performance.now();
    const before = delivered;
    const publish = async () => {
      const connection = openConnection(server.url, proof);
      let arrived: Promise<void> | undefined;
      while (performance.now() - start < seconds * 1000) {
        const until = ++published * size;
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
