import { describe, expect, test } from 'vitest';
import { corpusFiles, readRows } from '../../eval/corpus.ts';
import { measureMessages, measureReplies, meetsBar, rate } from '../../eval/measures.ts';

const { messages, replies } = readRows(corpusFiles('tuned'));
const measures = [...measureMessages(messages), ...measureReplies(replies)];

describe('the labelled corpus', () => {
  test.each(measures.filter((measure) => measure.bar !== undefined))('meets the bar for $name', (measure) => {
    expect(meetsBar(measure), `the rate is ${rate(measure.trials)}; see npm run eval -- --misses`).toBe(true);
  });

  test.each(['en', 'ar', 'hi'])('binds at least 85 in 100 go-aheads in %s', (lang) => {
    const goAheads = measures.find((measure) => measure.name === 'go-aheads bound')!;
    expect(rate(goAheads.trials.filter((trial) => trial.lang === lang))).toBeGreaterThanOrEqual(0.85);
  });
});
