import { realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { type Fields, fieldsOf } from '../../../client/harness-input.ts';
import { mcpInJson, mcpLaunch, wholeFile } from '../../install/additions.ts';
import { isOurLabel, jsonHookFile } from '../../install/hook-file.ts';
import { filesReadIn, type Installer, type Project } from '../../install/installer.ts';
import { isMac, isOn, readAll, refuseSwitches } from '../../install/obstacles.ts';
import { readSettingsFile } from '../../install/settings-file.ts';
import { parseSettings } from '../../install/settings-text.ts';
import { attempt } from '../../local-state.ts';
import { gemini } from './harness.ts';
import { geminiHome, INLINE_POLICY, inlinePolicyFile } from './inline-commands.ts';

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

async function checkObstacles(project: Project): Promise<void> {
  const { env, directory } = project;
  const userFile = installer.userFile(env);
  const system =
    env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ||
    join(isMac ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli', 'settings.json');
  const defaults = env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(system), 'system-defaults.json');
  let asksForTrust = !isOn(env.GEMINI_CLI_TRUST_WORKSPACE);
  for (const [path, settings] of await readAll(
    [defaults, userFile, ...filesReadIn(installer, project), system],
    true,
  )) {
    const { enabled, disabled } = fieldsOf(settings.hooksConfig);
    if (enabled === false || [disabled].flat().some(isOurLabel))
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

export const installer: Installer = {
  harness: gemini,
  title: 'Gemini CLI',
  program: 'gemini',
  home: geminiHome,
  userFile: (env) => join(installer.home(env), 'settings.json'),
  projectFiles: ({ directory }) => [join(directory, '.gemini/settings.json')],
  looksUpward: false,
  hasPrompt: true,
  hookFile: jsonHookFile(gemini, {
    allowsComments: true,
    labelField: 'name',
    handlerFields: (_moment, timeoutSeconds) => ({ timeout: timeoutSeconds * 1000 }),
  }),
  checkObstacles,
  finish: async () => 'Start Gemini CLI again, and trust the folder if it asks.',
  companion: (env) =>
    wholeFile("Gemini CLI's rule for inline commands", inlinePolicyFile(env), INLINE_POLICY),
  additions: (env) => [mcpInJson(installer.title, installer.userFile(env), 'mcpServers', mcpLaunch(env))],
};
