import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const MIB = 1024 * 1024;

export const SNAPSHOT_LIMITS = {
  /** In one snapshot. Its commits may take as many bytes again. */
  files: 5000,
  bytes: 100 * MIB,
  /** On one machine. */
  count: 200,
  allBytes: 1024 * MIB,
  days: 14,
} as const;

/** Undefined if nothing is there, as when a parent is a file. */
export function statsOf(path: string) {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The files under a path, or the path itself. A folder with more than a snapshot holds stays one path, with a slash. */
export function filesUnder(root: string, path: string): string[] {
  const files: string[] = [];
  const start = path.replace(/\/$/, '');
  const waiting = [start];
  for (const next of waiting) {
    if (waiting.length > SNAPSHOT_LIMITS.files) return [`${start}/`];
    if (!statsOf(join(root, next))?.isDirectory()) files.push(next);
    else for (const name of readdirSync(join(root, next))) waiting.push(`${next}/${name}`);
  }
  return files;
}
