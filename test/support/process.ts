import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** Arguments that make `node` run the built CLI. `build.ts` compiles it before each test run. */
export const CLI = [fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url))];

/** A test's process ends before optimising and collecting early would pay off. These save a fifth of its CPU. */
const SHORT_LIVED = ['--no-opt', '--min-semi-space-size=16'];

/** Arguments that let `node` run a TypeScript file, without a wrapper process. */
export const TSX = ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href];

/** A developer's own settings, for worklog or for a harness, must not reach a test. */
const OWN_SETTINGS = /^(?:(?:WORKLOG|XDG|CLAUDE|CODEX|GEMINI|OPENCODE)_|NODE_ENV$)/;
/** A home in which nothing can be found or made. A test that needs one gives a scratch folder. */
const NO_HOME = devNull;

export interface ProcessOptions {
  env?: Record<string, string | undefined>;
  cwd?: string;
  /** Written to stdin, which is then closed. */
  input?: string | Buffer;
  /** In place of CLI: other arguments for `node`, such as a heap cap before it. */
  node?: string[];
}

export interface CliProcess {
  child: ChildProcessWithoutNullStreams;
  /** All that it has printed so far. */
  stdout: string;
  stderr: string;
  /** Null if a signal ended it. */
  exited: Promise<number | null>;
  /** Resolves once stdout matches; rejects if the process ends first. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

export function spawnCli(args: string[], options: ProcessOptions = {}): CliProcess {
  // These write their own `node` flags into the hooks, which must run as a user's do.
  const installsHooks = ['hook', 'init', 'doctor'].includes(args[0]!);
  const { env, cwd, input, node = installsHooks ? CLI : [...SHORT_LIVED, ...CLI] } = options;
  const inherited = Object.entries(process.env).filter(([name]) => !OWN_SETTINGS.test(name));
  const child = spawn(process.execPath, [...node, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), HOME: NO_HOME, ...env },
  });
  const running: CliProcess = {
    child,
    stdout: '',
    stderr: '',
    exited: once(child, 'close').then(([code]) => code),
    printed: (pattern) =>
      new Promise((resolve, reject) => {
        const check = () => {
          const match = pattern.exec(running.stdout);
          if (match) resolve(match);
        };
        check();
        child.stdout.on('data', check);
        running.exited.then(() =>
          reject(new Error(`It ended before printing ${pattern}:\n${running.stderr}`)),
        );
      }),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return running.exited;
    },
  };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      running[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  return running;
}

export async function runCli(args: string[], options?: ProcessOptions) {
  const running = spawnCli(args, options);
  const code = await running.exited;
  return { code, stdout: running.stdout, stderr: running.stderr };
}

export interface ServerProcess extends CliProcess {
  url: string;
  /** Only after a first start. */
  agentKey: string | undefined;
  operatorKey: string | undefined;
}

/** `worklog serve` in a process of its own, on a free port unless `env` names one. Stop it. */
export async function spawnServer(databaseUrl: string, options: ProcessOptions = {}): Promise<ServerProcess> {
  const env = { WORKLOG_DATABASE_URL: databaseUrl, WORKLOG_PORT: '0', ...options.env };
  const running = spawnCli(['serve'], { ...options, env });
  const url = (await running.printed(/listening on (\S+)\n/))[1]!;
  // The benchmark's reference servers print a key.
  const printed = { agentKey: /agent key +(\S+)/.exec(running.stdout)?.[1], operatorKey: undefined };
  const database = databaseUrl || `file:${join(options.cwd ?? '.', 'data/worklog.db')}`;
  const keys = running.stdout.includes('#key=') ? await makeKeys(database) : printed;
  return Object.assign(running, { url, ...keys });
}

/** As `worklog key create` does, without two more process starts. */
async function makeKeys(databaseUrl: string) {
  const { withStore } = await import('../../src/cli/admin/database.ts');
  const { readSettings } = await import('../../src/server/settings.ts');
  const { keyService } = await import('../../src/services/access/keys.ts');
  return withStore(
    async (store) => ({
      agentKey: await keyService(store).create({ mind: 'default', role: 'AGENT', label: 'agent' }),
      operatorKey: await keyService(store).create({ mind: 'default', role: 'OPERATOR', label: 'operator' }),
    }),
    readSettings({ WORKLOG_DATABASE_URL: databaseUrl }),
  );
}
