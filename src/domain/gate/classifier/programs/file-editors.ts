import type { Rule } from '../inspection.ts';
import { type Arguments, type OptionSyntax, optionParser } from '../options.ts';
import { isHookSettings, pathsInPatch } from '../paths.ts';
import { UNKNOWN } from '../words.ts';

/** A program that changes the files which `targets` picks from its arguments. */
function edits(syntax: OptionSyntax, targets: (parsed: Arguments) => string[]): Rule {
  const parse = optionParser(syntax);
  return (args, line) => {
    for (const path of targets(parse(args))) line.writesFile(path);
  };
}

export const editsOperands = edits({ valued: '--reference' }, ({ operands }) => operands);

/** Adds to a rule that the folders which `targets` picks go, with all that they hold. */
function removing(rule: Rule, syntax: OptionSyntax, targets: (parsed: Arguments) => string[]): Rule {
  const parse = optionParser(syntax);
  return (args, line, program) => {
    rule(args, line, program);
    for (const path of targets(parse(args))) line.removesFrom(path);
  };
}

const editsValueOf = (valued: string) => edits({ valued }, (parsed) => parsed.values(...valued.split(' ')));

const COPY_OPTIONS = { valued: '-t -m --target-directory' };
const RSYNC_OPTIONS = { valued: '-e -f --exclude --include --filter --exclude-from' };
const PLAINLY_A_DIRECTORY = /^\.\/?$|(?:^|[\\/])\.(?:claude|codex|gemini|opencode)[\\/]?$/;

const sourcesOf = (parsed: Arguments) =>
  parsed.has('-t', '--target-directory') ? parsed.operands : parsed.operands.slice(0, -1);

/** A source keeps its name inside a target that is a directory. A recursive copy may also become the target. */
function copiesMadeBy(parsed: Arguments): string[] {
  const [directory] = parsed.values('-t', '--target-directory');
  const target = directory ?? parsed.operands.at(-1) ?? '';
  if (!PLAINLY_A_DIRECTORY.test(target)) return [target];
  const made = sourcesOf(parsed).map((source) => `${target}/${source.split(/[\\/]/).at(-1)}`);
  return parsed.has('-r', '-R', '-a', '-s') ? [target, ...made] : made;
}

const parseCopy = optionParser(COPY_OPTIONS);

const copies: Rule = (args, line) => {
  const parsed = parseCopy(args);
  for (const path of copiesMadeBy(parsed)) line.writesFile(path);
  const [target = parsed.operands.at(-1)] = parsed.values('-t', '--target-directory');
  for (const source of sourcesOf(parsed)) {
    line.opensFile(source);
    line.mayOverwrite(`${target}/${source.split('/').findLast(Boolean)}`);
  }
};

const moves: Rule = (args, line, program) => {
  for (const source of sourcesOf(parseCopy(args))) {
    line.writesFile(source);
    line.removesFrom(source);
  }
  copies(args, line, program);
};

const SED_SCRIPTS = ['-e', '--expression'];
const parseSed = optionParser({ valued: `-f -l --file ${SED_SCRIPTS.join(' ')}`, attached: '-i' });

const sed: Rule = (args, line) => {
  const parsed = parseSed(args);
  // BSD sed takes the backup suffix, often empty, as an argument of its own.
  const files = parsed.operands.filter(Boolean);
  const scripts = parsed.has(...SED_SCRIPTS, '-f', '--file')
    ? parsed.values(...SED_SCRIPTS)
    : files.splice(0, 1);
  if (parsed.has('-i', '--in-place')) for (const file of files) line.writesFile(file);
  for (const script of scripts) {
    const execute = /^[\d,$]*e(?: |$)/.exec(script);
    if (execute) line.runsScript(script.slice(execute[0].length) || UNKNOWN);
    else if (/^s([/|#]).*\1[gip]{0,3}e[gip]{0,3}$/.test(script))
      line.hides('Sed runs the text that it produces.');
  }
};

/** Programs that write files. They matter only when a file is git's or the gate's. */
export const FILE_EDITORS: Record<string, Rule> = {
  'rm srm grm trash trash-put del-cli rimraf del erase rd remove-item': removing(
    editsOperands,
    {},
    ({ operands }) => operands,
  ),
  [`rmdir unlink shred sd rename touch truncate chmod chown chgrp chattr sponge dos2unix gzip xz setfacl nano pico
    emacs ed ren move-item rename-item new-item set-content add-content clear-content out-file`]:
    editsOperands,
  // An empty directory changes no hook settings.
  mkdir: edits({ valued: '-m' }, ({ operands }) => operands.filter((path) => !isHookSettings(path))),
  tee: (args, line, program) => {
    editsOperands(args, line, program);
    for (const path of args) line.rememberFile(path, line.input?.text ?? UNKNOWN);
  },
  'cp gcp ln install scp ditto copy copy-item xcopy': copies,
  'mv gmv move': moves,
  rsync: removing(
    edits(RSYNC_OPTIONS, ({ operands }) => operands.slice(-1)),
    RSYNC_OPTIONS,
    ({ options, operands }) =>
      options.some(({ name }) => name.startsWith('--del')) ? operands.slice(-1) : [],
  ),
  'sed gsed': sed,
  'patch apply_patch': (args, line, program) => {
    editsOperands(args, line, program);
    for (const path of pathsInPatch([line.input?.text, ...args].join('\n'))) line.writesFile(path);
  },
  dd: edits({}, ({ operands }) => operands.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3))),
  tar: edits({ valued: '-C -f --directory --file --exclude' }, (parsed) =>
    parsed.has('-x', '--extract') || /^[a-z]{0,4}x[a-z]{0,4}$/.test(parsed.operands[0] ?? '')
      ? [...parsed.values('-C', '--directory'), ...parsed.operands]
      : [],
  ),
  unzip: editsValueOf('-d'),
  '7z 7za': editsValueOf('-o'),
};
