import { createWriteStream } from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { counted, quoted } from '../../domain/text.ts';
import { exportMind } from '../../services/operations/export-mind.ts';
import { withExistingDatabase } from './configured-database.ts';
import { interruption } from './interruption.ts';
import { makeFile } from './new-file.ts';
import { progressLine } from './progress-line.ts';

export async function exportTo(file: string, mind: string): Promise<void> {
  const progress = progressLine('Exporting', 'lines');
  const signal = interruption();
  const write = (text: AsyncIterable<string>) => {
    const into = (output: Writable) => pipeline(text, output, { signal });
    return file === '-' ? into(process.stdout) : makeFile(file, (path) => into(createWriteStream(path)));
  };
  await withExistingDatabase((database) => exportMind(database, mind, write, progress.update)).finally(
    progress.clear,
  );
  console.error(`Exported the mind ${quoted(mind)}: ${counted(progress.done, 'line')}.`);
}
