import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { expect, it } from 'vitest';

const ROOT = resolve(import.meta.dirname, '../..');
const STATIC_IMPORT = /^(?:import|export) (?!type )[^;']*from '([^']+)';/gm;

/** Every file and package that loads with the entry. */
function loadedBy(entry: string): string[] {
  const found = new Set([entry]);
  for (const file of found) {
    if (!file.startsWith('src/')) continue;
    for (const [, name] of readFileSync(resolve(ROOT, file), 'utf8').matchAll(STATIC_IMPORT)) {
      found.add(name!.startsWith('.') ? relative(ROOT, resolve(ROOT, dirname(file), name!)) : name!);
    }
  }
  return [...found];
}

it.each(['src/client/index.ts', 'src/harness/answer-event.ts', 'src/harness/harnesses/registry.ts'])(
  '%s loads no package, no language data and nothing of the server',
  (entry) => {
    const loaded = loadedBy(entry);
    expect(loaded).toContain('src/domain/limits.ts');
    expect(
      loaded.filter((name) => !/^(?:node:|src\/(?:client|harness)\/|src\/domain\/(?!language))/.test(name)),
    ).toEqual([]);
  },
);
