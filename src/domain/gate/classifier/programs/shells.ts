import { quoted } from '../classification.ts';
import { inspectVariable } from '../git/settings.ts';
import type { Dialect, Inspection, Rule } from '../inspection.ts';
import { optionParser, parseFlags, splitAtEquals } from '../options.ts';
import { ENVIRONMENT_SETUP } from '../presumed.ts';
import { isKnown, mayBeAnything, programName, UNKNOWN } from '../words.ts';
import { forgetsVariables } from './filters.ts';

const STANDARD_INPUT = /^(?:-|\/dev\/stdin|\/dev\/fd\/0)$/;
const parseShell = optionParser({ valued: '-o -O --rcfile --init-file --command', stopsAtOperand: true });

/** Inspects the code that a shell or an interpreter takes from a file, or else from its input. */
export function inspectSource(
  [file, ...args]: readonly string[],
  line: Inspection,
  program: string,
  inspectCode: (code: string) => void,
): void {
  const { input } = line;
  const readsInput = file === undefined || STANDARD_INPUT.test(file);
  // A policy's rule for a script holds whatever runs it.
  const script = readsInput ? input?.file : file;
  if (script) line.commands.push({ program: programName(script), args });
  if (readsInput) {
    if (input?.inline) line.withInput(undefined, () => inspectCode(input.text));
    else if (input) line.hides(`${quoted(program)} runs whatever arrives on its input.`);
  } else if (file.startsWith('/dev/fd/')) {
    if (!file.endsWith(ENVIRONMENT_SETUP))
      line.hides(`${quoted(program)} runs the output of another command.`);
  } else {
    const code = line.recallFile(file);
    if (code !== undefined) line.guesses(() => inspectCode(code));
  }
}

/** A shell that is given no command, as `ssh host` and `sudo -s` start one. */
export function inspectShellInput(
  line: Inspection,
  program: string,
  script: readonly string[] = [],
  dialect: Dialect = 'bash',
): void {
  const [file] = script;
  if (file !== undefined && mayBeAnything(file) && !file.includes('/')) {
    line.hides(`What ${quoted(program)} runs is known only at run time.`);
  }
  inspectSource(script, line, program, (code) => line.runsScript(code, dialect));
}

const posixShell: Rule = (args, line, program) => {
  // `+o name` takes a value as `-o name` does, but `+n` must not pass for "run nothing".
  const parsed = parseShell(
    args.map((arg) => (/^\+[a-zA-Z]+$/.test(arg) ? `-${arg.slice(1).replace('n', 'e')}` : arg)),
  );
  const [first, ...parameters] = parsed.operands;
  if (parsed.has('-n', '--version', '--help')) return;
  if (!parsed.has('-c', '--command'))
    return inspectShellInput(line, program, parsed.has('-s') ? ['-', ...parsed.operands] : parsed.operands);
  for (const [position, value] of parameters.entries()) line.variables.assignOneOf(`${position}`, [value]);
  line.runsScript(parsed.values('--command')[0] ?? first ?? UNKNOWN);
};

// `cmd` has no parser here. Its simple commands read the same in bash; the rest is OPAQUE.
const commandPrompt: Rule = (args, line, program) => {
  const start = args.findIndex((arg) => /^\/{1,2}[ck]$/i.test(arg));
  if (start < 0) return inspectShellInput(line, program);
  const script = args.slice(start + 1).join(' ');
  line.runsScript(script.replace(/%\w+%/g, UNKNOWN).replaceAll('\\', '/').replaceAll('^', ''));
};

const POWERSHELL_VALUED = /^-(?:ex\w*|ep|w|wd|wi\w*|wo\w*|inp\w*|o|ou\w*)$/;

const powerShell: Rule = (args, line, program) => {
  for (let index = 0; index < args.length; index++) {
    const arg = args[index]?.toLowerCase() ?? '';
    if (/^-(?:e|ec|en\w*)$/.test(arg)) return line.hides('An encoded PowerShell command cannot be read.');
    if (/^-f(?:i|il|ile)?$/.test(arg))
      return inspectShellInput(line, program, args.slice(index + 1), 'powershell');
    if (POWERSHELL_VALUED.test(arg)) index++;
    if (/^-|^\/[a-z]+$/.test(arg)) continue;
    const script = /^-(?:cwa|commandwithargs)$/i.test(args[index - 1] ?? '')
      ? [args[index]]
      : args.slice(index);
    return line.runsScript(script.join(' '), 'powershell');
  }
  inspectShellInput(line, program, [], 'powershell');
};

export const SHELLS: Record<string, Rule> = {
  'sh bash zsh dash ash ksh mksh fish csh tcsh nu': posixShell,
  cmd: commandPrompt,
  'powershell pwsh': powerShell,
};

function assignmentsAmong(args: readonly string[]): (readonly [name: string, value: string])[] {
  return args
    .map(splitAtEquals)
    .flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const]));
}

/** Shell built-ins that run text, now or later. */
export const BUILTINS: Record<string, Rule> = {
  'eval iex invoke-expression': (args, line, program) => {
    const source = (args[0] === '--' ? args.slice(1) : args).join(' ');
    if (source === ENVIRONMENT_SETUP) return line.variables.forgetAll();
    if (!isKnown(source) || (source === '' && line.input)) {
      line.hides('It evaluates text that is known only at run time.');
    }
    line.runsScript(source, program === 'eval' ? 'bash' : 'powershell');
  },
  trap: (args, line) => {
    const [action, signal] = parseFlags(args).operands;
    if (action !== undefined && signal !== undefined)
      line.variables.inDeferredCode(() => line.runsScript(action));
  },
  alias: (args, line) => {
    for (const [name, value] of assignmentsAmong(args)) line.aliases.set(name, value);
  },
  'export declare typeset local readonly': (args, line, program) => {
    for (const [name, value] of assignmentsAmong(args)) inspectVariable(name, value, line);
    const names = args.map((arg) => arg.split(/[=+[]/, 1).join());
    // A name reference lets one variable assign another.
    if (names.some((name) => !isKnown(name) || name === 'IFS' || /^-\w*n/.test(name)))
      line.variables.stopFollowingAll();
    if (program !== 'export') for (const name of names) line.variables.stopFollowing(name);
    else for (const [name] of assignmentsAmong(args)) line.variables.forget(name.split(/[+[]/, 1).join());
  },
  'unset let getopts mapfile readarray wait': forgetsVariables,
  fc: (args, line) => {
    if (!parseFlags(args).has('-l')) line.hides("It runs a command from the shell's history.");
  },
};
