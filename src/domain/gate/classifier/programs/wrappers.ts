import { inspectVariable } from '../git/settings.ts';
import type { Inspection, Rule } from '../inspection.ts';
import { optionParser, splitAtEquals } from '../options.ts';
import { isAboveUsualData } from '../own-data.ts';
import { standInFor } from '../variables.ts';
import { UNKNOWN, wordList } from '../words.ts';
import { inspectShellInput } from './shells.ts';

/** How a program that runs another takes its arguments. Lists are separated by white space. */
interface Wrapper {
  /** Its own options that take a value. */
  valued?: string;
  /** Options whose value is a shell line. */
  scripts?: string;
  /** Options with which it runs nothing. */
  inert?: string;
  /** How many operands stand before the command, such as a host or a duration. */
  operands?: number;
  /** It joins the command's words and gives them to a shell. */
  joins?: boolean;
  /** With no command it starts a shell. */
  opensShell?: boolean;
}

export function wrapper({
  valued = '',
  scripts = '',
  inert,
  operands = 0,
  joins,
  opensShell,
}: Wrapper): Rule {
  const parse = optionParser({ valued: `${valued} ${scripts}`, stopsAtOperand: true });
  const scriptOptions = [...wordList(scripts)];
  const inertOptions = [...wordList(inert)];
  return (args, line, program) => {
    let command = args;
    let hasScript = false;
    // Options may follow each leading operand too, as in `flock file -c …`.
    for (let skipped = 0; skipped <= operands; skipped++) {
      const parsed = parse(skipped === 0 ? command : command.slice(1));
      if (parsed.has(...inertOptions)) return;
      for (const script of parsed.values(...scriptOptions)) line.runsScript(script);
      hasScript ||= parsed.has(...scriptOptions);
      command = parsed.operands;
    }
    if (!joins) command = afterAssignments(command, line);
    if (command.length === 0) {
      if (opensShell && !hasScript) inspectShellInput(line, program);
    } else if (joins) {
      line.runsScript(command.join(' '));
    } else {
      line.runs(command);
    }
  };
}

const afterAssignments = (command: readonly string[], line: Inspection) => {
  for (const [index, word] of command.entries()) {
    const [name, value] = splitAtEquals(word);
    if (value !== undefined) inspectVariable(name, value, line);
    else if (word !== '-') return command.slice(index);
  }
  return [];
};

/** For a program that may take a shell line in any of its arguments. */
export const takesScripts: Rule = (args, line) => {
  for (const arg of args) line.guesses(() => line.runsScript(arg.replace(/^--[\w-]+=/, '')));
};

const parseXargs = optionParser({
  valued: '-a -d -E -I -J -L -n -P -R -s -S --arg-file --delimiter --max-args --max-procs --max-chars',
  attached: '-e -i -l',
  flags: '--replace',
  abbreviates: true,
  stopsAtOperand: true,
});

const xargs: Rule = (args, line) => {
  const parsed = parseXargs(args);
  if (parsed.operands.length === 0) return;
  const text = line.input?.text ?? UNKNOWN;
  const words = text.trim().split(/\s+/);
  const item = standInFor(words.some(isAboveUsualData) ? words : [text]);
  const replacing = ['-I', '-i', '-J', '--replace'];
  const marker = parsed.values(...replacing)[0] || '{}';
  const command = parsed.has(...replacing)
    ? parsed.operands.map((word) => word.replaceAll(marker, item))
    : [...parsed.operands, item, item];
  line.withInput(undefined, () => line.runs(command));
};

const parseParallel = optionParser({
  valued:
    '-j -P -n -N -L -S -a -d -C -I --jobs --halt --joblog --results --delay --timeout --colsep --retries',
  stopsAtOperand: true,
});

const parallel: Rule = (args, line, program) => {
  const { operands } = parseParallel(args);
  const sources = operands.findIndex((word) => word.startsWith(':::'));
  const template = (sources < 0 ? operands : operands.slice(0, sources)).join(' ');
  if (template) {
    const filled = template.replace(/\{[\d./#%]{0,4}\}/g, UNKNOWN);
    line.runsScript(filled === template ? `${template} ${UNKNOWN}` : filled);
  } else if (operands[0] === ':::') {
    for (const script of operands.slice(1)) line.runsScript(script);
  } else if (operands.length > 0) {
    line.runsScript(UNKNOWN);
  } else {
    inspectShellInput(line, program);
  }
};

const parseSu = optionParser({ valued: '-c -s -g -G -u --command --shell --user' });
const runAsUser = wrapper({ valued: '-u -g -G --user' });

const sshCommand = wrapper({
  valued: '-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w',
  operands: 1,
  joins: true,
  opensShell: true,
});

const ssh: Rule = (args, line, program) => {
  for (const arg of args) {
    const option = /^(?:-o)?(?:Proxy|Local|Remote)Command[= ]/i.exec(arg);
    if (option) line.guesses(() => line.runsScript(arg.slice(option[0].length)));
  }
  sshCommand(args, line, program);
};

const env = wrapper({ valued: '-u -C -P -a --unset --chdir --argv0' });

/** Programs whose job is to run the command in their arguments. */
export const WRAPPERS: Record<string, Rule> = {
  [`nohup setsid builtin noglob nocorrect unbuffer chronic busybox winpty torsocks fakeroot eatmydata
    dbus-run-session cross-env call start`]: wrapper({}),
  'source .': (args, line, program) => {
    inspectShellInput(line, program, args);
    line.variables.forgetAll();
  },
  command: wrapper({ inert: '-v -V' }),
  exec: wrapper({ valued: '-a' }),
  env: (args, line, program) => {
    const split = args.findIndex((arg) => /^(?:-[iv]*S|--split-string)/.test(arg));
    if (split < 0) return env(args, line, program);
    line.runsScript(
      `env ${args
        .slice(split)
        .join(' ')
        .replace(/^(?:-[iv]*S|--split-string=?)/, '')}`,
    );
    line.guesses(() => env(args, line, program));
  },
  'sudo doas pkexec run0': wrapper({
    valued: '-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir --role --type',
    inert: '-l -v',
    opensShell: true,
  }),
  'su runuser': (args, line, program) => {
    const parsed = parseSu(args);
    for (const script of parsed.values('-c', '--command')) line.runsScript(script);
    if (parsed.has('-u', '--user')) runAsUser(args, line, program);
    else if (!parsed.has('-c', '--command')) inspectShellInput(line, program);
  },
  sg: wrapper({ scripts: '-c', operands: 1, joins: true, opensShell: true }),
  'gosu su-exec chroot taskset chrt faketime': wrapper({ operands: 1, opensShell: true }),
  'timeout gtimeout': wrapper({ valued: '-k -s --kill-after --signal', operands: 1 }),
  time: wrapper({ valued: '-f -o --format --output' }),
  'nice ionice': wrapper({ valued: '-n -c --adjustment --class --classdata' }),
  stdbuf: wrapper({ valued: '-i -o -e' }),
  caffeinate: wrapper({ valued: '-t -w' }),
  'strace ltrace': wrapper({ valued: '-e -o -p -s -u -E -P' }),
  'proxychains proxychains4 sshpass': wrapper({ valued: '-f -p -d -P' }),
  'ssh-agent': wrapper({ valued: '-a -t -E -P' }),
  'xvfb-run': wrapper({ valued: '-s -n -e -f' }),
  flock: wrapper({
    valued: '-w -E --wait --timeout --conflict-exit-code',
    scripts: '-c --command',
    operands: 1,
  }),
  script: wrapper({ scripts: '-c --command', operands: 1, opensShell: true }),
  watch: wrapper({ valued: '-n --interval', joins: true }),
  entr: wrapper({ joins: true }),
  ssh,
  wsl: wrapper({ valued: '-d -u --distribution --user --cd', inert: '-l --list', opensShell: true }),
  'at batch': (_args, line, program) => inspectShellInput(line, program),
  'xargs gxargs': xargs,
  parallel,
};
