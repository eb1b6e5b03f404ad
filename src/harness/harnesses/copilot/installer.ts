import { join, resolve } from 'node:path';
import { HARNESS_TITLES } from '../../harness.ts';
import { mcpInJson, mcpLaunch } from '../../install/additions.ts';
import { jsonHookFile } from '../../install/hook-file.ts';
import type { Installer } from '../../install/installer.ts';
import { readAll, refuseSwitches } from '../../install/obstacles.ts';
import { copilot, copilotHome } from './harness.ts';

export const installer: Installer = {
  harness: copilot,
  title: HARNESS_TITLES.copilot,
  program: 'copilot',
  home: (env) => resolve(copilotHome(env)),
  userFile: (env) => join(installer.home(env), 'hooks/worklog-ledger.json'),
  projectFiles: ({ top }) => [join(top, '.github/hooks/worklog-ledger.json')],
  looksUpward: false,
  hasPrompt: true,
  hookFile: jsonHookFile(copilot, {
    allowsComments: false,
    labelField: 'statusMessage',
    handlerFields: (_moment, timeout) => ({ timeout }),
    empty: '{\n  "version": 1\n}\n',
  }),
  async checkObstacles({ env, top }) {
    const paths = [
      ...['config.json', 'settings.json'].map((name) => join(installer.home(env), name)),
      ...['settings.json', 'settings.local.json'].map((name) => join(top, '.github/copilot', name)),
    ];
    for (const [path, settings] of await readAll(paths, true))
      refuseSwitches(['disableAllHooks'], settings, path);
  },
  finish: async () =>
    "Start Copilot CLI again, and trust the folder: until then it runs none of a project's hooks.",
  additions(env) {
    const entry = { type: 'local', ...mcpLaunch(env), tools: ['*'] };
    return [mcpInJson(installer.title, join(installer.home(env), 'mcp-config.json'), 'mcpServers', entry)];
  },
};
