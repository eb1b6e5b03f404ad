import type { Classification, Invocation } from './classification.ts';
import { mayBeAnything, programName, UNKNOWN_OPERAND } from './words.ts';

/** The `ask` and `deny` rules of a policy: a program, and words that must all be among its arguments. */

const SHORT_OPTIONS = /^-[a-zA-Z\d]{1,32}$/;
const CMDLET = /^[a-z]+-[a-z]+$/;

const wordsOf = (rule: string) => rule.trim().split(/\s+/);

/** Why a rule could never match as its author meant it to, or null if it is fine. */
export function ruleProblem(rule: string): string | null {
  const [program = ''] = wordsOf(rule);
  if (programName(program) === '' || program.startsWith('-')) {
    return 'A rule starts with the name of a program, as in "npm publish".';
  }
  if (/[|&;<>()'"`$*]|[^\P{C}\s]/u.test(rule)) {
    return 'A rule is a program and plain words, with no quotes, wildcards or shell operators.';
  }
  return null;
}

/** The arguments, and what they also stand for: `-rf` is `-r` and `-f`, and `--tag=next` is `--tag` and `next`. */
function spellingsOf(args: readonly string[]): Set<string> {
  return new Set(
    args.flatMap((arg) => {
      if (SHORT_OPTIONS.test(arg)) return [arg, ...lettersOf(arg)];
      return arg.startsWith('-') ? [arg, ...arg.split('=', 2)] : [arg];
    }),
  );
}

const lettersOf = (bundle: string) => [...bundle.slice(1)].map((letter) => `-${letter}`);

function isAmong(word: string, spellings: ReadonlySet<string>): boolean {
  if (spellings.has(word)) return true;
  const parts = SHORT_OPTIONS.test(word)
    ? lettersOf(word)
    : word.startsWith('-')
      ? word.split('=', 2)
      : [word];
  return parts.every((part) => spellings.has(part));
}

function matcher({ program, args, unlisted }: Invocation) {
  // PowerShell's cmdlets take their parameters in any case.
  const fold = (word: string) => (CMDLET.test(program) ? word.toLowerCase() : word);
  const spellings = spellingsOf(args.map(fold));
  const carried = new Set(unlisted ? args.map(programName) : []);
  const operands = args.filter((arg) => !arg.startsWith('-'));

  return (ruleProgram: string, words: string[]): 'certain' | 'possible' | undefined => {
    if (program !== ruleProgram && !carried.has(ruleProgram)) return undefined;
    const missing = words.filter((word) => !isAmong(fold(word), spellings));
    if (missing.length === 0) return program === ruleProgram ? 'certain' : 'possible';
    // A verb that is chosen at run time may be the rule's. One that follows another verb is not.
    const verb = operands.find((operand) => !words.includes(operand));
    const mayBeVerb = verb !== undefined && (mayBeAnything(verb) || verb === UNKNOWN_OPERAND);
    return mayBeVerb && missing.some((word) => !word.startsWith('-')) ? 'possible' : undefined;
  };
}

/** A rule that the call matches. A match is not `certain` if it depends on what happens at run time. */
export function matchRules(
  rules: readonly string[],
  { commands }: Classification,
): { rule: string; certain: boolean } | null {
  const parsed = rules.map((rule) => {
    const [program = '', ...words] = wordsOf(rule);
    return { rule, program: programName(program), words };
  });
  const programs = new Set(parsed.map(({ program }) => program));
  let possible: string | undefined;
  for (const command of commands) {
    if (!programs.has(command.program) && !(command.unlisted && programs.size > 0)) continue;
    const matches = matcher(command);
    for (const { rule, program, words } of parsed) {
      const match = matches(program, words);
      if (match === 'certain') return { rule, certain: true };
      if (match) possible ??= rule;
    }
  }
  return possible === undefined ? null : { rule: possible, certain: false };
}
