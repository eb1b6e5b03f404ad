import { readFileSync } from 'node:fs';
import type { CommandRow } from '../../../eval/commands.ts';

export function readCorpus(name: string): CommandRow[] {
  return readFileSync(new URL(`../../../corpus/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((row) => JSON.parse(row));
}

export const TUNED_CORPORA = ['commands', 'commands-tuned'];
