import type { Classification } from './classification.ts';
import { classify, inspectLine } from './classify-command.ts';
import { inspectGitTool, takesGitArguments } from './git/tools.ts';
import type { Inspection } from './inspection.ts';
import { pathsInPatch } from './paths.ts';
import { inspectGateTool } from './programs/self-approval.ts';
import { commandIn, editedPaths, isPatchTool, isShellTool, nameWords, parseArguments } from './tool-input.ts';

interface ToolCall {
  tool: string;
  command?: string | null;
  arguments?: string | null;
  cwd?: string | null;
}

/**
 * Classifies a call of any tool: a shell, a git or forge tool, or a file editor. Never throws.
 * `dataFiles` are the paths of the gate's database, which may lie outside the usual folder.
 */
export function classifyToolCall(call: ToolCall, dataFiles: readonly string[] = []): Classification {
  const length = (call.command?.length ?? 0) + (call.arguments?.length ?? 0);
  const surroundings = { cwd: call.cwd ?? '', dataFiles };
  return { ...classify(surroundings, length, (line) => inspectToolCall(call, line)), tool: call.tool };
}

function inspectToolCall({ tool, command, arguments: json }: ToolCall, line: Inspection): void {
  const words = nameWords(tool);
  const edits = (paths: string[]) => {
    line.step(paths.length);
    for (const path of paths) line.runs([tool, path], () => line.writesFile(path));
  };
  // Codex sends a patch in the field that otherwise holds a shell line.
  if (command && isPatchTool(words) && /^\s*\*\*\* Begin Patch/.test(command)) {
    edits(pathsInPatch(command));
    return;
  }
  const input = parseArguments(json);
  const script = command || commandIn(input);
  edits(editedPaths(words, input));
  inspectGateTool(words, script || json || '', line);
  if (script && takesGitArguments(words)) {
    inspectLine(/^\s*'?git\b/.test(script) ? script : `git ${script}`, line);
    return;
  }
  inspectGitTool(tool, words, input, line);
  if (command || (script && isShellTool(words))) {
    // An array of arguments was quoted as a bash line, whatever the tool.
    const isPowerShell = /power_?shell|pwsh/i.test(tool) && (command || !Array.isArray(input.command));
    inspectLine(script, line, isPowerShell ? 'powershell' : undefined);
  }
}
