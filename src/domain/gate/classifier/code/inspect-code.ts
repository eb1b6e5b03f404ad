import type { Inspection } from '../inspection.ts';
import { mayBeAnything, UNKNOWN_OPERAND } from '../unknown.ts';
import { argumentsOf } from './call-arguments.ts';
import { inspectFileWrite } from './file-writes.ts';
import { inspectGitLibraries } from './git-libraries.ts';
import type { Language } from './languages.ts';
import { inspectProcesses } from './processes.ts';
import { isSymbol, tokenize } from './tokenize.ts';

/** Looks in an interpreter's inline code for processes that it starts and git files that it writes. */
export function inspectCode(code: string, language: Language, line: Inspection): void {
  const start = code.trimStart();
  if (mayBeAnything(start) || start.startsWith(UNKNOWN_OPERAND)) {
    line.hides('The code that it runs is known only at run time.');
  }
  line.nested(code.length, () => {
    const tokens = tokenize(code, language);
    inspectProcesses(code, tokens, language, line);
    inspectGitLibraries(tokens, line);
    tokens.forEach(({ type, text }, index) => {
      const next = tokens[index + 1];
      if (type !== 'name' || !(isSymbol(next, '(') || next?.type === 'string')) return;
      if (language.evaluators.has(text) && !isSymbol(tokens[index - 1], '.')) {
        inspectCode(argumentsOf(tokens, index)[0] ?? '', language, line);
      }
      inspectFileWrite(tokens, index, line);
    });
  });
}
