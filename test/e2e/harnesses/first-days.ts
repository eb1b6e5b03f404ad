// A person's first two days: `worklog init --yes` in an empty home, and nothing else. It needs no test runner,
// so that the install check can run it on a packed tarball.
import assert from 'node:assert/strict';
import { exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { repositoryIn } from '../../client/repository.ts';
import { PROGRAMS, type ProgramName } from './programs.ts';
import { startScriptedModel } from './scripted-model.ts';

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Tries until the step's assertions hold. */
async function eventually<Value>(seconds: number, step: () => Promise<Value>): Promise<Value> {
  for (const deadline = Date.now() + seconds * 1000; ; await sleep(200)) {
    try {
      return await step();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** `worklog` is the shell line that starts the CLI in `cwd`. */
export async function fromInitToGuardedAgent(setUp: {
  cwd: string;
  worklog: string;
  harnesses: ProgramName[];
}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'worklog-init-')));
  const repository = repositoryIn(root);
  const model = await startScriptedModel();
  const [bin, port] = [join(root, 'bin'), await freePort()];
  const env = {
    ...repository.env,
    PATH: bin + delimiter + process.env.PATH,
    TMPDIR: root,
    HTTPS_PROXY: model.url,
    NO_PROXY: '127.0.0.1',
  };
  mkdirSync(bin);
  for (const { binary, prepare } of setUp.harnesses.map((name) => PROGRAMS[name])) {
    symlinkSync(binary, join(bin, basename(binary)));
    Object.assign(env, prepare(repository.home, repository.cwd, model.url));
  }
  const worklog = async (words: string) =>
    (
      await promisify(exec)(`${setUp.worklog} ${words}`, { cwd: setUp.cwd, env }).catch((error) =>
        assert.fail(error.stdout + error.stderr),
      )
    ).stdout;

  let key = '';
  function post(query: string, accept: string) {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/graphql', accept };
    return fetch(`http://127.0.0.1:${port}/graphql`, { method: 'POST', headers, body: query });
  }
  async function ask(query: string) {
    const answer: any = await (await post(query, 'application/json')).json();
    assert.equal(answer.errors, undefined);
    return answer.data;
  }

  async function commitThroughCard(name: ProgramName, subject: string) {
    const { binary, args } = PROGRAMS[name];
    const commits = repository.commits();
    let feed: Response | undefined;
    // As an open console does. Otherwise the headless run would not wait.
    const listen = async () => {
      feed = await post('subscription { activity { type } }', 'text/event-stream');
    };
    const script = [
      { command: `echo ${subject} >> notes.txt && git add notes.txt` },
      { command: `git commit -m ${subject}`, before: listen },
      { text: 'Done.' },
    ];
    Object.assign(model, { script, requests: [] });
    const harness = spawn(binary, args(`Write the ${subject} note and commit it`, false, undefined), {
      cwd: repository.cwd,
      env: { ...env, PWD: repository.cwd },
      stdio: 'ignore',
    });
    const closed = once(harness, 'close');
    try {
      const card = await eventually(120, async () => {
        const { approvals } = await ask('{ approvals(status: PENDING) { nodes { id command } } }');
        return approvals.nodes[0] ?? assert.fail(`${name} made no card.`);
      });
      assert.deepEqual([card.command, repository.commits()], [`git commit -m ${subject}`, commits]);
      await ask(
        `mutation { decideApproval(input: { id: "${card.id}", approve: true }) { approval { id } } }`,
      );
      await closed;
    } finally {
      harness.kill();
      await feed?.body?.cancel();
    }
    assert.equal(repository.commits(), commits + 1);
    assert.match(JSON.stringify(model.requests.at(-1)), /worklog_briefing/, `${name} has no MCP tools.`);
    const hash = repository.run('git rev-parse --short HEAD').trim();
    await eventually(20, async () =>
      assert.match(JSON.stringify(await ask('{ worklogs { nodes { briefing } } }')), new RegExp(hash)),
    );
  }

  const codexSettings = () =>
    setUp.harnesses.includes('codex') && readFileSync(join(repository.home, '.codex/config.toml'), 'utf8');
  const before = codexSettings();
  try {
    // The port is given only so that the check cannot meet a real server.
    key = /#key=(\w+)/.exec(await worklog(`init --yes --port ${port}`))![1]!;
    key = (await ask(`mutation { redeemSignInLink(input: { key: "${key}" }) { key } }`)).redeemSignInLink.key;
    for (const name of setUp.harnesses) {
      await commitThroughCard(name, `first-${name}`);
      assert.match(await worklog('stop'), /has stopped/);
      await commitThroughCard(name, `second-${name}`);
    }
    assert.match(await worklog('init --yes'), /set up already/);
    await worklog('init --undo --yes');
    assert.equal(codexSettings(), before);
  } finally {
    await worklog('stop').catch(() => {});
    model.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}
