import { load } from './kit/load.ts';
import { alternate, type Finding, type Options } from './kit/measure.ts';
import { seedLedgers, startPostgres, startProduct } from './kit/servers.ts';
import { appends, resolutions } from './kit/workload.ts';

const THREADS = 1000;

export async function postgres(options: Options): Promise<Finding[]> {
  const database = await startPostgres();
  if (!database) return [];

  const [onSqlite, onPostgres] = [await startProduct(), await startProduct(database)];
  await seedLedgers(onSqlite, THREADS);
  await seedLedgers(onPostgres, THREADS);
  const targets = {
    sqliteAppend: appends(onSqlite),
    postgresAppend: appends(onPostgres),
    sqliteResolve: resolutions(onSqlite, THREADS),
    postgresResolve: resolutions(onPostgres, THREADS),
  };
  const compare = await alternate(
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
