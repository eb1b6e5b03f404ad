import { shellLine } from '../shell/quote.ts';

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
  words.some((word) => /^(?:bash|shell|powershell|terminal|exec|command|cmd)$/.test(word));

/** The line in a tool's arguments, for callers that do not pass it as the command. */
export function commandIn(input: ToolInput): string {
  return [input.command, input.cmd, input.subcommand, input.args]
    .map((value) =>
      Array.isArray(value) ? shellLine(value.filter((arg) => typeof arg === 'string')) : value,
    )
    .filter((value) => typeof value === 'string')
    .join(' ');
}
