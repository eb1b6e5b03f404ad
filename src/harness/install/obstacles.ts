// What keeps a harness from running hooks that are installed correctly.
import { readdirSync, realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { messageOf } from '../../client/errors.ts';
import { type Fields, fieldsOf } from '../../client/harness-input.ts';
import { HARNESSES } from '../adapters.ts';
import type { HarnessName } from '../harness.ts';
import { attempt } from '../local-state.ts';
import { canAskCodex, codexHooks, isTrusted } from './codex.ts';
import { readSettingsFile } from './settings-file.ts';
import { LABEL, parseSettings } from './settings-text.ts';
import { filesReadIn, type Project, TARGETS } from './targets.ts';

const isOn = (value: unknown) => /^(?:1|true|yes|on)$/i.test(String(value).trim());
const isMac = process.platform === 'darwin';

async function readAll(paths: readonly string[], allowsComments: boolean): Promise<[string, Fields][]> {
  const read = async (path: string): Promise<[string, Fields]> => {
    try {
      return [path, parseSettings(await readSettingsFile(path), { allowsComments })];
    } catch (cause) {
      throw new Error(`${path} cannot be read. ${messageOf(cause)}`, { cause });
    }
  };
  return Promise.all(paths.map(read));
}

function refuseSwitches(names: readonly string[], variables: Fields, where: string): void {
  const name = names.find((candidate) => isOn(variables[candidate]));
  if (name) throw new Error(`${name} is set in ${where}, which turns the hooks off.`);
}

async function checkClaudeCode(project: Project): Promise<void> {
  const switches = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];
  const managed = isMac ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
  const dropIns = attempt(() => readdirSync(join(managed, 'managed-settings.d'))) ?? [];
  const paths = [
    join(managed, 'managed-settings.json'),
    ...dropIns
      .filter((name) => name.endsWith('.json'))
      .map((name) => join(managed, 'managed-settings.d', name)),
    TARGETS['claude-code'].userFile(project.env),
    ...filesReadIn('claude-code', project),
    join(project.directory, '.claude/settings.local.json'),
  ];
  refuseSwitches(switches, project.env, 'the environment');
  for (const [path, settings] of await readAll(paths, false)) {
    refuseSwitches(['disableAllHooks'], settings, path);
    if (path.startsWith(managed)) refuseSwitches(['allowManagedHooksOnly'], settings, path);
    refuseSwitches(switches, fieldsOf(settings.env), path);
  }
}

async function checkCodex({ env, directory }: Project): Promise<void> {
  if (!canAskCodex(env))
    throw new Error('`codex` is not on PATH, so it cannot be asked whether it trusts the hooks.');
  const hooks = await codexHooks(env, directory);
  if (hooks.length === 0) {
    throw new Error(
      'Codex loads none of them: it does not trust this project, or config.toml turns hooks off.',
    );
  }
  for (const event of Object.keys(HARNESSES.codex.events)) {
    const found = hooks.filter(({ eventName }) => eventName.toLowerCase() === event.toLowerCase());
    if (found.length === 0) throw new Error(`Codex does not load the ${event} hook.`);
    if (!found.some(isTrusted))
      throw new Error(`Codex does not trust the ${event} hook. Trust it in /hooks.`);
    if (!found.some((hook) => hook.enabled && isTrusted(hook)))
      throw new Error(`The ${event} hook is turned off. Turn it on in /hooks.`);
  }
}

/** The longest rule that covers the folder decides. With none, Gemini CLI asks before it starts. */
function isDistrusted(directory: string, rules: Fields): boolean {
  const covers = ([path, level]: [string, unknown]) => {
    const folder = level === 'TRUST_PARENT' ? dirname(path) : path;
    return join(directory, sep).startsWith(join(attempt(() => realpathSync(folder)) ?? folder, sep));
  };
  const [longest] = Object.entries(rules)
    .filter(covers)
    .sort(([a], [b]) => b.length - a.length);
  return longest?.[1] === 'DO_NOT_TRUST';
}

async function checkGemini(project: Project): Promise<void> {
  const { env, directory } = project;
  const userFile = TARGETS.gemini.userFile(env);
  const system =
    env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ||
    join(isMac ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli', 'settings.json');
  const defaults = env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(system), 'system-defaults.json');
  let asksForTrust = !isOn(env.GEMINI_CLI_TRUST_WORKSPACE);
  for (const [path, settings] of await readAll(
    [defaults, userFile, ...filesReadIn('gemini', project), system],
    true,
  )) {
    const { enabled, disabled } = fieldsOf(settings.hooksConfig);
    if (enabled === false || [disabled].flat().includes(LABEL))
      throw new Error(`"hooksConfig" in ${path} turns the hooks off.`);
    if (path === userFile && fieldsOf(fieldsOf(settings.security).folderTrust).enabled === false)
      asksForTrust = false;
  }
  refuseSwitches(['GEMINI_RESTRICTED_MODE'], env, 'the environment');
  const rulesFile = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(dirname(userFile), 'trustedFolders.json');
  const rules = parseSettings(await readSettingsFile(rulesFile), { allowsComments: true });
  if (env.GEMINI_CLI_TRUST_WORKSPACE === 'false' || (asksForTrust && isDistrusted(directory, rules)))
    throw new Error('Gemini CLI does not trust this folder, so it runs no hooks here.');
}

async function checkOpenCode({ env }: Project, files: readonly string[]): Promise<void> {
  const forProject = files.includes(TARGETS.opencode.userFile(env))
    ? []
    : ['OPENCODE_DISABLE_PROJECT_CONFIG'];
  refuseSwitches(['OPENCODE_PURE', ...forProject], env, 'the environment');
}

/** Each throws the first obstacle that it finds. `files` are those that hold our hooks. */
export const OBSTACLE_CHECKS: Record<
  HarnessName,
  (project: Project, files: readonly string[]) => Promise<void>
> = {
  'claude-code': checkClaudeCode,
  codex: checkCodex,
  gemini: checkGemini,
  opencode: checkOpenCode,
};
