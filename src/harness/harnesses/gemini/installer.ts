import { realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { type Fields, fieldsOf } from '../../../client/harness-input.ts';
import { HARNESS_TITLES } from '../../harness.ts';
import { mcpInJson, mcpLaunch, wholeFile } from '../../install/additions.ts';
import { isOurLabel, jsonHookFile } from '../../install/hook-file.ts';
import { filesReadIn, type Installer, type Project } from '../../install/installer.ts';
import { isMac, isOn, readAll, refuseSwitches } from '../../install/obstacles.ts';
import { editFile, readSettingsFile } from '../../install/settings-file.ts';
import { parseSettings, withoutValue, withValue } from '../../install/settings-text.ts';
import { attempt } from '../../local-state.ts';
import { gemini } from './harness.ts';
import { geminiHome, INLINE_POLICY, inlinePolicyFile, PROJECT_POLICY_FILE } from './inline-commands.ts';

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

const RULE = "Gemini CLI's rule for inline commands";
/** Gemini CLI stops reading the person's own policies once any path is named, so theirs is named too. */
const USER_POLICIES = '~/.gemini/policies';

/** Puts the rule for inline commands into a project, or takes it out. */
async function setProjectRule({ env, directory }: Project, settingsFile: string, isWanted: boolean) {
  if (settingsFile === installer.userFile(env)) return;
  const rule = wholeFile(RULE, join(directory, PROJECT_POLICY_FILE), INLINE_POLICY);
  await (isWanted ? rule.add() : rule.remove());
  await editFile(settingsFile, (text) => {
    const paths = [parseSettings(text, { allowsComments: true }).policyPaths ?? []].flat();
    if (paths.includes(PROJECT_POLICY_FILE) === isWanted) return text;
    if (isWanted)
      return withValue(
        text,
        ['policyPaths'],
        [...(paths.length > 0 ? paths : [USER_POLICIES]), PROJECT_POLICY_FILE],
      );
    const others = paths.filter((path) => path !== PROJECT_POLICY_FILE);
    return others.every((path) => path === USER_POLICIES)
      ? withoutValue(text, ['policyPaths'])
      : withValue(text, ['policyPaths'], others);
  });
}

export const installer: Installer = {
  harness: gemini,
  title: HARNESS_TITLES.gemini,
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
  async finish(project, file) {
    await setProjectRule(project, file, true);
    return 'Start Gemini CLI again, and trust the folder if it asks.';
  },
  release: (project, file) => setProjectRule(project, file, false),
  companion: (env) => wholeFile(RULE, inlinePolicyFile(env), INLINE_POLICY),
  additions: (env) => [mcpInJson(installer.title, installer.userFile(env), 'mcpServers', mcpLaunch(env))],
};
