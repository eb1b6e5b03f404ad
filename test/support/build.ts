import { execSync } from 'node:child_process';

/** Vitest's global setup. Tests spawn the built CLI, which starts several times faster than tsx. */
export function setup() {
  execSync('npx tsc --noCheck && npm run -s build:hook', { stdio: 'inherit' });
}
