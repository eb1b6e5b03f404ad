import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fieldsOf } from '../../../client/harness-input.ts';
import { homeOf } from '../../../client/user-settings.ts';
import { HARNESS_TITLES } from '../../harness.ts';
import { mcpInJson, mcpLaunch } from '../../install/additions.ts';
import { CLAUDE_CODE_FORM, jsonHookFile } from '../../install/hook-file.ts';
import { filesReadIn, type Installer, type Project } from '../../install/installer.ts';
import { isMac, readAll, refuseSwitches } from '../../install/obstacles.ts';
import { attempt } from '../../local-state.ts';
import { claudeCode } from './harness.ts';

async function checkObstacles(project: Project): Promise<void> {
  const switches = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];
  const managed = isMac ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
  const dropIns = attempt(() => readdirSync(join(managed, 'managed-settings.d'))) ?? [];
  const paths = [
    join(managed, 'managed-settings.json'),
    ...dropIns
      .filter((name) => name.endsWith('.json'))
      .map((name) => join(managed, 'managed-settings.d', name)),
    installer.userFile(project.env),
    ...filesReadIn(installer, project),
    join(project.directory, '.claude/settings.local.json'),
  ];
  refuseSwitches(switches, project.env, 'the environment');
  for (const [path, settings] of await readAll(paths, false)) {
    refuseSwitches(['disableAllHooks'], settings, path);
    if (path.startsWith(managed)) refuseSwitches(['allowManagedHooksOnly'], settings, path);
    refuseSwitches(switches, fieldsOf(settings.env), path);
  }
}

export const installer: Installer = {
  harness: claudeCode,
  title: HARNESS_TITLES['claude-code'],
  program: 'claude',
  home: (env) => resolve(env.CLAUDE_CONFIG_DIR || join(homeOf(env), '.claude')),
  userFile: (env) => join(installer.home(env), 'settings.json'),
  // The first is the one that a team can commit. Only the second is read from subfolders and other worktrees.
  // Claude Code runs equal handlers once.
  projectFiles: ({ directory, mainTop }) => [
    join(directory, '.claude/settings.json'),
    join(mainTop, '.claude/settings.local.json'),
  ],
  looksUpward: false,
  hasPrompt: true,
  hookFile: jsonHookFile(claudeCode, CLAUDE_CODE_FORM),
  checkObstacles,
  finish: async () => 'Start Claude Code again.',
  additions(env) {
    const path = join(env.CLAUDE_CONFIG_DIR || homeOf(env), '.claude.json');
    return [mcpInJson(installer.title, path, 'mcpServers', { type: 'stdio', ...mcpLaunch(env) })];
  },
};
