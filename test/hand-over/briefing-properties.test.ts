import fc from 'fast-check';
import { expect, test } from 'vitest';
import { declared, emptyLedger, STEP_STATUSES } from '../../src/domain/ledger/ledger.ts';
import { briefing, mostEntriesIn, worthLoading } from '../../src/domain/worklog/briefing.ts';
import { ENTRY_KINDS } from '../../src/domain/worklog/worklog.ts';
import { entryNumbers, FORGERIES, foreignElements } from './markdown.ts';

const text = (longest: number) =>
  fc
    .tuple(
      fc.constantFrom(...FORGERIES, 'Ran the tests. ', '😀', 'تمّ ', 'x', 'a\n'),
      fc.constantFrom(1, 1, 1, 3, 40, 900),
    )
    .map(([piece, times]) => piece.repeat(times).slice(0, longest).toWellFormed());
const label = (longest: number) => fc.option(text(longest), { freq: 2 });

const anyLog = fc.record({
  taskId: text(200),
  title: label(1000),
  entries: fc.array(
    fc.record({
      kind: fc.constantFrom(...ENTRY_KINDS),
      content: text(20_000),
      title: label(1000),
      agent: label(128),
    }),
    { maxLength: 40, size: 'max' },
  ),
  ledger: fc.option(
    fc.record({
      goal: label(1000),
      action: text(1000).map((action) => declared(action, null)),
      steps: fc.array(
        fc.record({ text: text(1000), status: fc.constantFrom(...STEP_STATUSES), result: label(1000) }),
      ),
    }),
  ),
});
const anySize = fc.oneof(fc.integer({ min: 1, max: 600 }), fc.integer({ min: 600, max: 20_000 }));

/** Chooses entries as the service does from the database. */
function brief(log, maxChars: number) {
  const all = log.entries.map((entry, at) => ({
    ...entry,
    number: at + 1,
    bytes: Buffer.byteLength(entry.content),
    createdAt: 0,
  }));
  const summary = all.findLast((entry) => entry.kind === 'SUMMARY') ?? null;
  const later = all.slice(summary?.number ?? 0).reverse();
  const errors = later.filter((entry) => entry.kind === 'ERROR');
  const most = mostEntriesIn(maxChars);
  const facts: any = {
    worklog: { ...log, agent: null, status: 'ACTIVE', entryCount: all.length, updatedAt: 0 },
    ledger: log.ledger && { ...emptyLedger('id', 'thread'), ...log.ledger },
    summary,
    candidates: worthLoading(errors.slice(0, most), later.slice(0, most), maxChars),
  };
  const priority = [
    ...(summary ? [summary] : []),
    ...errors,
    ...later.filter(({ kind }) => kind !== 'ERROR'),
  ];
  return { text: briefing(facts, maxChars), priority: priority.map((entry) => entry.number) };
}

const holds = (check) => fc.assert(fc.property(anyLog, anySize, check), { seed: 5, numRuns: 400 });

test('a briefing fits its size, whole characters only, and stored text adds no markup', () => {
  holds((log, maxChars) => {
    const { text } = brief(log, maxChars);
    expect(text.length).toBeLessThanOrEqual(maxChars);
    expect(text.isWellFormed()).toBe(true);
    expect(foreignElements(text)).toEqual([]);
  });
});

test('it shows a leading part of: the summary, errors, then the newest; and counts the rest', () => {
  holds((log, maxChars) => {
    const { text, priority } = brief(log, maxChars);
    const shown = entryNumbers(text);
    expect(shown).toEqual(priority.slice(0, shown.length).sort((a, b) => a - b));
    const missing = log.entries.length - shown.length;
    if (missing > 0 && maxChars >= 100) expect(text).toMatch(new RegExp(`^Left out: ${missing} entr`, 'm'));
    if (missing === 0) expect(text).not.toMatch(/^Left out: \d+ entr/m);
  });
});

test('from 1,000 characters on, it holds the next action and at least one entry', () => {
  holds((log, size) => {
    const { text } = brief(log, size + 1000);
    if (log.ledger) expect(text).toMatch(/^ {4}Next action: /m);
    if (log.entries.length > 0) expect(entryNumbers(text)).not.toEqual([]);
  });
});
