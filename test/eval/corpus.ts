import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface MessageRow {
  lang: string;
  kind: string;
  goal: string;
  nextAction: string;
  message: string;
  expect: 'BINDING' | 'SUPERSEDE' | 'PASS';
}

export interface ReplyRow {
  lang: string;
  kind: string;
  reply: string;
  nextContains: string | null;
  steps: string[] | null;
}

const CORPUS = join(import.meta.dirname, '../corpus');

export function corpusFiles(set: 'tuned' | 'held-out'): string[] {
  const suffix = set === 'tuned' ? '' : `-${set}`;
  return ['messages', 'replies', 'commands'].map((kind) => join(CORPUS, `${kind}${suffix}.jsonl`));
}

/** The rows of JSON Lines files, told apart by the field that holds their text. */
export function readRows(files: string[]) {
  const rows = files.flatMap((file) =>
    readFileSync(file, 'utf8')
      .split('\n')
      .filter((line) => line.trim())
      .map((line) => JSON.parse(line)),
  );
  return {
    messages: rows.filter((row): row is MessageRow => 'message' in row),
    replies: rows.filter((row): row is ReplyRow => 'reply' in row),
    commands: rows.filter((row) => 'command' in row),
  };
}
