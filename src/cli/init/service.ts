// A systemd user unit or a launchd agent, which starts the server at login and after a crash.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { homeOf, type UserSettings, xdgFolder } from '../../client/user-settings.ts';
import { serverFiles } from '../../harness/background-server.ts';
import type { Environment } from '../../harness/local-state.ts';
import { findProgram, lastingLaunch } from '../../harness/own-command.ts';

export type ServiceName = NonNullable<UserSettings['service']>;

interface ServiceManager {
  readonly title: string;
  readonly program: string;
  path(env: Environment): string;
  text(argv: string[], variables: [string, string][], log: string): string;
  /** For each action, the arguments of each call of the program. */
  calls(path: string): Record<'enable' | 'start' | 'disable', string[][]>;
}

const UNIT = 'worklog-ledger.service';
const AGENT = 'worklog-ledger';
const USUAL_PATH = '/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin';

/** systemd reads C escapes in quotes, `%` as a specifier and, in a command, `$` as a variable. */
const unitWord = (text: string) => JSON.stringify(text).replaceAll('%', '%%');
const xmlString = (text: string) =>
  `<string>${text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</string>`;

export const SERVICES: Record<ServiceName, ServiceManager> = {
  systemd: {
    title: 'a systemd user unit',
    program: 'systemctl',
    path: (env) => join(xdgFolder('CONFIG', env), 'systemd/user', UNIT),
    text: (argv, variables, log) => `[Unit]
Description=Worklog Ledger

[Service]
ExecStart=${argv.map((word) => unitWord(word).replaceAll('$', '$$$$')).join(' ')}
Environment=${variables.map((pair) => unitWord(pair.join('='))).join(' ')}
StandardError=append:${log.replaceAll('%', '%%')}
Restart=on-failure
RestartSec=5

[Install]
WantedBy=default.target
`,
    calls: () => ({
      enable: [
        ['--user', 'daemon-reload'],
        ['--user', 'enable', UNIT],
      ],
      start: [['--user', 'start', UNIT]],
      disable: [['--user', 'disable', '--now', UNIT]],
    }),
  },
  launchd: {
    title: 'a launchd agent',
    program: 'launchctl',
    path: (env) => join(homeOf(env), 'Library/LaunchAgents', `${AGENT}.plist`),
    text: (argv, variables, log) => `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <key>Label</key>${xmlString(AGENT)}
  <key>ProgramArguments</key><array>${argv.map(xmlString).join('')}</array>
  <key>EnvironmentVariables</key>
  <dict>${variables.map(([name, value]) => `<key>${name}</key>${xmlString(value)}`).join('')}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>StandardErrorPath</key>${xmlString(log)}
</dict>
</plist>
`,
    calls(path) {
      const domain = `gui/${process.getuid?.()}`;
      return {
        enable: [['bootstrap', domain, path]],
        start: [['kickstart', `${domain}/${AGENT}`]],
        disable: [['bootout', `${domain}/${AGENT}`]],
      };
    },
  },
};

export const availableService = (env: Environment) =>
  (['systemd', 'launchd'] as const).find((name) => findProgram(SERVICES[name].program, env));

/** A service has none of the login shell's variables, so it is told where Node and the settings are. */
export function serviceText(name: ServiceName, env: Environment): string {
  const { folder, words } = lastingLaunch();
  const variables = {
    PATH: `${folder}:${USUAL_PATH}`,
    XDG_CONFIG_HOME: xdgFolder('CONFIG', env),
    XDG_STATE_HOME: xdgFolder('STATE', env),
  };
  const argv = ['/usr/bin/env', ...words, 'serve', '--background'];
  return SERVICES[name].text(argv, Object.entries(variables), serverFiles(env).log);
}

export async function controlService(
  name: ServiceName,
  action: 'enable' | 'start' | 'disable',
  env: Environment,
) {
  const { program, path, calls } = SERVICES[name];
  for (const args of calls(path(env))[action]) await promisify(execFile)(program, args, { env });
}
