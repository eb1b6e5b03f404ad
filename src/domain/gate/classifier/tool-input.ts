import { pathsInPatch } from './paths.ts';
import { shellLine, wordList } from './words.ts';

export type ToolInput = Record<string, unknown>;

/** `mcp__git__git_push`, `gitPush` and `Git.Push` all end in the words "git" and "push". */
export function nameWords(tool: string): string[] {
  return tool
    .replace(/Git(Hub|Lab|Kraken)/g, (name) => name.charAt(0) + name.slice(1).toLowerCase())
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

/** Text that is no JSON object, such as a bare patch, is kept under `input`. */
export function parseArguments(text: string | null | undefined): ToolInput {
  if (!text) return {};
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? (value as ToolInput) : { input: value };
  } catch {
    return { input: text };
  }
}

export const isShellTool = (words: string[]): boolean =>
  words.some((word) => /^(?:bash|shell|powershell|pwsh|terminal|exec|command|cmd)$/.test(word));

/** The line in a tool's arguments, for callers that do not pass it as the command. */
export function commandIn(input: ToolInput): string {
  return [input.command, input.cmd, input.subcommand, input.args]
    .map((value) =>
      Array.isArray(value) ? shellLine(value.filter((arg) => typeof arg === 'string')) : value,
    )
    .filter((value) => typeof value === 'string')
    .join(' ');
}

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
