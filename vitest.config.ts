import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Without the alias, Vite loads graphql's ES build beside the CommonJS one that Node gives Yoga.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
