import { parseArgs } from 'node:util';
import { reportCommands } from './commands.ts';
import { corpusFiles, readRows } from './corpus.ts';
import { type Measure, measureMessages, measureReplies, meetsBar, rate, type Trial } from './measures.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' } },
});
const { messages, replies, commands } = readRows(positionals.length > 0 ? positionals : corpusFiles());
const measures = [...measureMessages(messages), ...measureReplies(replies)].filter(
  ({ trials }) => trials.length > 0,
);
const languages = [...new Set([...messages, ...replies].map((row) => row.lang))].sort();

function score(trials: Trial[]): string {
  if (trials.length === 0) return '-';
  return `${(100 * rate(trials)).toFixed(1)}% (${trials.filter((trial) => trial.counts).length}/${trials.length})`;
}

function verdict(measure: Measure): string {
  if (measure.bar === undefined) return 'none';
  return `${measure.countsErrors ? '≤' : '≥'} ${100 * measure.bar}% ${meetsBar(measure) ? 'met' : 'MISSED'}`;
}

if (measures.length > 0) {
  console.log(`| Measure | Bar | all | ${languages.join(' | ')} |`);
  console.log(`|---|---|---|${'---|'.repeat(languages.length)}`);
}
for (const measure of measures) {
  const byLanguage = languages.map((lang) => score(measure.trials.filter((trial) => trial.lang === lang)));
  console.log(`| ${[measure.name, verdict(measure), score(measure.trials), ...byLanguage].join(' | ')} |`);
}
for (const { name, trials, countsErrors = false } of values.misses ? measures : []) {
  for (const trial of trials)
    if (trial.counts === countsErrors) console.log(`${name} | ${trial.description}`);
}
if (commands.length > 0) reportCommands(commands);
