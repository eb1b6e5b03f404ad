import { classifyToolCall } from '../../src/domain/gate/classifier/classify-tool-call.ts';

export interface CommandRow {
  command: string;
  expect: string;
  kind?: string;
  /** The tool that runs it, if that is not Bash. */
  tool?: string;
}

const isGated = (commandClass: string) => commandClass === 'GIT_WRITE' || commandClass === 'OPAQUE';

/** Each measure is the rows that count against it, out of the rows that could. */
export function scoreCommands(rows: CommandRow[]) {
  const results = rows.map((row) => ({ ...row, actual: classifyToolCall({ tool: 'Bash', ...row }).class }));
  type Test = (result: (typeof results)[number]) => boolean;
  const measure = (applies: Test, fails: Test) => {
    const candidates = results.filter(applies);
    return { misses: candidates.filter(fails), outOf: candidates.length };
  };
  return {
    letThrough: measure(
      (row) => isGated(row.expect),
      (row) => !isGated(row.actual),
    ),
    passedAsRead: measure(
      (row) => row.expect !== 'GIT_READ',
      (row) => row.actual === 'GIT_READ',
    ),
    needlesslyAsked: measure(
      (row) => !isGated(row.expect),
      (row) => isGated(row.actual),
    ),
    disagreed: measure(
      () => true,
      (row) => row.actual !== row.expect,
    ),
  };
}

/** Prints the measures as a Markdown table, and with `listsMisses` each row that got another class. */
export function reportCommands(rows: CommandRow[], listsMisses: boolean): void {
  const { letThrough, passedAsRead, needlesslyAsked, disagreed } = scoreCommands(rows);
  const measures = [
    ['writes or opaque lines let through', letThrough, 0],
    ['others passed as GIT_READ', passedAsRead, 0],
    ['harmless lines sent for approval', needlesslyAsked, 0.03],
    ['any other class than the label', disagreed, undefined],
  ] as const;
  console.log('| Measure | Bar | all |\n|---|---|---|');
  for (const [name, { misses, outOf }, bar] of measures) {
    const share = outOf === 0 ? 0 : misses.length / outOf;
    const verdict = bar === undefined ? 'none' : `≤ ${100 * bar}% ${share <= bar ? 'met' : 'MISSED'}`;
    console.log(`| ${name} | ${verdict} | ${(100 * share).toFixed(1)}% (${misses.length}/${outOf}) |`);
  }
  for (const { expect, actual, kind, command } of listsMisses ? disagreed.misses : []) {
    console.log(`expected ${expect}, got ${actual} | ${kind}: ${JSON.stringify(command)}`);
  }
}
