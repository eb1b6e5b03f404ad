import type { Rule } from '../inspection.ts';
import { optionParser } from '../options.ts';
import { joinPath } from '../paths.ts';
import { isKnown, mayBeAnything, UNKNOWN } from '../words.ts';

const parseSort = optionParser({
  valued: '-o -k -t -S -T --output --key --compress-program',
  abbreviates: true,
});
const parseUniq = optionParser({ valued: '-f -s -w' });

/** Where `cd -` and `popd` lead. */
const RETURNED = `/${UNKNOWN}`;

/** A built-in that assigns the variables named in its arguments, also as `-vNAME` or `NAME[1]`. */
export const forgetsVariables: Rule = (args, line) => {
  if (!args.every(isKnown)) line.variables.forgetAll();
  for (const arg of args) {
    for (const [name] of arg.replace(/^-[a-z]*?[apv]/, '').matchAll(/\w+/g)) {
      line.step();
      line.variables.forget(name);
    }
  }
};

/** Programs that may stand beside read-only git in a GIT_READ: they write no file and start nothing. */
export const FILTERS: Record<string, Rule> = {
  'cat head tail wc grep egrep fgrep cut tr nl tac column echo pwd true false : test [ exit break continue':
    () => {},
  printf: (args, line) => {
    if (!args[0]?.startsWith('-v')) return;
    line.doesMore();
    forgetsVariables(args.slice(0, 2), line, 'printf');
  },
  sort: (args, line) => {
    const parsed = parseSort(args);
    for (const file of parsed.values('-o', '--output')) line.writesFile(file);
    if (parsed.has('--compress-program') || parsed.operands.some(mayBeAnything)) line.doesMore();
  },
  uniq: (args, line) => {
    const [, output] = parseUniq(args).operands;
    if (output !== undefined) line.writesFile(output);
  },
  read: (args, line) => {
    for (const name of args) line.variables.assignOneOf(name, [line.input?.text ?? UNKNOWN]);
    forgetsVariables(args, line, 'read');
  },
  'cd pushd': (args, line) => {
    const target = args.findLast((arg) => !arg.startsWith('-')) ?? (args.includes('-') ? RETURNED : '~');
    line.directory = joinPath(line.directory, target);
  },
  popd: (_args, line) => {
    line.directory = RETURNED;
  },
};

/** Programs whose arguments are never a command, so that `man git push` is no push. */
export const TAKES_ONLY_DATA = `man tldr info help apropos whatis which whereis type hash where ls stat file du
  tree diff less more bat rg ag ack jq pgrep pkill ps history apt apt-get apt-cache dpkg apk yum dnf zypper
  pacman brew port choco winget scoop pip pip3 write-host write-output say cowsay figlet logger notify-send`;
