import { inspectCode } from '../code/inspect-code.ts';
import { AWK, JAVASCRIPT, type Language, PYTHON, SHELL_LIKE } from '../code/tokenize.ts';
import type { Rule } from '../inspection.ts';
import { optionParser } from '../options.ts';
import { isKnown } from '../words.ts';
import { inspectPossibleCli } from './self-approval.ts';
import { inspectSource } from './shells.ts';
import { inspectCarriedCommands } from './unlisted.ts';

interface Interpreter {
  language: Language;
  /** Options whose value is code. */
  code: string[];
  valued: string;
  attached?: string;
}

function interpreter({ language, code, valued, attached = '' }: Interpreter): Rule {
  const parse = optionParser({ valued: `${valued} ${code.join(' ')}`, attached, stopsAtOperand: true });
  return (args, line, program) => {
    const parsed = parse(args);
    const inspect = (source: string) => inspectCode(source, language, line);
    if (parsed.has('-i') && language === SHELL_LIKE)
      for (const file of parsed.operands) line.writesFile(file);
    if (parsed.has(...code)) inspect(parsed.values(...code).join('\n'));
    else if (!parsed.has('--version', '-V', '--check')) {
      // Code that is piped in from `echo` or a here-document is as visible as inline code.
      const input = line.input && { ...line.input, inline: line.input.inline || isKnown(line.input.text) };
      line.withInput(input, () => inspectSource(parsed.operands, line, program, inspect));
    }
    for (const operand of parsed.operands) line.opensFile(operand);
    // A script that is handed a command probably runs it.
    inspectCarriedCommands(parsed.operands, line);
    if (language === JAVASCRIPT) inspectPossibleCli(parsed.operands, line);
  };
}

const python = interpreter({ language: PYTHON, code: ['-c'], valued: '-W -X' });
const node = interpreter({
  language: JAVASCRIPT,
  code: ['-e', '-p', '--eval', '--print'],
  valued: '-r --require --import --loader --input-type --env-file',
});
const parseAwk = optionParser({ valued: '-F -v -f -i', stopsAtOperand: true });

export const INTERPRETERS: Record<string, Rule> = {
  'python pypy py': (args, line, program) => {
    const module = args.findIndex((arg) => !/^-[a-ln-zA-Z\d]+$/.test(arg));
    if (args[module] !== '-m') return python(args, line, program);
    const [name = '', ...rest] = args.slice(module + 1);
    line.guesses(() => line.runs([name.replaceAll('_', '-'), ...rest]));
  },
  'node nodejs tsx ts-node zx': (args, line, program) => {
    const unbundled = args.map((arg) => (arg === '-pe' ? '-p' : arg));
    node(unbundled, line, program);
  },
  deno: (args, line, program) => {
    const [verb, ...rest] = args;
    if (verb === 'eval') node(['-e', rest.find((arg) => !arg.startsWith('-')) ?? ''], line, program);
    else if (verb === 'run') node(rest, line, program);
  },
  'perl ruby': interpreter({
    language: SHELL_LIKE,
    code: ['-e', '-E'],
    valued: '-I -r',
    attached: '-i -M -m -F',
  }),
  php: interpreter({ language: SHELL_LIKE, code: ['-r'], valued: '-d -c' }),
  'lua rscript julia osascript elixir groovy': interpreter({
    language: SHELL_LIKE,
    code: ['-e'],
    valued: '-l',
  }),
  'awk gawk mawk': (args, line) => {
    const parsed = parseAwk(args);
    const [source = '', ...files] = parsed.operands;
    if (!parsed.has('-f')) inspectCode(source, AWK, line);
    if (parsed.has('-i')) for (const file of files) line.writesFile(file);
  },
};
