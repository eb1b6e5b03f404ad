import type { Inspection } from '../inspection.ts';
import { splitAtEquals } from '../options.ts';
import { wordList } from '../words.ts';

const INERT_VARIABLES = wordList(`LANG LANGUAGE LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_TIME TZ TERM COLUMNS
  NO_COLOR IFS GIT_DIR GIT_WORK_TREE GIT_OPTIONAL_LOCKS GIT_TERMINAL_PROMPT GIT_CONFIG_NOSYSTEM
  GIT_LITERAL_PATHSPECS GIT_NO_REPLACE_OBJECTS GIT_CEILING_DIRECTORIES`);
const COMMAND_VARIABLES = wordList(`GIT_PAGER PAGER MANPAGER GIT_EDITOR GIT_SEQUENCE_EDITOR EDITOR VISUAL
  GIT_EXTERNAL_DIFF GIT_SSH GIT_SSH_COMMAND GIT_ASKPASS SSH_ASKPASS GIT_PROXY_COMMAND PROMPT_COMMAND`);
/** Names that are likely exported already, so that a plain assignment reaches git too. */
const ENVIRONMENT = /^(?:GIT_|LD_|DYLD_|XDG_|LESS|(?:PATH|HOME|SHELL|ENV|BASH_ENV)$)/;

const INERT_KEYS =
  /^(?:(?:color|advice|column|status|grep|i18n|user|blame|safe)\.|core\.(?:quotepath|abbrev|autocrlf|safecrlf|filemode|ignorecase|longpaths|whitespace)$|diff\.(?:renames|renamelimit|algorithm|noprefix|mnemonicprefix|context|colormoved)$|log\.(?:date|decorate|follow|mailmap)$|(?:branch|tag)\.sort$)/;
const COMMAND_KEYS =
  /^pager\.|\.(?:pager|editor|sshcommand|askpass|fsmonitor|gitproxy|external|command|cmd|textconv|driver|clean|smudge|process|program|helper|uploadpack|receivepack|difffilter)$/;

/** A variable in a command's environment. Only those known to be inert leave a read a GIT_READ. */
export function inspectVariable(name: string, value: string, line: Inspection): void {
  line.variables.assignOneOf(name, [value]);
  if (!INERT_VARIABLES.has(name)) line.doesMore();
  line.reconfiguresGit ||= /^GIT_(?:CONFIG|TEMPLATE|EXEC|INDEX)/.test(name) && !INERT_VARIABLES.has(name);
  if (COMMAND_VARIABLES.has(name)) inspectCommandSetting(name, value, line);
  if (name.startsWith('GIT_CONFIG_VALUE_')) line.guesses(() => line.runsScript(value));
  if (name.startsWith('GIT_TRACE')) line.writesFile(value);
}

/** An assignment that stands alone, as in `branch=main`. */
export function inspectShellVariable(name: string, value: string, line: Inspection): void {
  if (ENVIRONMENT.test(name) || COMMAND_VARIABLES.has(name)) inspectVariable(name, value, line);
  else line.variables.assignOneOf(name, [value]);
}

/** The `key=value` of `git -c`. */
export function inspectConfig(setting: string, line: Inspection): void {
  const [written, value = ''] = splitAtEquals(setting);
  const key = written.toLowerCase();
  if (!INERT_KEYS.test(key)) {
    line.doesMore();
    line.reconfiguresGit = true;
  }
  const command = value.replace(/^!/, '');
  if (key.startsWith('alias.'))
    line.guesses(() => line.runsScript(command === value ? `git ${value}` : command));
  else if (COMMAND_KEYS.test(key)) inspectCommandSetting(key, command, line);
}

function inspectCommandSetting(name: string, command: string, line: Inspection): void {
  if (/pager/i.test(name)) line.pipesInto(command);
  else line.withInput(undefined, () => line.runsScript(command));
}
