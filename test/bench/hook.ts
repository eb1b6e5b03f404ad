// The built hook against a bare start of Node, in turns, in one run. Build first.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { WorklogClient } from '../../src/client/index.ts';
import { workshopIn } from '../harness/cards.ts';
import { PAYLOADS } from '../harness/payloads.ts';
import { scratchSqlite } from '../support/database.ts';
import { spawnServer } from '../support/process.ts';

const WARM_UP_ROUNDS = 3;
const ROUNDS = Number(process.argv[2] ?? 30);
const MAIN = resolve(import.meta.dirname, '../../dist/cli/main.js');

const { shell, tool, prompt, reply } = PAYLOADS['claude-code'];
const HOOK = [MAIN, 'hook', 'claude-code', '--wait', '0'];
const edit = { file_path: '/repo/src/app.ts', content: 'export const one = 1;\n'.repeat(500) };

/** `answer` proves that each run did the work that it is timed for. */
const CASES: { name: string; args?: string[]; event(): object; answer: RegExp }[] = [
  { name: 'bare `node`', args: ['-e', ''], event: () => ({}), answer: /^$/ },
  { name: 'a shell call that is deferred', args: HOOK, event: () => shell('npm test'), answer: /^{}\n$/ },
  {
    name: 'the same as installed: through `sh`, with the settings file',
    event: () => shell('npm test'),
    answer: /^{}\n$/,
  },
  { name: 'a file write that is deferred', args: HOOK, event: () => tool('Write', edit), answer: /^{}\n$/ },
  {
    name: 'a deferred shell call from Gemini CLI',
    args: HOOK.with(2, 'gemini'),
    event: () => PAYLOADS.gemini.shell('npm test'),
    answer: /^{}\n$/,
  },
  {
    name: 'a call that YOLO allows',
    args: HOOK,
    event: () => ({ ...shell('npm test'), session_id: 'yolo' }),
    answer: /"allow"/,
  },
  {
    name: 'a git write that gets a card',
    args: HOOK,
    event: () => shell(`git tag ${Math.random()}`),
    answer: /waits for a person/,
  },
  {
    name: 'a go-ahead',
    args: HOOK,
    event: () => ({ ...prompt('continue'), session_id: 'bound' }),
    answer: /BINDING/,
  },
  {
    name: 'a request, which is also recorded',
    args: HOOK,
    event: () => ({ ...prompt('Fix the importer'), session_id: 'talk' }),
    answer: /^{.*}\n$/,
  },
  {
    name: 'a reply, which is also recorded',
    args: HOOK,
    // Not in the conversation of the calls above, for whose results it would wait.
    event: () => ({ ...reply('It is fixed.'), session_id: 'talk' }),
    answer: /^{}\n$/,
  },
];

/** From the operator's click to the exit of a hook that waits with a commit. It asks git again before it allows it. */
async function timeApproval(operator: WorklogClient, env: NodeJS.ProcessEnv, cwd: string): Promise<number> {
  const hook = spawn(process.execPath, HOOK.with(-1, '40'), { env });
  const exited = once(hook, 'exit');
  const answer = text(hook.stdout);
  hook.stdin.end(JSON.stringify({ ...shell(`git commit -m ${Math.random()}`), session_id: 'waits', cwd }));
  // The hook says that it waits. The random pause keeps the decision out of step with its polls.
  await once(hook.stderr, 'data');
  const { value: card } = await operator.approvals({ threadId: 'waits' })[Symbol.asyncIterator]().next();
  await sleep(100 + 400 * Math.random());
  const start = performance.now();
  await operator.decideApproval({ id: card.id, approve: true });
  await exited;
  const time = performance.now() - start;
  assert.match(await answer, /"allow"/);
  return time;
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;

const home = mkdtempSync(join(tmpdir(), 'worklog-bench-'));
const database = scratchSqlite();
const server = await spawnServer(database.url, { node: [MAIN] });
try {
  const operator = new WorklogClient({ url: server.url, key: server.operatorKey });
  await operator.openYoloWindow({ threadId: 'yolo' });
  await operator.updateLedger({ threadId: 'bound', nextAction: 'add the index' });

  // Nothing is inherited: NODE_OPTIONS or extra certificates would slow the reference and flatter the ratio.
  const env = { HOME: home, PATH: process.env.PATH, WORKLOG_URL: server.url, WORKLOG_KEY: server.agentKey };
  const withFile = { HOME: home, PATH: env.PATH };
  mkdirSync(join(home, '.config/worklog'), { recursive: true });
  writeFileSync(
    join(home, '.config/worklog/settings.json'),
    JSON.stringify({ url: server.url, key: server.agentKey, server: {} }),
  );
  spawnSync(process.execPath, [MAIN, 'hook', 'install', 'claude-code', '--user'], { env: withFile });
  const installed = JSON.parse(readFileSync(join(home, '.claude/settings.json'), 'utf8')).hooks.PreToolUse[0]
    .hooks[0].command;

  const { cwd, run } = workshopIn(join(home, 'workshop'));
  mkdirSync(cwd);
  run('git init -q; git commit -q --allow-empty -m First; echo 1 > one.ts; git add one.ts');

  const names = [...CASES.map(({ name }) => name), "a waiting commit, from its approval to the hook's exit"];
  const times = names.map((): number[] => []);
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [index, { args, event, answer }] of CASES.entries()) {
      const input = JSON.stringify(event());
      const start = performance.now();
      const { stdout, stderr } = args
        ? spawnSync(process.execPath, args, { env, input, encoding: 'utf8' })
        : spawnSync(installed, { env: withFile, input, encoding: 'utf8', shell: true });
      if (round >= 0) times[index]!.push(performance.now() - start);
      assert.match(stdout + stderr, answer);
    }
    const time = await timeApproval(operator, env, cwd);
    if (round >= 0) times.at(-1)!.push(time);
  }

  const medians = times.map(median);
  const ratios = medians.map((milliseconds) => milliseconds / medians[0]!);
  console.log(`From spawn to exit, medians of ${ROUNDS} rounds.\n`);
  console.log('| Run | Milliseconds | ÷ bare `node` |\n|---|---|---|');
  for (const [index, name] of names.entries()) {
    console.log(`| ${name} | ${medians[index]!.toFixed(0)} | ${ratios[index]!.toFixed(2)} |`);
  }
} finally {
  await server.stop();
  await database.drop();
  rmSync(home, { recursive: true });
}
