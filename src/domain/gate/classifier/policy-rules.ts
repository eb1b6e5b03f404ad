import type { Classification, Invocation } from './classification.ts';
import { Vocabulary } from './spellings.ts';
import { nameWords } from './tool-input.ts';
import { mayBeAnything, programName, UNKNOWN_OPERAND } from './words.ts';

/** The `ask` and `deny` rules of a policy: a tool's name, or a program and words that must all be among its arguments. */

const SHELL = /^(?:(?:ba|z|da|k)?sh|powershell|pwsh|cmd)$/;
const RUNS_SCRIPTS = /^(?:(?:ba|z|da|k)?sh|powershell|pwsh|source|python|node|tsx|bun|ruby|perl|php)$/;
const SCRIPT_FILE = /^[^-].*(?:\/|\.\w+$)/;
const WHOLE_SERVER = /(?<=^mcp__.+)__\*$/;

const wordsOf = (rule: string) => rule.trim().replace(WHOLE_SERVER, '').split(/\s+/);

/** Why a rule could never match as its author meant it to, or null if it is fine. */
export function ruleProblem(rule: string): string | null {
  const words = wordsOf(rule);
  const [program = ''] = words;
  if (programName(program) === '' || program.startsWith('-')) {
    return 'A rule is the name of a tool, or starts with that of a program, as in "npm publish".';
  }
  if (/[|&;<>()'"`$*]|\p{C}/u.test(words.join(' '))) {
    return 'A rule is plain words, with no quotes, wildcards or shell operators.';
  }
  return program.startsWith('mcp__') && words.length > 1 ? 'A rule for a tool is its name alone.' : null;
}

const plainName = (name: string) => nameWords(name).join(' ').replace(/^mcp /, '');

/** Harnesses put a server's name before its tools, as `mcp__mail__send`, `mcp_mail_send` or `mail_send`. */
function namesTool(rule: string, tool: string): boolean {
  // Some harnesses call their shell tool `bash`, but such a rule means the program.
  if (SHELL.test(rule) || rule.includes('/')) return false;
  const [wanted, whole] = [plainName(rule), plainName(tool)];
  if (wanted === '') return rule === tool;
  if (wanted.replaceAll(' ', '') === whole.replaceAll(' ', '')) return true;
  const segments = tool.split(/__|[./:]/).map(plainName);
  const isServer = /^mcp__(?!.*__)/.test(rule);
  if (tool.startsWith('mcp__') && isServer) return segments[1] === wanted;
  if (isServer) return whole.startsWith(`${wanted} `);
  if (segments.length > 1) return segments.at(-1) === wanted;
  // With no mark where the server's name ends, a single word could be the end of any name: `todo_write`.
  return (
    tool.includes('_') && whole.endsWith(` ${wanted}`) && (wanted.includes(' ') || tool.startsWith('mcp_'))
  );
}

/** `bash deploy.sh` is about the script, whatever runs it. */
function commandOf(rule: string): { program: string; words: string[] } {
  const [first = '', ...words] = wordsOf(rule);
  const program = programName(first);
  const [script = '', ...rest] = words;
  return RUNS_SCRIPTS.test(program) && SCRIPT_FILE.test(script)
    ? { program: programName(script), words: rest }
    : { program, words };
}

type Match = 'certain' | 'possible' | undefined;

/** `-f` and `--force` are the same option in most programs. */
const mayBeSame = (a: string, b: string) =>
  (/^-\w$/.test(a) && b.startsWith(`-${a}`)) || (/^-\w$/.test(b) && a.startsWith(`-${b}`));

function matcher(program: string, args: readonly string[]): (words: readonly string[]) => Match {
  const vocabulary = new Vocabulary(program, args);
  const said = new Set(args.flatMap((arg) => vocabulary.meaningsOf(arg)));
  const options = [...said].filter((word) => word.startsWith('-'));
  const isSaid = (word: string) =>
    said.has(word) || options.some((option) => vocabulary.abbreviates(option, word));

  return (words) => {
    const missing = words
      .filter((word) => !isSaid(vocabulary.usual(word)))
      .flatMap((word) => vocabulary.partsOf(word))
      .filter((part) => !isSaid(part));
    if (missing.length === 0) return 'certain';
    const unexplained = missing.filter((word) => !options.some((option) => mayBeSame(option, word)));
    if (unexplained.length === 0) return 'possible';
    // A verb that is chosen at run time may be the rule's. One that follows another verb is not.
    const verb = args.find((arg) => !arg.startsWith('-') && !words.includes(arg));
    const mayBeVerb = verb !== undefined && (mayBeAnything(verb) || verb === UNKNOWN_OPERAND);
    return mayBeVerb && missing.some((word) => !word.startsWith('-')) ? 'possible' : undefined;
  };
}

/** An unlisted program may run any of its arguments. */
const programsIn = ({ program, args, unlisted }: Invocation) =>
  new Set(unlisted ? args.map(programName) : [program]);

/** A rule that the call matches. A match is not `certain` if it depends on what happens at run time. */
export function matchRules(
  rules: readonly string[],
  { commands, tool }: Classification,
): { rule: string; certain: boolean } | null {
  if (rules.length === 0) return null;
  const forTool = rules.find((rule) => {
    const [name = '', ...words] = wordsOf(rule);
    return tool !== undefined && words.length === 0 && namesTool(name, tool);
  });
  if (forTool !== undefined) return { rule: forTool, certain: true };

  const parsed = rules.map((rule) => ({ rule, ...commandOf(rule) }));
  let possible: string | undefined;
  for (const command of commands) {
    const programs = programsIn(command);
    const matchers = new Map<string, ReturnType<typeof matcher>>();
    for (const { rule, program, words } of parsed) {
      if (!programs.has(program)) continue;
      const matches = matchers.get(program) ?? matcher(program, command.args);
      matchers.set(program, matches);
      const match = matches(words);
      if (match === 'certain' && !command.unlisted) return { rule, certain: true };
      if (match) possible ??= rule;
    }
  }
  return possible === undefined ? null : { rule: possible, certain: false };
}
