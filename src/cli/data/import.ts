import { open } from 'node:fs/promises';
import { addAbortSignal, type Readable } from 'node:stream';
import { counted, quoted } from '../../domain/text.ts';
import { importMind } from '../../services/operations/import-mind.ts';
import { withStore } from '../with-store.ts';
import { interruption } from './interruption.ts';
import { progressLine } from './progress-line.ts';

async function inputOf(file: string): Promise<Readable> {
  if (file !== '-') return (await open(file)).createReadStream();
  if (process.stdin.isTTY) throw new Error('Name the file to import, or pipe it in.');
  return process.stdin;
}

export async function importFrom(file: string, newName: string | undefined): Promise<void> {
  const input = await inputOf(file);
  const progress = progressLine('Importing', 'lines');
  const name = await withStore((store) =>
    importMind(store, addAbortSignal(interruption(), input), newName, progress.update),
  ).finally(() => {
    input.destroy();
    progress.clear();
  });
  console.error(`Imported the mind ${quoted(name)}: ${counted(progress.done, 'line')}.`);
}
