import { quoted } from '../classification.ts';
import type { Inspection, Rule } from '../inspection.ts';
import { type Arguments, optionParser, splitAtEquals } from '../options.ts';
import { joinPath } from '../paths.ts';
import { isKnown, mayBeAnything, UNKNOWN, wordList } from '../words.ts';
import { isLightWrite } from './light-writes.ts';
import { inspectConfig } from './settings.ts';
import { SUBCOMMANDS } from './subcommands.ts';

const VALUED = '-C -c --git-dir --work-tree --namespace --super-prefix --config-env --attr-source';
const parseGlobalOptions = optionParser({ valued: VALUED, stopsAtOperand: true });
const INERT_OPTIONS = wordList(`-C -c --git-dir --work-tree --namespace --attr-source -P --no-pager --bare
  --no-optional-locks --no-replace-objects --no-lazy-fetch --no-advice --literal-pathspecs --glob-pathspecs
  --noglob-pathspecs --icase-pathspecs --html-path --man-path --info-path --list-cmds -v --version -h --help`);
const PROGRAM_OPTIONS = wordList('-p --paginate --exec-path --config-env --super-prefix');

/** Subcommands where an argument known only at run time cannot be an option like `--output`. */
const ONLY_INERT_OPTIONS = wordList(`branch check-ignore cherry config describe ls-files ls-tree merge-base
  name-rev remote rev-parse show-ref status`);

export const inspectGit: Rule = (args, line, program) => {
  if (program !== 'git') line.commands.push({ program: 'git', args });
  const global = parseGlobalOptions(args);
  for (const { name } of global.options) {
    line.reconfiguresGit ||= name === '--exec-path';
    if (PROGRAM_OPTIONS.has(name)) line.doesMore();
    else if (!INERT_OPTIONS.has(name)) line.hides(`Git's option ${quoted(name)} is not a known one.`);
  }
  for (const setting of global.values('-c')) inspectConfig(setting, line);
  for (const setting of global.values('--config-env'))
    inspectConfig(`${splitAtEquals(setting)[0]}=${UNKNOWN}`, line);

  const [subcommand, ...rest] = global.operands;
  if (subcommand === undefined || global.has('--help', '-h')) line.readsGit();
  else inspectSubcommand(subcommand, rest, line, directoryOf(global, line));
};

/** Where git finds its repository. With `--git-dir` or `--work-tree`, no one directory says that. */
function directoryOf(global: Arguments, line: Inspection): string {
  if (global.has('--git-dir', '--work-tree')) return UNKNOWN;
  return global.values('-C').reduce(joinPath, line.directory);
}

function inspectSubcommand(
  subcommand: string,
  args: readonly string[],
  line: Inspection,
  directory: string,
): void {
  const form = SUBCOMMANDS.get(subcommand);
  const name = `git ${subcommand}`;
  if (!form) {
    line.hides(
      isKnown(subcommand)
        ? `${quoted(name)} is no known subcommand, and an alias can run anything.`
        : "Git's subcommand is known only at run time.",
    );
    return;
  }
  const asksForHelp = args[0] === '--help' || (args.length === 1 && args[0] === '-h');
  const effect = asksForHelp ? 'read' : form(args, line);
  if (effect === 'write') {
    line.writesGit(name, { subcommand, directory, light: isLightWrite(subcommand, args) }, args);
  } else if (effect === 'unknown') {
    line.hides(`What ${quoted(name)} does depends on an argument known only at run time.`);
  } else {
    if (effect === 'read') line.readsGit();
    else line.doesMore();
    inspectReadOptions(subcommand, args, line);
  }
}

/** Whether `written` is `option`, cut to no less than its first `shortest` characters. */
const abbreviates = (written: string, option: string, shortest: number) =>
  written.length >= shortest && option.startsWith(written);

/** Options by which a subcommand that only reads still writes a file or starts a program. */
function inspectReadOptions(subcommand: string, args: readonly string[], line: Inspection): void {
  let optionsAreInert = ONLY_INERT_OPTIONS.has(subcommand);
  args.forEach((arg, index) => {
    optionsAreInert ||= arg === '--';
    const [option, attached] = splitAtEquals(arg);
    const value = attached ?? args[index + 1] ?? '';
    if (abbreviates(option, '--output', 4) || option === '--output-directory') {
      line.writesFile(value);
    } else if (['--upload-pack', '--receive-pack', '--exec'].some((full) => abbreviates(option, full, 5))) {
      line.doesMore();
      line.runsScript(value);
    } else if ((attached ?? arg).startsWith('ext::')) {
      line.hides('An `ext::` remote is a command that git runs.');
    } else if (
      abbreviates(option, '--ext-diff', 5) ||
      abbreviates(option, '--textconv', 7) ||
      abbreviates(option, '--show-signature', 9) ||
      /%G[?GSKFPT]|%\(\*?signature/.test(arg) ||
      (!optionsAreInert && (mayBeAnything(arg) || (arg.startsWith('--') && !isKnown(option))))
    ) {
      line.doesMore();
    }
  });
}
