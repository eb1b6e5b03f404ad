import { describe, expect, test } from 'vitest';
import { splitWords, withoutInvisibles } from '../../../src/domain/language/text/words.ts';
import { corpusFiles, readRows } from '../../eval/corpus.ts';
import { measureMessages, measureReplies, meetsBar, rate } from '../../eval/measures.ts';

describe.each(['tuned', 'held-out'] as const)('the %s corpus', (set) => {
  const { messages, replies } = readRows(corpusFiles(set));
  const measures = [...measureMessages(messages), ...measureReplies(replies)];

  test.each(measures.filter((measure) => measure.bar !== undefined))('meets the bar for $name', (measure) => {
    expect(meetsBar(measure), `the rate is ${rate(measure.trials)}; see npm run eval -- --misses`).toBe(true);
  });

  test.each(['en', 'ar', 'hi'])('binds at least 85 in 100 go-aheads in %s', (lang) => {
    const goAheads = measures.find((measure) => measure.name === 'go-aheads bound')!;
    expect(rate(goAheads.trials.filter((trial) => trial.lang === lang))).toBeGreaterThanOrEqual(0.85);
  });
});

/** Equal for texts that differ only in what the reader ignores, or in punctuation. */
function normalised(text: string): string {
  const tokens = splitWords(withoutInvisibles(text), Infinity);
  const words = tokens.filter((token) => !token.isPunctuation);
  return (words.length > 0 ? words : tokens).map(({ key }) => key).join(' ');
}

test('no held-out row was tuned on, in any spelling', () => {
  const texts = (rows: ReturnType<typeof readRows>) => [
    ...rows.messages.map((row) => row.message),
    ...rows.replies.map((row) => row.reply),
  ];
  const tuned = new Set(texts(readRows(corpusFiles('tuned'))).map(normalised));
  const heldOut = texts(readRows(corpusFiles('held-out')));
  expect(heldOut.length).toBeGreaterThan(500);
  expect(heldOut.filter((text) => tuned.has(normalised(text)))).toEqual([]);
});
