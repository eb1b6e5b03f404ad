import { execSync } from 'node:child_process';

/** Vitest's global setup. Tests spawn the built CLI, which starts several times faster than tsx. */
export function setup() {
  // Suites that run side by side share one build, which none of them may rewrite.
  if (process.env.WORKLOG_TEST_SKIP_BUILD) return;
  execSync('npx tsc --noCheck && npm run -s build:hook', { stdio: 'inherit' });
}
