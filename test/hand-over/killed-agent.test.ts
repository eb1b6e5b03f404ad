import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { http } from '../rest/http.ts';
import { runCli, spawnCli, TSX } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
const AGENT = [...TSX, fileURLToPath(new URL('scripted-agent.ts', import.meta.url))];

test('an agent is killed mid-task, and a second one finishes from the briefing alone', async () => {
  const { agent, viewer } = await server.newMind();
  const cwd = mkdtempSync(join(tmpdir(), 'worklog-hand-over-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const options = { node: AGENT, cwd, env: { WORKLOG_URL: server.url, WORKLOG_KEY: agent.key } };

  const first = spawnCli(['first', 'release-7', 'Build', 'Test', 'Tag', 'Publish'], options);
  await first.printed(/stuck/);
  expect(await first.stop('SIGKILL')).toBeNull();
  expect(await runCli(['second', 'release-7'], options)).toMatchObject({ code: 0 });

  expect(readFileSync(join(cwd, 'work.txt'), 'utf8')).toBe(
    'first: Build\nfirst: Test\nsecond: Tag\nsecond: Publish\n',
  );
  const { task, entries } = (await http(viewer, '/worklog/release-7')).body;
  expect(task.status).toBe('completed');
  expect(entries.map((entry) => entry.content)).toEqual([
    'Claimed',
    'Step 1 done: Build\nBy first',
    'Step 2 done: Test\nBy first',
    'Taking over',
    'Step 3 done: Tag\nBy second',
    'Step 4 done: Publish\nBy second',
    'Ledger completed: Release',
    'All steps are done',
  ]);
});
