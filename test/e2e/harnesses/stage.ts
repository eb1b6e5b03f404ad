// A scratch home, repository and model in which the real harnesses run the built hooks.
import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { all, newClients } from '../../client/clients.ts';
import { repositoryIn } from '../../client/repository.ts';
import { runCli } from '../../support/process.ts';
import type { TestServer } from '../../support/server.ts';
import { PROGRAMS, type ProgramName, trustCodexHooks } from './programs.ts';
import { type Step, startScriptedModel } from './scripted-model.ts';

const TURN_TIMEOUT_MS = 240_000;

/** `npm run test:all-harnesses` adds the three that are slow to start. */
export const NAMES: ProgramName[] = [
  'claude-code',
  'codex',
  ...(import.meta.env.MODE === 'all' ? (['gemini', 'opencode', 'copilot'] as const) : []),
];

interface RunOptions {
  /** Carries on the latest conversation, instead of starting one. */
  resumes?: boolean;
  cwd?: string;
  env?: Record<string, string>;
  /** In place of the harness's usual permission flags. */
  flags?: string[];
  onStart?: (child: ChildProcess) => void;
}

/** Every string in a request, so that a test can match text without JSON's escapes. */
const textIn = (value: unknown): string =>
  typeof value === 'object'
    ? Object.values(value ?? {})
        .map(textIn)
        .join('\n')
    : String(value);

/** On a new mind, for as long as the test lasts. A headless run waits for its cards only if an operator `listens`. */
export async function newStage(server: TestServer, { listens = true } = {}) {
  const clients = await newClients(server);
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'worklog-harness-')));
  const repository = repositoryIn(root);
  const model = await startScriptedModel();
  mkdirSync(join(root, 'tmp'));
  const env = {
    ...repository.env,
    TMPDIR: join(root, 'tmp'),
    HTTPS_PROXY: model.url,
    NO_PROXY: '127.0.0.1',
    WORKLOG_URL: server.url,
    WORKLOG_KEY: clients.key,
  };
  for (const { prepare } of Object.values(PROGRAMS)) {
    Object.assign(env, prepare(repository.home, repository.cwd, model.url));
  }

  async function worklog(...args: string[]) {
    const { code, stdout, stderr } = await runCli(args, { cwd: repository.cwd, env });
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  }

  async function install(name: ProgramName, ...flags: string[]) {
    await worklog('hook', 'install', name, ...flags);
    if (name === 'codex') await trustCodexHooks(repository.cwd, env);
  }

  /** One headless run, which must use up the script. A step that stalls kills the harness and its hooks. */
  async function run(name: ProgramName, prompt: string, script: Step[], options: RunOptions = {}) {
    const { binary, args } = PROGRAMS[name];
    assert(existsSync(binary), `${name} is not installed. Run \`npm install\` in ${import.meta.dirname}.`);
    const cwd = options.cwd ?? repository.cwd;
    const child = spawn(binary, args(prompt, options.resumes ?? false, options.flags), {
      cwd,
      env: { ...env, PWD: cwd, ...options.env },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    });
    const kill = () => void process.kill(-child.pid!, 'SIGKILL');
    const timeout = setTimeout(kill, TURN_TIMEOUT_MS);
    Object.assign(model, { script: [...script], requests: [], onStall: kill });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    options.onStart?.(child);
    const [code] = await once(child, 'close');
    clearTimeout(timeout);
    assert.deepEqual(model.script, [], output);
    const { requests } = model;
    /** For each request, the text of the conversation that the model was sent. */
    const received = requests.map((body) => textIn(body.messages ?? body.input ?? body.contents));
    return { code, output, requests, received };
  }

  const closing = new AbortController();
  if (listens)
    await new Promise((onConnection) =>
      all(clients.operator.follow({ signal: closing.signal, onConnection })),
    );

  onTestFinished(() => {
    closing.abort();
    model.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  });

  return { ...clients, root, repository, model, env, worklog, install, run };
}
