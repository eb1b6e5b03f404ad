import { parseArgs } from 'node:util';
import { reportCommands } from './commands.ts';
import { corpusFiles, readRows } from './corpus.ts';
import { reportLanguage } from './report.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean', default: false } },
});

function report(title: string, files: string[]): void {
  const { messages, replies, commands } = readRows(files);
  if (messages.length + replies.length > 0) {
    console.log(`\n${title}: ${messages.length} messages, ${replies.length} replies\n`);
    reportLanguage(messages, replies, values.misses);
  }
  if (commands.length > 0) {
    console.log(`\n${title}: ${commands.length} commands\n`);
    reportCommands(commands, values.misses);
  }
}

if (positionals.length > 0) {
  report('Given rows', positionals);
} else {
  report('Held out', corpusFiles('held-out'));
  report('Tuned on', corpusFiles('tuned'));
}
