import type { ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { all, eventually } from '../../client/clients.ts';
import { useTestServer } from '../../support/server.ts';
import { writeFile } from './programs.ts';
import { NAMES, newStage } from './stage.ts';

const server = useTestServer();
const REQUEST = 'Move the importer to the new parser';
const NARRATION = 'Two of five readers are moved.';
const resumes = true;

/** The context that the hook added last. The transcript before it would match anything that was said. */
const lastBinding = ([request]: string[]) => request!.slice(request!.lastIndexOf('CONTINUATION BINDING'));

it.each(['claude-code', 'codex'] as const)(
  '%s resumes after an API error, then after Ctrl+C',
  async (name) => {
    const { install, run, repository } = await newStage(server);
    await install(name);
    await run(name, REQUEST, [{ text: NARRATION, command: 'true' }, { ends: 'error' }]);

    const onStart = async (child: ChildProcess) => {
      await eventually(() => existsSync(join(repository.cwd, 'started')));
      child.kill('SIGINT');
    };
    const step = { text: 'The third reader is half done.', command: 'touch started; sleep 60' };
    const second = await run(name, 'continue', [step], { resumes, onStart });
    expect(lastBinding(second.received)).toMatch(new RegExp(`${REQUEST}.*${NARRATION}`, 's'));
    expect(lastBinding(second.received)).not.toContain('The script has no answer');

    const third = await run(name, 'continue', [{ text: 'All are moved.' }], { resumes });
    expect(lastBinding(third.received)).toMatch(new RegExp(`${REQUEST}.*${step.text}`, 's'));
  },
);

it('Claude Code has the open question and the thread id again after a compaction', async () => {
  const { install, run } = await newStage(server);
  await install('claude-code');
  await run('claude-code', REQUEST, [{ text: 'There are two parsers. Which do you mean, CSV or XML?' }]);
  await run('claude-code', '/compact', [{ text: '<summary>Parsers.</summary>' }], { resumes });
  const { received } = await run('claude-code', 'the first', [{ text: 'Done.' }], { resumes });
  expect(received[0]).toMatch(/TASK LEDGER.*CSV or XML\?/s);
  expect(received[0]).toMatch(/TASK LEDGER.*[0-9a-f]{8}-[0-9a-f]{4}-/s);
});

it("keeps a headless run's last edit, though Claude Code exits at once", async () => {
  const { install, run, repository, operator } = await newStage(server);
  await install('claude-code');
  const input = { file_path: join(repository.cwd, 'last.txt'), content: 'text' };
  await run('claude-code', REQUEST, [{ tool: { name: 'Write', input } }, { text: 'Done.' }]);
  const [worklog] = await all(operator.worklogs());
  expect(await all(operator.entries(worklog!.taskId))).toContainEqual(
    expect.objectContaining({ content: 'last.txt' }),
  );
});

it.each(NAMES.filter((name) => name === 'claude-code' || name === 'codex'))(
  '%s stops at its usage limit',
  async (name) => {
    const { install, run, operator } = await newStage(server);
    await install(name);
    await run(name, REQUEST, [{ text: NARRATION, command: 'true' }, { ends: 'quota' }]);
    const { threads }: any = await operator.request(
      '{ threads { nodes { state stopReason resetsAt } } }',
      {},
    );
    expect(threads.nodes).toMatchObject([{ state: 'STOPPED', stopReason: 'USAGE_LIMIT' }]);
    if (name === 'codex')
      expect(Date.parse(threads.nodes[0].resetsAt) - Date.now()).toBeGreaterThan(7_000_000);
  },
);

it.runIf(NAMES.includes('copilot'))(
  "Copilot CLI acts once through Claude Code's two settings files",
  async () => {
    const { install, run, repository, operator } = await newStage(server);
    await install('claude-code', '--wait', '0');
    const asked = await run('copilot', 'continue', [
      { command: 'touch stray' },
      { text: 'What should I do?' },
    ]);
    expect(asked.received[0]!.match(/CLARIFICATION (?:NEEDED|ANSWERED)/g)).toEqual(['CLARIFICATION NEEDED']);
    expect(repository.run('ls')).toBe('notes.txt\n');

    const script = [{ command: 'git commit -am wip' }, { text: 'It waits. Next: add the index.' }];
    await run('copilot', REQUEST, script, { resumes });
    expect([repository.commits(), await all(operator.approvals())]).toMatchObject([
      1,
      [{ agent: 'copilot' }],
    ]);
    const { received } = await run('copilot', 'continue', [{ text: 'Done.' }], { resumes });
    expect(lastBinding(received)).toContain('add the index');
  },
);

it.runIf(NAMES.includes('gemini'))(
  'Gemini CLI expands a slash command, and reads no file that an offer names',
  async () => {
    const { install, run, repository, operator } = await newStage(server);
    await install('gemini');
    writeFile(join(repository.cwd, '.gemini/commands/audit.toml'), 'prompt = "List the unused exports"');
    writeFile(join(repository.cwd, 'private.txt'), 'the contents of the file');
    const first = await run('gemini', 'Move the importer as @private.txt says', [
      { text: 'I will', ends: 'stall' },
    ]);
    expect(first.received[0]).toContain('the contents of the file');
    const [worklog] = await all(operator.worklogs());
    expect(JSON.stringify([worklog, await all(operator.entries(worklog!.taskId))])).not.toContain(
      'the contents',
    );

    const { received } = await run('gemini', '/audit', [{ text: 'There are none.' }]);
    expect(received[0]).toMatch(/List the unused exports.*private\.txt/s);
    expect(received[0]).not.toContain('the contents of the file');
  },
);
