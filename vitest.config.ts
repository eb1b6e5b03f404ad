import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** These test rules, interfaces and processes above the store, so a second database would show nothing new. */
const ABOVE_THE_STORE = [
  'test/*.test.ts',
  'test/{cli,client,console,domain,graphql,harness,mcp,rest,scenarios,server}/**',
  'test/activity/{clients,server-sent-events}.test.ts',
  'test/admin/{commands,metrics}.test.ts',
  'test/faults/{load,memory,subscriptions}.test.ts',
  'test/hand-over/{briefing-properties,killed-agent}.test.ts',
  'test/ledger/{context,conversations,next-action,real-conversations}.test.ts',
];

/** Every statement that these send to the store is also sent by a file that does run on PostgreSQL. */
const NO_SQL_OF_THEIR_OWN = [
  'test/access/{keys,user-tokens}.test.ts',
  'test/gate/{events,kill,verdicts,yolo}.test.ts',
  'test/ledger/{clarification,hand-over,record-reply,resolution}.test.ts',
  'test/worklog/{apply-command,uuid-rule}.test.ts',
];

export default defineConfig({
  // Without the alias, Vite loads graphql's ES build beside the CommonJS one that Node gives Yoga.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: [
      '**/node_modules/**',
      ...(process.env.WORKLOG_TEST_POSTGRES_URL
        ? [...ABOVE_THE_STORE, ...NO_SQL_OF_THEIR_OWN]
        : ['test/postgres/**']),
    ],
    globalSetup: 'test/support/build.ts',
    // A worker loads the server once for all its files, so a test must undo any global change it makes.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // graphql-js runs slow development checks otherwise, which `worklog serve` turns off too.
    env: { NODE_ENV: 'production' },
    // Most tests wait on a server or a disk, so there are more workers than cores.
    maxWorkers: availableParallelism() + 1,
    // The limit only ends a test that would hang. `npm run faults` repeats the work of a test.
    testTimeout: Math.max(180_000, 60_000 * Number(process.env.WORKLOG_FAULT_ROUNDS || 1)),
    hookTimeout: 60_000,
  },
});
