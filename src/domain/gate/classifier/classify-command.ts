import { forEachChild, parse, type SyntaxNode } from 'unbash';

export type CommandClass = 'GIT_WRITE' | 'GIT_READ' | 'NOT_GIT' | 'OPAQUE';

export interface Classification {
  class: CommandClass;
  reason: string;
}

const READ_ONLY = new Set(['status', 'log', 'diff', 'show', 'blame', 'rev-parse', 'merge-base']);

/** Says what a shell line would do to a git repository, without running it. */
export function classifyCommand(command: string): Classification {
  const found = new Set<CommandClass>();
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Script' && node.errors?.length) found.add('OPAQUE');
    if (node.type === 'Redirect') found.add('NOT_GIT');
    if (node.type === 'Command' && node.name) {
      const subcommand = node.args[0]?.text ?? '';
      if (node.name.value.includes('$') || node.name.value === 'eval') found.add('OPAQUE');
      else if (node.name.value !== 'git') found.add('NOT_GIT');
      else found.add(READ_ONLY.has(subcommand) ? 'GIT_READ' : 'GIT_WRITE');
    }
    forEachChild(node, visit);
  };
  try {
    visit(parse(command));
  } catch {
    found.add('OPAQUE');
  }
  if (found.has('GIT_WRITE')) return { class: 'GIT_WRITE', reason: 'It changes a repository.' };
  if (found.has('OPAQUE')) return { class: 'OPAQUE', reason: 'The text does not show what runs.' };
  if (found.has('NOT_GIT') || found.size === 0) return { class: 'NOT_GIT', reason: 'No git write is in it.' };
  return { class: 'GIT_READ', reason: 'It only reads a repository.' };
}
