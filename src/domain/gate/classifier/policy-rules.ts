import type { Classification, Invocation } from './classification.ts';
import { matchesGlob } from './own-data.ts';
import { Vocabulary, verbsIn } from './spellings.ts';
import { nameWords } from './tool-input.ts';
import { mayBeAnything, programName, UNKNOWN, UNKNOWN_OPERAND } from './words.ts';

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
function commandOf(rule: string): { program: string; words: string[]; isScript: boolean } {
  const [first = '', ...words] = wordsOf(rule);
  const program = programName(first);
  const [script = '', ...rest] = words;
  return RUNS_SCRIPTS.test(program) && SCRIPT_FILE.test(script)
    ? { program: programName(script), words: rest, isScript: true }
    : { program, words, isScript: SCRIPT_FILE.test(first) };
}

type Match = 'certain' | 'possible' | undefined;

type Rule = ReturnType<typeof commandOf> & { rule: string };

/** Prepares one program's rules, since a line may run it thousands of times. */
function matcher(program: string, verbs: readonly string[], rules: readonly Rule[]) {
  const vocabulary = new Vocabulary(program, verbs);
  const prepared = rules.map(({ rule, words }) => ({
    rule,
    words,
    wanted: words.map((word) => ({
      forms: vocabulary.formsOf(vocabulary.usual(word)),
      parts: vocabulary.partsOf(word).map((part) => ({ part, forms: vocabulary.formsOf(part) })),
    })),
  }));

  return (args: readonly string[]) => {
    const said = new Set(args.flatMap((arg) => vocabulary.meaningsOf(arg)));
    const initials = new Set(
      [...said].filter((word) => word.startsWith('--')).map((word) => word.slice(1, 3)),
    );
    const operands = args.filter((arg) => !arg.startsWith('-'));
    const isSaid = ({ forms }: { forms: string[] }) => forms.some((form) => said.has(form));
    // `-f` and `--force` are the same option in most programs.
    const mayBeSaid = (word: string) =>
      word.startsWith('--') ? said.has(word.slice(1, 3)) : initials.has(word);

    function match({ words, wanted }: (typeof prepared)[number]): Match {
      const missing: string[] = [];
      for (const word of wanted) {
        if (!isSaid(word)) for (const part of word.parts) if (!isSaid(part)) missing.push(part.part);
      }
      if (missing.length === 0) return 'certain';
      if (missing.every(mayBeSaid)) return 'possible';
      // A verb that is chosen at run time may be the rule's. One that follows another verb is not.
      const verb = operands.find((operand) => !words.includes(operand));
      const mayBeVerb = verb !== undefined && (mayBeAnything(verb) || verb === UNKNOWN_OPERAND);
      return mayBeVerb && missing.some((word) => !word.startsWith('-')) ? 'possible' : undefined;
    }
    return prepared.map((each) => ({ rule: each.rule, match: match(each) }));
  };
}

/** An unlisted program may run any of its arguments, and a glob or a variable may name a rule's script. */
function programsIn({ program, args, unlisted }: Invocation, scripts: readonly string[]) {
  if (unlisted) return new Set(args.map(programName));
  const glob = program.replaceAll(UNKNOWN_OPERAND, '*').replaceAll(UNKNOWN, '*');
  return new Set([program, ...scripts.filter((script) => matchesGlob(glob, script))]);
}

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
  const ruled = new Set(parsed.map(({ program }) => program));
  const scripts = parsed.flatMap(({ program, isScript }) => (isScript ? program : []));
  const matchers = new Map<string, ReturnType<typeof matcher>>();
  let possible: string | undefined;
  for (const command of commands) {
    for (const program of programsIn(command, scripts)) {
      if (!ruled.has(program)) continue;
      const verbs = verbsIn(program, command.args);
      const key = [program, ...verbs].join(' ');
      const matches =
        matchers.get(key) ??
        matcher(
          program,
          verbs,
          parsed.filter((rule) => rule.program === program),
        );
      matchers.set(key, matches);
      for (const { rule, match } of matches(command.args)) {
        if (match === 'certain' && !command.unlisted && program === command.program)
          return { rule, certain: true };
        if (match) possible ??= rule;
      }
    }
  }
  return possible === undefined ? null : { rule: possible, certain: false };
}
