import { defineConfig } from 'vitest/config';
import base from '../../../vitest.config.ts';

/** These tests need the real harnesses, so `npm test` leaves them out. */
export default defineConfig({
  ...base,
  test: { ...base.test, include: ['test/e2e/harnesses/*.e2e.ts'], testTimeout: 300_000 },
});
