// Reads a test, build or lint run. The hook calls this for every shell command, so it imports no package.
import { clip, withoutTerminalCodes } from '../text.ts';

export interface CheckResult {
  readonly failed: boolean;
  /** For a failure, the few lines that say what failed and why. For a pass, its count of tests, if any. */
  readonly lines: readonly string[];
}

const CHECK_WORD =
  /^(?:tests?|specs?|e2e|lint|build|compile|check|typecheck|verify|validate|vet|clippy|tsc|tsgo|jest|vitest|mocha|pytest|unittest|tox|nox|rspec|phpunit|ctest|eslint|biome|ruff|mypy|pyright|rubocop|shellcheck|xcodebuild|msbuild|make|ninja)$/i;
/** These take "test" or "build" as the name of a file or as text. `test` itself is the shell's. */
const RUNS_NO_CHECK = new Set(
  `cd ls cat head tail wc sed awk grep rg find fd tree echo printf rm mv cp mkdir touch chmod tee diff test
  which command type pgrep pkill kill git gh glab curl jq export for if`.split(/\s+/),
);
const MANAGES_TOOLS = /^(?:install|i|add|rm|remove|uninstall|--version|--help)$/;
/** Enough for `pnpm --filter api exec jest`. Later words are the program's own arguments. */
const LEADING_WORDS = 6;

function isCheck(simpleCommand: string): boolean {
  const words = simpleCommand.split(/\s+/).filter((word) => word && !/^\w+=|^(?:do|then)$/.test(word));
  const program = words[0]?.split(/[\\/]/).at(-1) ?? '';
  if (RUNS_NO_CHECK.has(program) || words.some((word) => MANAGES_TOOLS.test(word))) return false;
  const operands = words.slice(1, LEADING_WORDS).filter((word) => !/^-(?!-test$)|[\\/]/.test(word));
  return [program, ...operands].some((word) => word.split(/[-:._]/).some((part) => CHECK_WORD.test(part)));
}

/** A here-document and quoted text are data, whatever words they hold. */
const simpleCommands = (command: string) =>
  (command.split('<<', 1)[0] ?? '').replace(/"[^"]*"|'[^']*'|(?:^|\s)#.*/g, '').split(/[|&;\n()]/);

export const runsCheck = (command: string) => simpleCommands(command).some(isCheck);

const PASSING_LINE = /^(?:[✓✔√]|\(pass\)|ok\b|(?:--- )?PASS\b)|\bPASSED\b/;
const FAILING_TEST = /^(?:\S+: +)?(?:(?:--- )?FAIL(?:ED)?\b|\(fail\)|not ok\b|[✗✕✖×] |● .* › )/;
const DIAGNOSTIC =
  /\berror (?:TS|CS)\d+|^error\[\w+\]|^(?:\S+ )?\S+\.\w+:\d+:\d+: (?!warning|note)|^\d+:\d+ +error\b/;
const FAILURE_COUNT =
  /(?<!=)\b[1-9]\d* (?:fail|failed|failing|failures?|errors?)\b(?!=|: 0\b)|^[1-9]\d* issues?:|\b(?:fail|failed|failures|errors)[:=]? ?[1-9]\d*(?:$|[,)])/i;
const RUNNER_GAVE_UP =
  /\bexit(?:ed with)? (?:code|status) [1-9]|\bELIFECYCLE\b|^Failed: +[^\d\s]|^npm (?:ERR!|error)|^make.{0,6}: \*\*\*|\bBUILD FAIL|\b(?:task|build|run) failed|could not compile|command not found/i;
const CAUSE =
  /^(?:\S+: +)?(?:\w*(?:Error|Exception)|error|fatal|panic)\b.{0,30}:|^E {2}|^(?:Expected|Received)\b|^\S+\.\w+:\d+(?::\d+)?:? \S|\bpanicked at\b/;
const STACK_FRAME = /^at |^File ".*", line \d| \+0x[\da-f]+$/;
const COUNTS_LINES = /\|\s*(?:wc|uniq -c|grep -\w*c)\b/;
const PASS_COUNT = /\b\d+ (?:pass|passed|passing)\b|^(?:# |ℹ )pass \d/;

/** A runner sums up in its last lines. Above them, "2 errors" may be what a passing test logged. */
const SUMMARY_LINES = 12;
const LONGEST_LINE = 300;

/**
 * Null if the command is no test, build or lint run, or if it only counts that run's lines.
 * A pipe hides the exit code, so the output is read too.
 */
export function checkResult(command: string, output: string, exitedWithError: boolean): CheckResult | null {
  if (!runsCheck(command)) return null;
  const lines = withoutTerminalCodes(output)
    .split(/[\r\n]+/)
    .map((line) => clip(line.trim().replace(/\s{3,}/g, '  '), LONGEST_LINE))
    .filter((line) => line !== '' && !STACK_FRAME.test(line) && !PASSING_LINE.test(line));
  const summary = lines.slice(-SUMMARY_LINES);
  const matching = (some: string[], ...patterns: RegExp[]) => [
    ...new Set(some.filter((line) => patterns.some((pattern) => pattern.test(line)))),
  ];
  const tests = matching(lines, FAILING_TEST);
  const diagnostics = matching(lines, DIAGNOSTIC);
  const counts = matching(summary, FAILURE_COUNT);
  const signs = tests.length + diagnostics.length + counts.length + matching(summary, RUNNER_GAVE_UP).length;
  if (!exitedWithError && signs === 0) {
    const passes = matching(summary, PASS_COUNT).slice(-1);
    return passes.length === 0 && COUNTS_LINES.test(command) ? null : { failed: false, lines: passes };
  }

  // The error of a failing test is printed next to its name. Those further off are often expected ones.
  const firstFailure = Math.max(lines.indexOf(tests[0] ?? ''), 0);
  const causes = matching(lines.slice(Math.max(firstFailure - 6, 0)), CAUSE);
  const telling = [...tests.slice(0, 3), ...diagnostics.slice(0, 4), ...causes.slice(0, 3)];
  const kept = new Set([
    ...(telling.length > 0 ? telling : summary.slice(-4)),
    ...matching(lines, FAILURE_COUNT).slice(0, 1),
    ...counts.slice(-2),
  ]);
  const more = Math.max(tests.length - 3, 0) + Math.max(diagnostics.length - 4, 0);
  const shown = [...new Set(lines)].filter((line) => kept.has(line));
  return { failed: true, lines: more > 0 ? [...shown, `(${more} more such lines)`] : shown };
}
