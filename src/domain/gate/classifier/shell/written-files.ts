import type { Inspection } from '../inspection.ts';
import { UNKNOWN } from '../unknown.ts';

const keyOf = (path: string) => (path.startsWith('./') ? path.slice(2) : path);

/** A script that the line writes and then runs is in plain sight, unlike one already on disk. */
export function rememberFile(path: string, text: string, line: Inspection): void {
  if (text !== UNKNOWN) line.writtenFiles.set(keyOf(path), `${recallFile(path, line) ?? ''}${text}\n`);
}

export function recallFile(path: string, line: Inspection): string | undefined {
  return line.writtenFiles.get(keyOf(path));
}
