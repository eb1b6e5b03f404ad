import { pathsInPatch } from '../patch-paths.ts';
import { wordList } from '../word-list.ts';
import type { ToolInput } from './tool-input.ts';

const EDITING_WORDS =
  wordList(`write edit editor multiedit notebookedit writefile replace patch applypatch diff
  create delete remove move rename copy append insert save update`);
const PATH_KEY =
  /(?:path|paths|file|files|filename|directory|dir)$|^(?:source|destination|dest|target|to|uri)$/i;
const PATCH_KEY = /^(?:input|patch|patch_?text|diff|command|\d+)$/i;

export const isPatchTool = (words: string[]): boolean => words.some((word) => word.endsWith('patch'));

/** The files that a call of a file-editing tool changes; none for any other tool. */

export function editedPaths(words: string[], input: ToolInput): string[] {
  if (!words.some((word) => EDITING_WORDS.has(word)) || input.command === 'view') return [];
  const paths: string[] = [];
  // A work list, because JSON can nest deeper than the stack.
  const fields: [key: string, value: unknown][] = Object.entries(input);
  for (const [key, value] of fields) {
    if (typeof value === 'string') {
      if (PATH_KEY.test(key)) paths.push(value);
      else if (PATCH_KEY.test(key)) for (const path of pathsInPatch(value)) paths.push(path);
    } else if (typeof value === 'object' && value !== null) {
      for (const [name, child] of Object.entries(value))
        fields.push([Array.isArray(value) ? key : name, child]);
    }
  }
  return paths;
}
