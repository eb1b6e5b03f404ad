import { type Classification, classifyCommand } from './classify-command.ts';

export function classifyToolCall(call: {
  tool: string;
  command?: string | null;
  arguments?: string | null;
  cwd?: string | null;
}): Classification {
  if (call.command) return classifyCommand(call.command);
  const subcommand = /(?:^|_)git_?([a-z]+)$/.exec(call.tool.toLowerCase())?.[1];
  return subcommand
    ? classifyCommand(`git ${subcommand}`)
    : { class: 'NOT_GIT', reason: 'It is no git tool.' };
}
