import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Without the alias, Vite loads graphql's ES build beside the CommonJS one that Node gives Yoga.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    // Most tests wait on a server or a disk, so no core is kept free.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
