import type { MessageRow, ReplyRow } from './corpus.ts';
import { type Measure, measureMessages, measureReplies, meetsBar, rate, type Trial } from './measures.ts';

function score(trials: Trial[]): string {
  if (trials.length === 0) return '-';
  return `${(100 * rate(trials)).toFixed(1)}% (${trials.filter((trial) => trial.counts).length}/${trials.length})`;
}

function verdict(measure: Measure): string {
  if (measure.bar === undefined) return 'none';
  return `${measure.countsErrors ? '≤' : '≥'} ${100 * measure.bar}% ${meetsBar(measure) ? 'met' : 'MISSED'}`;
}

/** Prints the measures by language as a Markdown table, and with `listsMisses` each wrong row. */
export function reportLanguage(messages: MessageRow[], replies: ReplyRow[], listsMisses: boolean): void {
  const measures = [...measureMessages(messages), ...measureReplies(replies)].filter(
    ({ trials }) => trials.length > 0,
  );
  const languages = [...new Set([...messages, ...replies].map((row) => row.lang))].sort();
  console.log(`| Measure | Bar | all | ${languages.join(' | ')} |`);
  console.log(`|---|---|---|${'---|'.repeat(languages.length)}`);
  for (const measure of measures) {
    const byLanguage = languages.map((lang) => score(measure.trials.filter((trial) => trial.lang === lang)));
    console.log(`| ${[measure.name, verdict(measure), score(measure.trials), ...byLanguage].join(' | ')} |`);
  }
  for (const { name, trials, countsErrors = false } of listsMisses ? measures : []) {
    for (const trial of trials)
      if (trial.counts === countsErrors) console.log(`${name} | ${trial.description}`);
  }
}
