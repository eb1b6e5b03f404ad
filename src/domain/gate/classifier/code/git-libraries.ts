import type { Inspection } from '../inspection.ts';
import { wordList } from '../word-list.ts';
import { argumentsOf } from './call-arguments.ts';
import { isSymbol, type Token } from './tokenize.ts';

const LIBRARIES = wordList('git pygit2 dulwich simple-git isomorphic-git nodegit rugged');
const WRITING_METHODS = wordList(`commit create_commit push pull fetch add checkout reset merge rebase stash
  clone clone_from init create_head delete_head create_tag addTag clean cherry_pick revert restore switch rm mv
  tag execute raw clone_repository init_repository create_branch`);

/** Types are not followed: once a git library is imported, any method of such a name counts. */
export function inspectGitLibraries(tokens: Token[], line: Inspection): void {
  const importsLibrary = tokens.some((_, index) => isLibraryImport(tokens, index));
  tokens.forEach(({ text }, index) => {
    if (!isSymbol(tokens[index - 1], '.')) return;
    const next = tokens[index + 1];
    if (importsLibrary && WRITING_METHODS.has(text) && isSymbol(next, '(')) line.writesGit(`${text}()`);
    // Python's `sh` package: sh.git.push() or sh.git('push').
    if (text === 'git' && tokens[index - 2]?.text === 'sh') {
      line.runs([
        'git',
        ...(isSymbol(next, '.') ? [tokens[index + 2]?.text ?? ''] : argumentsOf(tokens, index)),
      ]);
    }
  });
}

function isLibraryImport(tokens: Token[], index: number): boolean {
  if (!LIBRARIES.has(tokens[index]?.text ?? '')) return false;
  const keyword = tokens[index - (isSymbol(tokens[index - 1], '(') ? 2 : 1)];
  return keyword?.type === 'name' && /^(?:import|from|require)$/.test(keyword.text);
}
