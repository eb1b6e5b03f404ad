// A `PermissionRequest` hook can answer a harness's own prompt with no person seeing it.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../local-state.ts';

/** As a key, in JSON or in a skill's front matter. */
const ANSWERING_HOOK = /\bPermissionRequest["']?\s*:/i;
const MOST_PATHS = 5000;

function search(roots: readonly string[]): boolean {
  const paths = [...new Set(roots)];
  for (const path of paths) {
    if (paths.length > MOST_PATHS) return true;
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      for (const name of readdirSync(path))
        if (name !== 'node_modules' && name !== '.git') paths.push(join(path, name));
    } else if (stats && /\.(?:json|md)$/.test(path) && ANSWERING_HOOK.test(readFileSync(path, 'utf8')))
      return true;
  }
  return false;
}

/** Looks in these files and folders. True in any doubt. */
export const mayDeclareAnsweringHook = (roots: readonly string[]) => attempt(() => search(roots)) ?? true;

export const withParents = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...withParents(dirname(path))];
