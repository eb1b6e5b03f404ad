// Codex runs a hook only while its user's trust matches a hash of the handler. Codex alone knows that hash and
// which of its settings apply, so it is asked, through the JSON-RPC of `codex app-server`.
import { spawn } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { isOurHandler } from '../../install/hook-file.ts';
import { attempt, type Environment } from '../../local-state.ts';
import { findProgram } from '../../own-command.ts';

const TIMEOUT_MS = 60_000;

interface CodexHook {
  readonly key: string;
  /** In camel case, such as `preToolUse`. */
  readonly eventName: string;
  readonly command?: string;
  readonly statusMessage?: string | null;
  readonly sourcePath: string;
  readonly enabled: boolean;
  readonly currentHash: string;
  readonly trustStatus: 'managed' | 'trusted' | 'modified' | 'untrusted';
}

export const canAskCodex = (env: Environment) => findProgram('codex', env) !== undefined;

export const isTrusted = ({ trustStatus }: CodexHook) =>
  trustStatus === 'trusted' || trustStatus === 'managed';

/** One request, to a Codex that is started for it. */
async function askCodex<Result>(env: Environment, method: string, params: object): Promise<Result> {
  const child = spawn(findProgram('codex', env) ?? 'codex', ['app-server'], { env, timeout: TIMEOUT_MS });
  let complaint = '';
  const closed = new Promise((resolve) => child.on('close', resolve).on('error', resolve));
  child.stderr.on('data', (text) => (complaint = String(text)));
  child.stdin.on('error', () => {});
  const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);
  send({
    id: 'hello',
    method: 'initialize',
    params: { clientInfo: { name: 'worklog-ledger', version: '1' } },
  });
  try {
    for await (const line of createInterface(child.stdout)) {
      const { id, result, error } = JSON.parse(line);
      if (error) throw new Error(`Codex says: ${error.message}`);
      if (id === 'hello') send({ id: 'request', method, params });
      if (id === 'request') return result;
    }
    throw new Error(`Codex gave no answer. ${complaint}`);
  } finally {
    child.stdin.end();
    child.stdout.resume();
    await closed;
  }
}

/** Our hooks among those that Codex loads in a folder: all, or those of one file. */
export async function codexHooks(env: Environment, directory: string, file?: string): Promise<CodexHook[]> {
  const { data } = await askCodex<{ data: { hooks: CodexHook[] }[] }>(env, 'hooks/list', {
    cwds: [directory],
  });
  const real = (path: string) => attempt(() => realpathSync(path));
  return (data[0]?.hooks ?? []).filter(
    (hook) =>
      isOurHandler('codex', hook.statusMessage, hook.command) &&
      (!file || real(hook.sourcePath) === real(file)),
  );
}

export const readCodexSettings = async (env: Environment) =>
  (await askCodex<{ config: Record<string, unknown> }>(env, 'config/read', {})).config;

/** Sets values in the user's `config.toml` by their dotted keys. Null removes one. */
export async function writeCodexSettings(env: Environment, values: [string, unknown][]): Promise<void> {
  const edits = values.map(([keyPath, value]) => ({ keyPath, value, mergeStrategy: 'replace' }));
  if (edits.length > 0) await askCodex(env, 'config/batchWrite', { edits });
}

const stateOf = ({ key }: CodexHook) => `hooks.state.${JSON.stringify(key)}`;

/** As a person does in `/hooks`. */
export const trust = (env: Environment, hooks: readonly CodexHook[]) =>
  writeCodexSettings(
    env,
    hooks
      .filter((hook) => !isTrusted(hook))
      .map((hook) => [`${stateOf(hook)}.trusted_hash`, hook.currentHash]),
  );

export const forgetTrust = (env: Environment, hooks: readonly CodexHook[]) =>
  writeCodexSettings(
    env,
    hooks.map((hook) => [stateOf(hook), null]),
  );
