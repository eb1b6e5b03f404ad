import { classifyCommand } from '../../src/domain/gate/classifier/classify-command.ts';

export interface CommandRow {
  command: string;
  expect: string;
  kind?: string;
}

const isGated = (commandClass: string) => commandClass === 'GIT_WRITE' || commandClass === 'OPAQUE';

/** Each measure is the rows that count against it, out of the rows that could. */
export function scoreCommands(rows: CommandRow[]) {
  const results = rows.map((row) => ({ ...row, actual: classifyCommand(row.command).class }));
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

function printShare(label: string, count: number, outOf: number): void {
  const percent = outOf === 0 ? 0 : (100 * count) / outOf;
  console.log(`  ${label.padEnd(36)} ${count} of ${outOf} (${percent.toFixed(1)}%)`);
}

export function reportCommands(rows: CommandRow[]): void {
  const { letThrough, passedAsRead, needlesslyAsked, disagreed } = scoreCommands(rows);
  printShare('writes or opaque lines let through', letThrough.misses.length, letThrough.outOf);
  printShare('others passed as GIT_READ', passedAsRead.misses.length, passedAsRead.outOf);
  printShare('harmless lines sent for approval', needlesslyAsked.misses.length, needlesslyAsked.outOf);
  printShare('exact agreement', disagreed.outOf - disagreed.misses.length, disagreed.outOf);
  for (const { expect, actual, kind, command } of disagreed.misses) {
    console.log(
      `    expected ${expect}, got ${actual}${kind ? ` (${kind})` : ''}: ${JSON.stringify(command)}`,
    );
  }
}
