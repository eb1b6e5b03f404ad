import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../src/domain/limits.ts';
import { ParseQueue } from '../../src/http/parse-queue.ts';
import { openDatabase } from '../../src/store/open-database.ts';
import { Store } from '../../src/store/store.ts';
import { holdWriteLock, upTo } from '../faults/support.ts';
import { AuthorizeToolCallDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();

async function newAgent() {
  const { agent } = await server.newMind();
  return { agent, caller: await server.services.authentication.authenticate(`Bearer ${agent.key}`) };
}

async function newStore() {
  const store = new Store(await openDatabase(server.database.url));
  onTestFinished(() => store.close());
  return store;
}

test("a quiet mind's card overtakes another mind's waiting batches", async () => {
  const [busy, quiet] = [await newAgent(), await newAgent()];
  const input = { threadId: 't', tool: 'Bash', command: 'git push' };
  const batch = upTo(100).map(() => ({ taskId: 'bulk', content: '.'.repeat(11_000) }));
  let stored = 0;
  const batches = upTo(20).map(() =>
    server.services.worklogs.pushMany(busy.caller, batch).then(() => stored++),
  );

  const { authorizeToolCall } = await quiet.agent.request(AuthorizeToolCallDocument, { input });
  expect(authorizeToolCall.verdict).toBe('ASK');
  expect(stored).toBeLessThan(batches.length / 2);
  await Promise.all(batches);
});

test('busy minds are served in rotation, and a small write waits for one large commit at most', async () => {
  const store = await newStore();
  const [one, other, quiet] = (await Promise.all(upTo(3).map(newAgent))).map(({ caller }) => caller.mind.id);
  const order: number[] = [];
  const write = (mindId: number, bytes: number, during = () => {}) =>
    store.write(
      mindId,
      async () => {
        order.push(mindId);
        during();
      },
      bytes,
    );
  let small!: Promise<void>;
  const addSmall = () => {
    small ??= write(quiet!, 0);
  };
  await Promise.all([one!, other!].flatMap((mindId) => upTo(3).map(() => write(mindId, 2 ** 20, addSmall))));
  await small;

  // On PostgreSQL the minds share no lock, so they have no order.
  if (server.database.path) expect(order).toEqual([one, quiet, other, one, other, one, other]);
  else expect(order).toHaveLength(7);
});

test("a mind that fills the write queue is refused, and another mind's write is not", async () => {
  const store = await newStore();
  const [busy, quiet] = [(await newAgent()).caller.mind.id, (await newAgent()).caller.mind.id];
  const echo = async (_: unknown, inputs: number[]) => inputs;
  const release = await holdWriteLock(server.database);
  const backlog = Promise.allSettled(
    upTo(LIMITS.waitingWrites).map((n) => store.writeTogether(busy, echo, n, 0)),
  );
  const admitted = store.writeTogether(quiet, echo, 1, 0);
  const refused = store.writeTogether(busy, echo, 1, 0);

  await expect(refused.finally(release)).rejects.toMatchObject({ details: { limit: 'waitingWrites' } });
  expect(await admitted).toBe(1);
  await backlog;
  expect(store.waitingWrites).toBe(0);
});

test('heavy reads rotate between minds, each with a limit of its own, and a failure stops no other', async () => {
  const store = await newStore();
  const order: string[] = [];
  const slice = (mindId: number, name: string) => store.roundRobin(mindId, () => order.push(name));
  const failing = store.roundRobin(1, () => Promise.reject(new Error('broken')));
  const backlog = Promise.all(upTo(LIMITS.waitingReads - 1).map(() => slice(1, 'busy')));
  const refused = slice(1, 'refused');
  const admitted = slice(2, 'quiet');

  await Promise.all([
    expect(failing).rejects.toThrow('broken'),
    expect(refused).rejects.toMatchObject({ details: { limit: 'waitingReads', retryable: true } }),
    admitted,
    backlog,
  ]);
  expect(order.indexOf('quiet')).toBeLessThanOrEqual(1);
  expect(order).toHaveLength(LIMITS.waitingReads);
});

test('large bodies are parsed in rotation, and never two in one tick', async () => {
  const queue = new ParseQueue();
  const order: (number | 'tick')[] = [];
  await Promise.all(
    [1, 1, 1, 2].map(async (mindId) => {
      await queue.admit(mindId);
      order.push(mindId);
      setImmediate(() => order.push('tick'));
    }),
  );
  expect(order).toEqual([1, 'tick', 2, 'tick', 1, 'tick', 1]);
});
