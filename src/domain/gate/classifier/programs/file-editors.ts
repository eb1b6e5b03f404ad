import type { Rule } from '../inspection.ts';
import { type Arguments, type OptionSyntax, optionParser } from '../options.ts';
import { rememberFile } from '../shell/written-files.ts';
import { UNKNOWN } from '../unknown.ts';

/** A program that changes the files which `targets` picks from its arguments. */
function edits(syntax: OptionSyntax, targets: (parsed: Arguments) => string[]): Rule {
  const parse = optionParser(syntax);
  return (args, line) => {
    for (const path of targets(parse(args))) line.writesFile(path);
  };
}

export const editsOperands = edits({ valued: '--reference' }, ({ operands }) => operands);
const editsValueOf = (valued: string) => edits({ valued }, (parsed) => parsed.values(...valued.split(' ')));

/** Programs that write files. They matter only when a file is one of git's. */
export const FILE_EDITORS: Record<string, Rule> = {
  [`rm rmdir unlink shred trash rimraf mv rename touch mkdir truncate chmod chown chgrp chattr sponge patch
    dos2unix nano pico emacs ed del erase rd ren move remove-item move-item rename-item new-item set-content
    add-content clear-content out-file`]: editsOperands,
  tee: (args, line, program) => {
    editsOperands(args, line, program);
    for (const path of args) rememberFile(path, line.input?.text ?? UNKNOWN, line);
  },
  'cp ln install scp copy copy-item': edits({ valued: '-t -m --target-directory' }, (parsed) =>
    parsed.has('-t', '--target-directory')
      ? parsed.values('-t', '--target-directory')
      : parsed.operands.slice(-1),
  ),
  rsync: edits({ valued: '-e -f --exclude --include --filter --exclude-from' }, ({ operands }) =>
    operands.slice(-1),
  ),
  'sed gsed': edits({ valued: '-e -f -l --expression --file', attached: '-i' }, (parsed) => {
    if (!parsed.has('-i', '--in-place')) return [];
    // BSD sed takes the backup suffix, often empty, as an argument of its own.
    const operands = parsed.operands.filter(Boolean);
    return parsed.has('-e', '-f', '--expression', '--file') ? operands : operands.slice(1);
  }),
  dd: edits({}, ({ operands }) => operands.filter((arg) => arg.startsWith('of=')).map((arg) => arg.slice(3))),
  tar: edits({ valued: '-C -f --directory --file --exclude' }, (parsed) =>
    parsed.has('-x', '--extract') || /^[a-z]{0,4}x[a-z]{0,4}$/.test(parsed.operands[0] ?? '')
      ? [...parsed.values('-C', '--directory'), ...parsed.operands]
      : [],
  ),
  unzip: editsValueOf('-d'),
  wget: editsValueOf('-O -P --output-document --directory-prefix'),
};
