import { type Classification, changesGitFile, moreSevere, NO_GIT_WRITE } from './classification.ts';
import { classifyCommandIn } from './classify-command.ts';
import { classifyGitTool, takesGitArguments } from './git/tools.ts';
import { depthInGitDirectory, isGitPath, pathsInPatch } from './paths.ts';
import { commandIn, editedPaths, isPatchTool, isShellTool, nameWords, parseArguments } from './tool-input.ts';

/** Classifies a call of any tool: a shell, a git or forge tool, or a file editor. Never throws. */
export function classifyToolCall(call: {
  tool: string;
  command?: string | null;
  arguments?: string | null;
  cwd?: string | null;
}): Classification {
  const cwd = call.cwd ?? '';
  const words = nameWords(call.tool);
  const classifyEdit = (paths: string[]): Classification => {
    const startDepth = depthInGitDirectory(cwd);
    const path = paths.find((candidate) => isGitPath(candidate, startDepth));
    return path ? changesGitFile(path) : NO_GIT_WRITE;
  };

  // Codex sends a patch in the field that otherwise holds a shell line.
  if (call.command && isPatchTool(words) && /^\s*\*\*\* Begin Patch/.test(call.command)) {
    return classifyEdit(pathsInPatch(call.command));
  }
  const input = parseArguments(call.arguments);
  const byName = classifyGitTool(call.tool, words, input, call.command);
  const edit = classifyEdit(editedPaths(words, input));
  if (edit.class === 'GIT_WRITE') return edit;
  if (byName && takesGitArguments(words)) return byName;
  const command = call.command || (isShellTool(words) ? commandIn(input) : '');
  return command ? moreSevere(byName, classifyCommandIn(cwd, command)) : (byName ?? NO_GIT_WRITE);
}
