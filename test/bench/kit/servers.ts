import { fileURLToPath } from 'node:url';
import { Api } from '../../support/api.ts';
import { type ScratchDatabase, scratchPostgres, scratchSqlite } from '../../support/database.ts';
import { startPostgresCluster } from '../../support/postgres-cluster.ts';
import { spawnServer, TSX } from '../../support/process.ts';
import { progress } from './measure.ts';
import { WORKLOGS } from './workload.ts';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const cleanUps: (() => Promise<unknown>)[] = [];

export const onEnd = (cleanUp: () => Promise<unknown>) => cleanUps.push(cleanUp);

export async function endAll() {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
}

async function start(node: string[], database: ScratchDatabase) {
  onEnd(() => database.drop());
  const server = await spawnServer(database.url, { node, env: { NODE_ENV: 'production' } });
  onEnd(() => server.stop());
  const key = server.agentKey ?? '';
  return {
    url: server.url,
    databaseUrl: database.url,
    key,
    pid: server.child.pid!,
    api: new Api(server.url, key),
  };
}

export type Contender = Awaited<ReturnType<typeof start>>;

/** The built product, with its default settings. */
export const startProduct = (database = scratchSqlite()) =>
  start([pathOf('../../../dist/cli/main.js')], database);

export const startReference = (name: string) =>
  start([...TSX, pathOf(`../references/${name}.ts`)], scratchSqlite());

/** A database in a PostgreSQL of its own. Null where none is installed. */
export async function startPostgres(): Promise<ScratchDatabase | null> {
  const cluster = await startPostgresCluster().catch((error) => void progress(`  skipped: ${error.message}`));
  if (!cluster) return null;
  onEnd(async () => cluster.remove());
  const database = await scratchPostgres(cluster.url);
  const [{ fsync }] = await database.sql('SHOW fsync');
  if (fsync !== 'on') throw new Error('PostgreSQL must flush its commits, as SQLite does.');
  return database;
}

/** Threads with a goal, five steps and a next action. The first ones are linked to the worklogs. */
export async function seedLedgers({ api }: Contender, threads: number) {
  const query = 'mutation ($input: UpdateLedgerInput!) { updateLedger(input: $input) { degraded } }';
  const seedOne = (index: number) =>
    api.request(query, {
      input: {
        threadId: `thread-${index}`,
        taskId: index < WORKLOGS ? `task-${index}` : undefined,
        goal: 'Find a brand name that is free everywhere',
        plan: ['List names', 'Check domains', 'Check trademarks', 'Sweep social handles', 'Write the report'],
        nextAction: 'the social sweep for potensfit, acerfit, voimfit',
      },
    });
  for (let done = 0; done < threads; done += 10) {
    await Promise.all(Array.from({ length: 10 }, (_, index) => seedOne(done + index)));
  }
}
