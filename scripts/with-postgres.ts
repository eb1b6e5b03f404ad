/** Runs a command beside a scratch PostgreSQL, which WORKLOG_TEST_POSTGRES_URL names, and then removes it. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startPostgresCluster } from '../test/support/postgres-cluster.ts';

const [command, ...args] = process.argv.slice(2);
if (!command) throw new Error('Name a command: tsx scripts/with-postgres.ts COMMAND [ARGUMENT…]');

// PostgreSQL outlives its parent, so a signal ends only the command and the clean-up still runs.
const interruption = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interruption.abort());

// Flushing would more than double the cost of each test's database.
const cluster = await startPostgresCluster({ fsync: false });
try {
  const env = { ...process.env, WORKLOG_TEST_POSTGRES_URL: cluster.url };
  const [exitCode] = await once(
    spawn(command, args, { stdio: 'inherit', env, signal: interruption.signal }),
    'exit',
  );
  process.exitCode = exitCode ?? 1;
} finally {
  await cluster.remove();
}
