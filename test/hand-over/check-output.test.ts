import { describe, expect, it } from 'vitest';
import { checkResult } from '../../src/domain/briefing/check-output.ts';

describe('reading a test, build or lint run', () => {
  it.each([
    'npm test',
    'cd api && CI=1 pnpm --filter api exec jest src/cart.spec.ts 2>&1 | tail -20',
    'go vet ./...',
    'bun run tsc:check',
    './scripts/test.sh',
    'python -m pytest -x',
    'node --test',
  ])('knows %s as one', (command) => {
    expect(checkResult(command, '', false)).toEqual({ failed: false, lines: [] });
  });

  it.each([
    'ls test',
    'rm -rf build',
    'git commit -m "fix the test"',
    'npm install vitest',
    'node src/tests/seed.js',
    "python - <<'EOF'\nbuild()\nEOF",
  ])('does not take %s for one', (command) => {
    expect(checkResult(command, '3 failed', true)).toBeNull();
  });

  it('finds a failure that a pipe hid, and keeps the error but no stack frame', () => {
    const output = [
      ' \x1b[32m✓\x1b[0m adds an item',
      ' FAIL  test/cart.test.ts > applies a refund',
      'TypeError: total is not a function',
      ...Array.from({ length: 7 }, (_, line) => `    at run (node_modules/runner.js:${line}:1)`),
      '      Tests  1 failed | 1 passed (2)',
    ].join('\r\n');
    expect(checkResult('npx vitest run | tail -30', output, false)).toEqual({
      failed: true,
      lines: [
        'FAIL  test/cart.test.ts > applies a refund',
        'TypeError: total is not a function',
        'Tests  1 failed | 1 passed (2)',
      ],
    });
  });

  it.each([
    ['tsc | head', "src/a.ts(3,1): error TS2304: Cannot find name 'b'."],
    ['go build ./... | cat', 'cart/cart.go:12:2: undefined: Total'],
    ['cargo test | tail', 'error[E0425]: cannot find value `total` in this scope'],
    ['pytest | tail', 'FAILED tests/test_cart.py::test_refund - assert 1 == 2'],
    ['mvn test | tail', 'Tests run: 9, Failures: 2, Errors: 0'],
    ['make | tail', 'make: *** [all] Error 2'],
  ])('reads the failure of %s', (command, line) => {
    expect(checkResult(command, line, false)).toEqual({ failed: true, lines: [line] });
  });

  it('is not misled by what passing tests are called or log', () => {
    const logged = ['worker 2 failed', 'Error: no connection', ...Array(12).fill('.')];
    const output = [...logged, '✓ gives up after 3 failed tries', '40 pass', '0 fail'].join('\n');
    expect(checkResult('bun test', output, false)).toEqual({ failed: false, lines: ['40 pass'] });
  });

  it('reads a count after its name, and learns nothing from a count of lines', () => {
    expect(checkResult('./check.sh', 'pass=10 fail=0', false)).toMatchObject({ failed: false });
    expect(checkResult('./check.sh', 'pass=8 fail=2', false)).toMatchObject({ failed: true });
    expect(checkResult("bun test | grep '(fail)' | wc -l", '17', false)).toBeNull();
  });
});
