import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Api, ApiError, dataOf, type Reply } from '../support/api.ts';
import { isPostgres } from '../support/database.ts';
import { EventsDocument, IntegrityDocument, ViewerDocument } from '../support/generated/graphql.ts';
import { startPostgresCluster } from '../support/postgres-cluster.ts';
import { runCli, spawnServer } from '../support/process.ts';
import { push, times } from './support.ts';

const WRITERS = 16;
const TASKS = 4;
const WRITES_PER_STAGE = 150;
const EVENTS_PER_VISIT = 40;
const PATIENTLY = { timeout: 60_000 };
const FOLLOW = 'subscription ($after: String) { activity(after: $after) { cursor entry { content } } }';

/** A dead server or UNAVAILABLE is worth another try. Any other answer is a fault. */
async function pauseOrRethrow(error: unknown) {
  if (error instanceof ApiError && error.code !== 'UNAVAILABLE') throw error;
  await sleep(50);
}

async function storedCursors(api: Api): Promise<string[]> {
  const cursors: string[] = [];
  for (let after: string | undefined; ; after = cursors.at(-1)) {
    const { nodes, pageInfo } = (await api.request(EventsDocument, { first: 500, after })).events;
    cursors.push(...nodes.map((event) => event.cursor));
    if (!pageInfo.hasNextPage) return cursors.reverse();
  }
}

test.runIf(isPostgres)(
  'with a server killed and PostgreSQL crashed under load, a moving subscriber gets every acknowledged event once, in order',
  { timeout: 240_000 },
  async () => {
    const cluster = await startPostgresCluster();
    onTestFinished(() => cluster.remove());
    async function startServer() {
      const server = await spawnServer(cluster.url);
      onTestFinished(async () => void (await server.stop('SIGKILL')));
      return server;
    }
    const servers = await Promise.all([startServer(), startServer()]);
    const keys = servers.flatMap((server) => server.agentKey ?? []);
    expect(keys).toHaveLength(1);
    const via = (index: number) => new Api(servers[index % 2]!.url, keys[0]);

    const acknowledged = new Map<string, string>();
    const heard: { cursor: string; entry: { content: string } | null }[] = [];
    const start = (await via(0).request(ViewerDocument)).viewer.cursor;
    let isWriting = true;
    let failedTries = 0;

    async function write(writer: number) {
      for (let tries = writer, number = 0; isWriting; number++) {
        const content = `${writer}/${number}`;
        const input = { taskId: `task-${writer % TASKS}`, content, idempotencyKey: content };
        while (!acknowledged.has(content)) {
          try {
            acknowledged.set(content, (await push(via(tries++), input)).entry.cursor);
          } catch (error) {
            failedTries += 1;
            await pauseOrRethrow(error);
          }
        }
      }
    }

    /** Leaves each server after a few events, or when it fails, and resumes on the other. */
    async function follow() {
      for (let visit = 0; heard.at(-1)?.entry?.content !== 'last'; visit++) {
        const socket = via(visit).socket();
        const variables = { after: heard.at(-1)?.cursor ?? start };
        try {
          for await (const reply of socket.iterate({ query: FOLLOW, variables })) {
            const { activity } = dataOf(reply as Reply);
            if (heard.push(activity) % EVENTS_PER_VISIT === 0 || activity.entry?.content === 'last') break;
          }
        } catch (error) {
          await pauseOrRethrow(Array.isArray(error) ? new ApiError(error[0]) : error);
        }
        await Promise.allSettled([socket.dispose()]);
      }
    }

    async function moreWrites() {
      const goal = acknowledged.size + WRITES_PER_STAGE;
      await vi.waitUntil(() => acknowledged.size >= goal, PATIENTLY);
    }

    async function breakThings() {
      await moreWrites();
      await servers[0].stop('SIGKILL');
      await moreWrites();
      servers[0] = await startServer();
      await moreWrites();
      await cluster.restart('immediate');
      await moreWrites();
      isWriting = false;
    }

    async function writeUnderFaults() {
      await Promise.all([breakThings(), ...times(WRITERS, write)]);
      acknowledged.set('last', (await push(via(1), { taskId: 'task-0', content: 'last' })).entry.cursor);
    }

    await Promise.all([writeUnderFaults(), follow()]);

    expect(failedTries).toBeGreaterThan(0);
    expect(servers.map(({ child }) => child.exitCode)).toEqual([null, null]);
    const stored = await storedCursors(via(0));
    expect(heard.map((event) => event.cursor)).toEqual(stored.slice(stored.indexOf(start) + 1));
    const entries = heard.flatMap(({ cursor, entry }) => (entry ? [[entry.content, cursor] as const] : []));
    expect(entries).toHaveLength(acknowledged.size);
    expect(new Map(entries)).toEqual(acknowledged);
    for (let task = 0; task < TASKS; task++) {
      const { worklog } = await via(task).request(IntegrityDocument, { taskId: `task-${task}` });
      expect(worklog?.integrity?.intact).toBe(true);
    }
    expect(await runCli(['verify'], { env: { WORKLOG_DATABASE_URL: cluster.url } })).toMatchObject({
      code: 0,
    });
  },
);
