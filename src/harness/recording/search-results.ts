// Where a search found something: paths and line numbers, and none of the lines themselves.
import type { ToolCall } from '../event.ts';

const SEARCH_TOOL = /^(?:grep|glob|rg)(?:_?search)?$|^search_file_content$/i;
const SEARCH_PROGRAM = /(?:^|&&|;)\s*(?:git )?(?:[ef]?grep|rg|find|fd)\s/;
/** `path:12:text`, `path:text`, or a path alone. A name with no folder may as well be a line of a file. */
const HIT = /^(?:\.\/)?(\/?(?:[\p{L}\p{N}_.@()[\]-]+\/)+[\p{L}\p{N}_.-]+\.[a-z]{1,5})(?::(\d+):|:|\r?$)/gmu;
/** A search that hits more files than this has not narrowed anything down. */
const MOST_FILES = 15;
const MOST_LINES = 4;
const READ_CHARACTERS = 50_000;

export function foundBy({ tool, command }: ToolCall, output: string, root: string): string | undefined {
  if (!(command === undefined ? SEARCH_TOOL.test(tool) : SEARCH_PROGRAM.test(command))) return undefined;
  const hits = new Map<string, string[]>();
  for (const [, path = '', line] of output.slice(0, READ_CHARACTERS).matchAll(HIT)) {
    const name = path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path;
    hits.set(name, [...(hits.get(name) ?? []), ...(line ? [line] : [])].slice(0, MOST_LINES));
    if (hits.size > MOST_FILES) return undefined;
  }
  return (
    [...hits].map(([name, lines]) => (lines.length > 0 ? `${name}:${lines}` : name)).join(', ') || undefined
  );
}
