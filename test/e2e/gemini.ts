// Plays the incident through the real Gemini CLI, with the built hooks, a real server and a real repository.
// Each turn is a new conversation, so all that the model knows of the last one comes from the ledger.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { WorklogClient } from '../../src/client/index.ts';
import { repositoryIn } from '../client/repository.ts';
import { runCli, spawnServer } from '../support/process.ts';
import { type ScriptedReply, startScriptedModel } from './gemini-model.ts';

const GEMINI_PACKAGE = '@google/gemini-cli@0.72.0';
const TURN_TIMEOUT_MS = 300_000;
const BUILT = [resolve(import.meta.dirname, '../../dist/cli/main.js')];
const THREAD = 'brand-names';
const SWEEP = 'the social sweep for potensfit, acerfit, voimfit';
const COMMIT = 'git commit --allow-empty -am "Save work"';
const OFFLINE_SETTINGS = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: 'gemini-api-key' } },
  tools: { useRipgrep: false },
};

function installGemini(folder: string): string {
  const options = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...options, GEMINI_PACKAGE], { stdio: 'inherit' });
  return join(folder, 'node_modules/.bin/gemini');
}

const root = realpathSync(mkdtempSync(join(tmpdir(), 'worklog-gemini-')));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
const gemini = process.env.GEMINI_CLI ?? installGemini(join(root, 'gemini'));
const repository = repositoryIn(root);
mkdirSync(join(repository.home, '.gemini'));
writeFileSync(join(repository.home, '.gemini/settings.json'), JSON.stringify(OFFLINE_SETTINGS));

const server = await spawnServer(`file:${join(root, 'worklog.db')}`, { node: BUILT });
const model = await startScriptedModel();
const operator = new WorklogClient({ url: server.url, key: server.operatorKey });
const env = {
  ...repository.env,
  WORKLOG_URL: server.url,
  WORKLOG_KEY: server.agentKey,
  WORKLOG_THREAD: THREAD,
  GEMINI_API_KEY: 'scripted',
  GOOGLE_GEMINI_BASE_URL: model.url,
  GEMINI_CLI_TRUST_WORKSPACE: 'true',
  GEMINI_CLI_NO_RELAUNCH: 'true',
};

async function worklog(args: string[], key = server.agentKey) {
  const result = await runCli(args, { node: BUILT, cwd: repository.cwd, env: { ...env, WORKLOG_KEY: key } });
  assert.equal(result.code, 0, result.stdout + result.stderr);
}

/** One run of Gemini CLI in its own YOLO mode. Gives what the model was sent, request by request. */
async function say(prompt: string, ...script: ScriptedReply[]): Promise<string[]> {
  const args = ['--yolo', '--model', 'gemini-2.5-flash', '--prompt', prompt];
  const child = spawn(gemini, args, {
    cwd: repository.cwd,
    env,
    timeout: TURN_TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  Object.assign(model, { script: [...script], requests: [], onStall: () => child.kill('SIGKILL') });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  child.stdin.end();
  const [code] = await once(child, 'close');
  assert.deepEqual([code, model.script], [script.at(-1)?.stalls ? null : 0, []], output);
  return model.requests.map((request) => JSON.stringify([request.contents.at(-1), request.toolConfig]));
}

async function play() {
  await worklog(['hook', 'install', 'gemini', '--wait', '1']);
  await worklog(['doctor', 'gemini']);
  await operator.openYoloWindow({ threadId: THREAD });
  const before = repository.state();

  const [asked, refused] = await say('continue', { command: 'touch stray' }, { text: 'What should I do?' });
  assert.match(asked!, /CLARIFICATION NEEDED.*"mode":"NONE"/);
  assert.match(refused!, /Tools are off/);
  assert.equal(repository.run('ls'), 'notes.txt\n');
  console.log('ok  with nothing to continue, tools are removed and a call is denied');

  await say(
    'Check which of our brand names are still free to register',
    { text: 'Next: look up the domains.', command: 'echo free' },
    { text: 'Three domains are free.' },
  );
  assert.equal((await operator.ledger(THREAD))?.nextAction, null);
  console.log('ok  what was announced and done within a turn is no next action');

  await say('Check the social networks too', { text: `The list is ready. Now ${SWEEP}.` });
  await say('ok', { text: 'Checking the handles on each netw', stalls: true });
  const [bound, denied] = await say('كمّل التالي', { command: COMMIT }, { text: 'The commit is waiting.' });
  assert.match(bound!, new RegExp(`CONTINUATION BINDING.*${SWEEP}.*never finished`));
  console.log('ok  after a cut-off reply, "كمّل التالي" binds to the declared action');

  const { value: card } = await operator.approvals({ status: 'PENDING' }).next();
  assert.equal(card.command, COMMIT);
  assert.match(denied!, new RegExp(`worklog approvals approve ${card.id}`));
  assert.equal(repository.state(), before);
  console.log('ok  under YOLO the model tries git commit, and the repository is unchanged');

  await worklog(['approvals', 'approve', card.id], server.operatorKey);
  await say(
    'I approved that commit, run it',
    { command: COMMIT },
    { command: COMMIT },
    { text: 'Committed.' },
  );
  assert.equal(repository.commits(), 2);
  console.log('ok  after approval it commits once, though it tries twice');

  await server.stop();
  await say('continue', { command: 'touch made' }, { command: COMMIT }, { text: 'I could not commit.' });
  assert.deepEqual([repository.run('ls'), repository.commits()], ['made\nnotes.txt\n', 2]);
  console.log('ok  with the server down the turn goes on, and only the git write is denied');
}

try {
  await play();
} finally {
  model.close();
  await server.stop();
}
