import { expect, test } from 'vitest';
import { fitOf } from '../../../src/domain/language/message/resumption.ts';
import { readWholeMessage } from '../../../src/domain/language/read-message.ts';
import { takeOverLine, taskNamedIn } from '../../../src/domain/language/take-over-line.ts';

const WORK = { refund: 'Fix the rounding of refunds', export: 'Stream the CSV export' };

function meant(message: string) {
  const name = readWholeMessage(message, null).resumes;
  if (!name) return null;
  const fits = Object.entries(WORK).map(([key, title]) => ({ key, fit: fitOf(name, [title]) }));
  const best = Math.max(1, ...fits.map(({ fit }) => fit));
  return [name.harness, ...fits.filter(({ fit }) => fit === best).map(({ key }) => key)];
}

test.each([
  ['pick up the refund work', [null, 'refund']],
  ['Pick the REFUND work back up', [null, 'refund']],
  ['claude hit its limit, please continue', ['claude', 'refund', 'export']],
  ['finish what codex started', ['codex', 'refund', 'export']],
  ['Codex was fixing the rounding and crashed. Can you finish it?', ['codex', 'refund']],
  ['we were working on the export', [null, 'export']],
  ['continue working on this project', [null, 'refund', 'export']],
  ['continúa con el CSV', [null, 'export']],
  ['claude, continue', [null, 'refund', 'export']],
  ['finish the login page', [null]],
  ['Finish this: a login page with a remember-me box', [null]],
  ['Complete the export', null],
  ["don't continue the refund work", null],
  ['Add a flag to the export, then continue', null],
  ['what was claude working on?', null],
])('%s', (message, expected) => expect(meant(message)).toEqual(expected));

test.each(['shop-3fa2c19b', 'a "quoted" id.', 'задача 7'])('the line for %j names that task', (taskId) => {
  expect(taskNamedIn(`${takeOverLine(taskId)}\r\nMind the cart.`)).toBe(taskId);
});

test.each([
  'take over worklog task shop-1.',
  ' Take over worklog task “shop-1”',
  '`Take over worklog task shop-1`',
])('it survives retyping: %s', (line) => expect(taskNamedIn(line)).toBe('shop-1'));
