import { scratchPostgres } from '../support/database.ts';
import { startPostgresCluster } from '../support/postgres-cluster.ts';
import { load } from './kit/load.ts';
import { type Finding, inTurns, type Options, progress } from './kit/measure.ts';
import { onEnd, seedLedgers, startProduct } from './kit/servers.ts';
import { appends, resolutions } from './kit/workload.ts';

const THREADS = 1000;

export async function postgres(options: Options): Promise<Finding[]> {
  const cluster = await startPostgresCluster().catch((error) => void progress(`  skipped: ${error.message}`));
  if (!cluster) return [];
  onEnd(async () => cluster.remove());
  const database = await scratchPostgres(cluster.url);
  const [{ fsync }] = await database.sql('SHOW fsync');
  if (fsync !== 'on') throw new Error('PostgreSQL must flush its commits, as SQLite does.');

  const [onSqlite, onPostgres] = [await startProduct(), await startProduct(database)];
  await seedLedgers(onSqlite, THREADS);
  await seedLedgers(onPostgres, THREADS);
  const targets = {
    sqliteAppend: appends(onSqlite),
    postgresAppend: appends(onPostgres),
    sqliteResolve: resolutions(onSqlite, THREADS),
    postgresResolve: resolutions(onPostgres, THREADS),
  };
  const compare = await inTurns(
    Object.fromEntries(
      Object.entries(targets).map(([name, target]) => [name, (seconds: number) => load(target, seconds)]),
    ),
    options,
  );
  return [
    { work: 'appends on PostgreSQL', against: 'on SQLite', ...compare('postgresAppend', 'sqliteAppend') },
    {
      work: '`resolveContinuation` on PostgreSQL',
      against: 'on SQLite',
      ...compare('postgresResolve', 'sqliteResolve'),
    },
  ];
}
