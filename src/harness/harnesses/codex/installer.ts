import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fieldsOf } from '../../../client/harness-input.ts';
import { homeOf } from '../../../client/user-settings.ts';
import { HARNESS_TITLES } from '../../harness.ts';
import { entryState, hooksAddition, MCP_NAME, mcpLaunch } from '../../install/additions.ts';
import { CLAUDE_CODE_FORM, jsonHookFile, parseHookCommand } from '../../install/hook-file.ts';
import type { Addition, Installer, Project } from '../../install/installer.ts';
import type { Environment } from '../../local-state.ts';
import {
  canAskCodex,
  codexHooks,
  forgetTrust,
  isTrusted,
  readCodexSettings,
  trust,
  writeCodexSettings,
} from './app-server.ts';
import { codex } from './harness.ts';

async function checkObstacles({ env, directory }: Project): Promise<void> {
  if (!canAskCodex(env))
    throw new Error('`codex` is not on PATH, so it cannot be asked whether it trusts the hooks.');
  const hooks = await codexHooks(env, directory);
  if (hooks.length === 0) {
    throw new Error(
      'Codex loads none of them: it does not trust this project, or config.toml turns hooks off.',
    );
  }
  for (const event of Object.keys(codex.events)) {
    const found = hooks.filter(({ eventName }) => eventName.toLowerCase() === event.toLowerCase());
    if (found.length === 0) throw new Error(`Codex does not load the ${event} hook.`);
    if (!found.some(isTrusted))
      throw new Error(`Codex does not trust the ${event} hook. Trust it in /hooks.`);
    if (!found.some((hook) => hook.enabled && isTrusted(hook)))
      throw new Error(`The ${event} hook is turned off. Turn it on in /hooks.`);
  }
}

/**
 * A changed handler loses Codex's trust while the others run on, so a new `--wait` would turn off the gate alone.
 * Trust that the person has given to our hooks in this file is carried over. Says whether there was any.
 */
async function renewTrust({ env, directory }: Project, file: string, program: string): Promise<boolean> {
  const hooks = canAskCodex(env) ? await codexHooks(env, directory, file) : [];
  const wasTrusted = hooks.some(({ trustStatus }) => trustStatus !== 'untrusted');
  // A handler that was written by hand, or came with the project, is not ours to vouch for.
  if (wasTrusted)
    await trust(
      env,
      hooks.filter(({ command = '' }) => parseHookCommand(command).program === program),
    );
  return wasTrusted;
}

/** Codex edits its own `config.toml`. */
function inCodexSettings(hooksFile: string, env: Environment): Addition[] {
  const path = join(dirname(hooksFile), 'config.toml');
  const key = `mcp_servers.${MCP_NAME}`;
  const ourHooks = () => codexHooks(env, homeOf(env), hooksFile);
  const mcp: Addition = {
    what: "Codex's MCP server",
    path,
    yieldsToOwn: true,
    state: async () =>
      existsSync(path)
        ? entryState(fieldsOf((await readCodexSettings(env)).mcp_servers)[MCP_NAME], mcpLaunch(env))
        : 'missing',
    add: () => writeCodexSettings(env, [[key, mcpLaunch(env)]]),
    text() {
      // JSON's strings and lists of strings are TOML too.
      const launch = mcpLaunch(env);
      const lines = (values: object) =>
        Object.entries(values).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
      return [
        `[${key}]`,
        ...lines({ command: launch.command, args: launch.args }),
        `[${key}.env]`,
        ...lines(launch.env),
      ].join('\n');
    },
    remove: () => writeCodexSettings(env, [[key, null]]),
  };
  const trusted: Addition = {
    what: "Codex's trust in those hooks",
    path,
    async state() {
      const hooksState = await hooksAddition(installer, hooksFile).state();
      if (hooksState !== 'current') return hooksState;
      return (await ourHooks()).every(isTrusted) ? 'current' : 'differs';
    },
    add: async () => trust(env, await ourHooks()),
    text: () =>
      '# Codex writes these lines itself. Make this file writable once, and trust the hooks in /hooks.',
    remove: async () => forgetTrust(env, await ourHooks()),
  };
  return [trusted, mcp];
}

export const installer: Installer = {
  harness: codex,
  title: HARNESS_TITLES.codex,
  program: 'codex',
  home: (env) => resolve(env.CODEX_HOME || join(homeOf(env), '.codex')),
  userFile: (env) => join(installer.home(env), 'hooks.json'),
  projectFiles: ({ directory }) => [join(directory, '.codex/hooks.json')],
  looksUpward: true,
  hookFile: jsonHookFile(codex, {
    ...CLAUDE_CODE_FORM,
    // Codex allows these two no more, and warns at every start otherwise. They spool first, so nothing is lost.
    handlerFields: (moment, timeout) =>
      CLAUDE_CODE_FORM.handlerFields(moment, moment === 'end' || moment === 'cutOff' ? 3 : timeout),
  }),
  checkObstacles,
  checkNeedsProgram: true,
  finish: async (project, file, program) =>
    (await renewTrust(project, file, program))
      ? 'Codex still trusts them. Start it again.'
      : 'Start Codex and trust the hooks in /hooks: it skips a new or changed one until you do.',
  release: async ({ env, directory }, file) =>
    canAskCodex(env) && forgetTrust(env, await codexHooks(env, directory, file)),
  additions: (env) => (canAskCodex(env) ? inCodexSettings(installer.userFile(env), env) : []),
};
