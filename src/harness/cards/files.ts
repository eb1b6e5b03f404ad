import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../domain/limits.ts';
import { attempt } from '../local-state.ts';

/** Undefined if nothing is there, as when a parent is a file. */
export const statsOf = (path: string) => attempt(() => lstatSync(path, { throwIfNoEntry: false }));

/** The files under a path, or the path itself. A folder with more than a snapshot holds stays one path, with a slash. */
export function filesUnder(root: string, path: string): string[] {
  const files: string[] = [];
  const start = path.replace(/\/$/, '');
  const waiting = [start];
  for (const next of waiting) {
    if (waiting.length > LIMITS.snapshotFiles) return [`${start}/`];
    if (!statsOf(join(root, next))?.isDirectory()) files.push(next);
    else {
      const names = attempt(() => readdirSync(join(root, next)));
      if (!names) files.push(`${next}/`);
      for (const name of names ?? []) waiting.push(`${next}/${name}`);
    }
  }
  return files;
}
