import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { xdgFolder } from '../../../client/user-settings.ts';
import { HARNESS_TITLES } from '../../harness.ts';
import { mcpInJson, mcpLaunch } from '../../install/additions.ts';
import { type HookFile, hookCommand } from '../../install/hook-file.ts';
import type { Installer } from '../../install/installer.ts';
import { refuseSwitches } from '../../install/obstacles.ts';
import { opencode } from './harness.ts';
import { opencodePlugin } from './plugin.ts';

/** The whole file is ours. The command that the plugin runs counts as a handler on every event. */
const pluginFile: HookFile = {
  handlersIn(text) {
    const written = /^const command = (".*");$/m.exec(text)?.[1];
    if (!written) return [];
    const command: string = JSON.parse(written);
    const flaw = text === opencodePlugin(command) ? undefined : "is not this version's plugin";
    return Object.keys(opencode.events).map((event) => ({ event, command, flaw }));
  },
  withHooks: (_text, installation) => opencodePlugin(hookCommand(opencode, installation, true)),
  withoutHooks: () => '',
};

export const installer: Installer = {
  harness: opencode,
  title: HARNESS_TITLES.opencode,
  program: 'opencode',
  home: (env) => join(xdgFolder('CONFIG', env), 'opencode'),
  userFile: (env) => join(installer.home(env), 'plugins/worklog-ledger.js'),
  projectFiles: ({ directory }) => [join(directory, '.opencode/plugins/worklog-ledger.js')],
  looksUpward: true,
  hookFile: pluginFile,
  async checkObstacles({ env }, files) {
    const forProject = files.includes(installer.userFile(env)) ? [] : ['OPENCODE_DISABLE_PROJECT_CONFIG'];
    refuseSwitches(['OPENCODE_PURE', ...forProject], env, 'the environment');
  },
  finish: async () => 'Start OpenCode again.',
  additions(env) {
    const { command, args, env: environment } = mcpLaunch(env);
    const json = join(installer.home(env), 'opencode.json');
    const path = existsSync(json) || !existsSync(`${json}c`) ? json : `${json}c`;
    return [
      mcpInJson(installer.title, path, 'mcp', { type: 'local', command: [command, ...args], environment }),
    ];
  },
};
