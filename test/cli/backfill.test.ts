import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { LIMITS } from '../../src/domain/limits.ts';
import { setPaused } from '../../src/harness/pause.ts';
import { all, newClients } from '../client/clients.ts';
import { repositoryIn } from '../client/repository.ts';
import { scratchFolder } from '../client/scratch.ts';
import { claudeTranscriptIn, codexTranscriptIn } from '../harness/transcripts.ts';
import { Reporter } from '../ledger/reporter.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
const HOUR = 3_600_000;
const TOKEN = `ghp_${'aB3dE6gH9'.repeat(4)}`;

async function machine() {
  const clients = await newClients(server);
  const { home, cwd, env } = repositoryIn(realpathSync(scratchFolder()));
  const homes = { CLAUDE_CONFIG_DIR: join(home, 'claude'), CODEX_HOME: join(home, 'codex') };
  const options = { cwd, env: { ...env, ...homes, WORKLOG_URL: server.url, WORKLOG_KEY: clients.key } };
  const startsAt = Date.now() - 3 * HOUR;
  const thread = (id: string, always = {}) =>
    new Reporter(clients.mind, id, { place: { repository: cwd }, ...always });
  return {
    ...clients,
    ...homes,
    home,
    cwd,
    startsAt,
    thread,
    claude: (folder = cwd, at = startsAt, id?: string) =>
      claudeTranscriptIn(homes.CLAUDE_CONFIG_DIR, folder, at, id),
    codex: (meta?: object) => codexTranscriptIn(homes.CODEX_HOME, cwd, startsAt, meta),
    async backfill(...args: string[]) {
      const { stdout, stderr } = await runCli(['backfill', '--json', ...args], options);
      return { ...JSON.parse(stdout), stderr };
    },
    entries: async (id: string) =>
      (await thread(id).worklog()).entries.flatMap(({ recorded, content }) =>
        recorded ? `${recorded} ${content}` : [],
      ),
  };
}

it('reads a conversation that died, once, and lets it be continued', async () => {
  const { claude, backfill, entries, thread, cwd, startsAt } = await machine();
  const dead = claude();
  dead.prompt('<command-name>/clear</command-name>');
  dead.prompt(`Move the importer to the new parser, with ${TOKEN}`);
  dead.says('The CSV reader comes first.');
  for (const _ of [1, 2]) dead.calls('Edit', { file_path: join(cwd, 'csv.ts') }, 'ok');
  dead.raw(`{"cut off\n\n[]\n{"type":"user","text":"${'x'.repeat(LIMITS.transcriptLineBytes)}"}\r\n`);
  dead.calls('Bash', { command: 'git commit -am "Move CSV"' }, '[main 3f9a1c2] Move CSV');
  const subagent = claude(cwd, startsAt, `${dead.id}/subagents/agent-a1`);
  subagent.prompt('Move the XML reader', { isSidechain: true });
  subagent.calls('Write', { file_path: join(cwd, 'xml.ts') }, 'ok');
  dead.calls('Agent', {}, '', { response: { agentId: 'a1', content: 'XML is moved.' } });
  dead.says('Now the old parser.', null, { version: '2.1.358' });

  expect(await backfill()).toMatchObject({
    conversations: 1,
    unreadableLines: 3,
    stderr: expect.stringContaining(server.url),
  });
  const first = await entries(dead.id);
  expect(first).toEqual([
    expect.stringMatching(/^REQUEST Move the importer to the new parser, with (?!ghp_aB3)/),
    'WORDS The CSV reader comes first.',
    'FILES csv.ts',
    'COMMIT 3f9a1c2 Move CSV',
    'FILES xml.ts',
    'REPORT XML is moved.',
    'WORDS Now the old parser.',
  ]);
  const createdAt = new Date(startsAt + 2000).toISOString();
  expect(await thread(dead.id).thread()).toMatchObject({ state: 'STOPPED', stopReason: 'KILLED', createdAt });
  expect(await thread('next').say('continue')).toMatchObject({
    outcome: 'CLARIFY',
    context: expect.stringContaining('Move the importer'),
  });

  // It is resumed with no hooks, and then forked.
  dead.prompt('Delete the old parser too');
  dead.says('It is deleted.');
  const fork = claude();
  fork.raw(readFileSync(dead.path, 'utf8').replaceAll(dead.id, fork.id));
  fork.prompt('Write a benchmark for the tokenizer');
  expect(await backfill()).toMatchObject({ conversations: 2 });
  expect(await entries(dead.id)).toEqual([
    ...first,
    'REQUEST Delete the old parser too',
    'REPLY It is deleted.',
  ]);
  expect(await entries(fork.id)).toEqual(['REQUEST Write a benchmark for the tokenizer']);
});

it("reads Codex's turns, a command that was polled, and its usage limit", async () => {
  const { agent, codex, backfill, entries, thread, startsAt } = await machine();
  const limited = codex();
  limited.prompt('fix this');
  limited.prompt('Add refunds to the checkout');
  limited.says('I will run the tests.');
  limited.calls('exec_command', { cmd: 'npm test' }, 'Process running with session ID 7\nOutput:\n');
  limited.calls('write_stdin', { session_id: 7 }, 'Process exited with code 1\nOutput:\n1 failed');
  limited.event({ type: 'error', message: 'You hit your usage limit. Try again in 5 hours.' });
  limited.event({ type: 'task_complete' });
  codex({ source: { subagent: 'review' } }).prompt('Review the refunds');

  expect(await backfill()).toMatchObject({ conversations: 1 });
  expect(await entries(limited.id)).toEqual([
    'REQUEST fix this',
    'REQUEST Add refunds to the checkout',
    'WORDS I will run the tests.',
    'CHECK npm test\n1 failed',
  ]);
  // A worklog that got a better title on the way still has its own times.
  const [{ title, updatedAt }] = await all(agent.worklogs());
  expect([title, Date.parse(updatedAt) < startsAt + HOUR]).toEqual(['Add refunds to the checkout', true]);
  const { stopReason, resetsAt } = await thread(limited.id).thread();
  expect([stopReason, Math.round((Date.parse(resetsAt) - startsAt) / HOUR)]).toEqual(['USAGE_LIMIT', 5]);
});

it("places a removed worktree by Codex's remote, and sees a death after a reply that was refused", async () => {
  const { claude, backfill, entries, thread, home, startsAt, CODEX_HOME } = await machine();
  const [gone, secret] = [join(home, 'gone'), join(home, 'secret')];
  setPaused('https://example.com/acme/diary.git', true, { HOME: home });
  claude(secret).prompt('Fix the diary');
  const dead = claude(gone);
  for (const [folder, name] of [
    [gone, 'shop'],
    [secret, 'diary'],
  ] as const) {
    const git = { repository_url: `git@example.com:acme/${name}.git` };
    codexTranscriptIn(CODEX_HOME, folder, startsAt + HOUR, { git }).prompt(`Test the ${name}`);
  }
  dead.prompt('Move the importer');
  dead.says('The importer is moved.', 'end_turn');
  dead.prompt('Stop hook feedback:\nThe tests have not run.', { isMeta: true });
  dead.calls('Bash', { command: 'npm test' }, '1 failed', { failed: true });

  expect(await backfill('--all')).toMatchObject({ conversations: 2, skipped: { paused: 2 } });
  expect((await entries(dead.id)).map((entry) => entry.split(' ')[0])).toEqual(['REQUEST', 'REPLY', 'CHECK']);
  expect(await thread(dead.id).thread()).toMatchObject({ stopReason: 'KILLED' });
  const next = thread('next', { place: { repository: 'example.com/acme/shop' } });
  expect((await next.say('continue')).context).toContain('Move the importer');
});

it('leaves out what is old, elsewhere, paused, recorded or deleted, and leaves a running turn open', async () => {
  const { claude, backfill, thread, agent, operator, home, cwd, CLAUDE_CONFIG_DIR } = await machine();
  const [elsewhere, paused] = [join(home, 'shed'), join(home, 'diary')];
  setPaused(paused, true, { HOME: home });
  const past = {
    old: claude(cwd, Date.now() - 200 * HOUR),
    elsewhere: claude(elsewhere),
    paused: claude(paused),
    recorded: claude(),
    deleted: claude(),
    running: claude(),
  };
  for (const [name, transcript] of Object.entries(past)) transcript.prompt(`Fix the ${name} page`);
  for (const { id } of [past.recorded, past.deleted]) await thread(id).say('Fix the live page');
  await operator.deleteThread(past.deleted.id);
  mkdirSync(join(CLAUDE_CONFIG_DIR, 'sessions'));
  const running = JSON.stringify({ pid: process.pid, sessionId: past.running.id });
  writeFileSync(join(CLAUDE_CONFIG_DIR, 'sessions/1.json'), running);

  expect(await backfill()).toMatchObject({ conversations: 1, stillOpen: 1, skipped: { known: 2 } });
  // Its long silence may have it presumed stopped by now, but it is never known to be.
  const { state, stopPresumed } = await thread(past.running.id).thread();
  expect(state === 'WORKING' || stopPresumed).toBe(true);
  expect(await backfill('--all', '--since', '30d')).toMatchObject({
    conversations: 2,
    skipped: { paused: 1 },
  });
  const titles = (await all(agent.threads())).map(({ title }) => title?.split(' ')[2]);
  expect(titles.sort()).toEqual(['elsewhere', 'live', 'old', 'running']);
});
