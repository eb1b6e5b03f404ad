import { once } from 'node:events';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import type { Api } from '../support/api.ts';
import { BeginTurnDocument, CreateWorklogDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { cursorOf, numbered, push, pushAll } from '../support/worklogs.ts';

const server = useTestServer();
const FEED = 'subscription ($after: String) { activity(after: $after) { cursor taskId } }';

const WRITES: Record<string, (agent: Api, name: string) => Promise<unknown>> = {
  push: (agent, name) => push(agent, name, 'x'),
  batch: (agent, name) => pushAll(agent, numbered(name, 7)),
  turn: (agent, threadId) => agent.request(BeginTurnDocument, { input: { threadId, message: 'continue' } }),
  refused: (agent) => push(agent, '29140fb0-7c1e-4b7a-9d3e-5f6a7b8c9d0e', 'x').catch(() => {}),
};

async function history(api: Api): Promise<string[]> {
  const cursors: string[] = [];
  for (let after: string | undefined; ; after = cursors.at(-1)) {
    const query = 'query ($after: String) { events(first: 100, after: $after) { nodes { cursor } } }';
    const { nodes } = (await api.request(query, { after })).events;
    if (nodes.length === 0) return cursors.reverse();
    cursors.push(...nodes.map(({ cursor }: any) => cursor));
  }
}

test('a subscriber that keeps reconnecting among writers gets each event once, in order', async () => {
  const write = fc.tuple(fc.constantFrom(...Object.keys(WRITES)), fc.constantFrom('a', 'b', 'c'));
  const visit = fc.tuple(
    fc.constantFrom('subscribe' as const, 'listen' as const),
    fc.integer({ min: 1, max: 25 }),
  );
  const writers = fc.array(fc.array(write, { minLength: 3, maxLength: 12 }), { minLength: 2, maxLength: 5 });

  await fc.assert(
    fc.asyncProperty(writers, fc.array(visit, { minLength: 1 }), async (scripts, visits) => {
      const { agent, viewer } = await server.newMind();
      let after = await cursorOf(viewer);
      const writing = Promise.all(
        scripts.map(async (script) => {
          for (const [kind, name] of script) await WRITES[kind]!(agent, name);
        }),
      ).then(() => agent.request(CreateWorklogDocument, { input: { taskId: 'end' } }));

      const seen: string[] = [];
      for (let round = 0, hasEnded = false; !hasEnded; round++) {
        const [open, count] = visits[round % visits.length]!;
        const stream = await viewer[open](FEED, { after });
        for (let taken = 0; taken < count && !hasEnded; taken++) {
          const { activity } = await stream.next();
          after = activity.cursor;
          seen.push(after);
          hasEnded = activity.taskId === 'end';
        }
        await stream.close();
      }
      await writing;
      expect(seen).toEqual(await history(viewer));
    }),
    { seed: 20_261_225, numRuns: 12 },
  );
});

test('a subscriber that stops reading delays nobody, then catches up from the database', async () => {
  const { agent } = await server.newMind();
  const query = 'subscription ($after: String) { entryAdded(after: $after) { number content } }';
  const variables = { after: await cursorOf(agent) };
  const stalled = new WebSocket(agent.endpoint.replace('http', 'ws'), 'graphql-transport-ws', {
    headers: agent.headers,
  });
  await once(stalled, 'open');
  stalled.send(JSON.stringify({ type: 'connection_init' }));
  await once(stalled, 'message');
  const numbers: number[] = [];
  stalled.on('message', (data) => numbers.push(JSON.parse(String(data)).payload.data.entryAdded.number));
  stalled.send(JSON.stringify({ id: '1', type: 'subscribe', payload: { query, variables } }));
  stalled.pause();

  // More text than the sockets' buffers and the server's memory of recent events can hold.
  const total = 150;
  const keen = await agent.subscribe('subscription { entryAdded { number } }');
  for (let sent = 0; sent < total; sent += 10) {
    const entries = Array(10).fill({ taskId: 't', content: '-'.repeat(262_144) });
    await agent.request(
      'mutation ($input: PushEntriesInput!) { pushEntries(input: $input) { __typename } }',
      { input: { entries } },
    );
  }
  expect((await keen.take(total)).at(-1).entryAdded.number).toBe(total);
  expect(numbers).toEqual([]);

  stalled.resume();
  await expect.poll(() => numbers.length, { timeout: 40_000 }).toBe(total);
  expect(numbers).toEqual(Array.from({ length: total }, (_, index) => index + 1));
  stalled.close();
  await keen.close();
});
