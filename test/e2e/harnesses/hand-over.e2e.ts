// An agent is killed in mid-task. Another harness is opened in the same repository, and carries on.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { all, eventually, pendingCard } from '../../client/clients.ts';
import { useTestServer } from '../../support/server.ts';
import type { ProgramName } from './programs.ts';
import type { Step } from './scripted-model.ts';
import { NAMES, newStage } from './stage.ts';

const server = useTestServer();
const REQUEST = 'Move the importer to the new parser';
const TOKEN = `ghp_${'aB3dE6gH9'.repeat(4)}`;
const STEPS = ['Move the CSV reader', 'Move the XML reader', 'Delete the old parser'];

/** Each harness's own tools for a to-do list and for writing a file. */
function toolsOf(name: ProgramName) {
  const list = (field: string, done: number) =>
    STEPS.map((text, index) => ({
      [field]: text,
      status: index < done ? 'completed' : index === done ? 'in_progress' : 'pending',
    }));
  const call = (name: string, input: object): Step => ({ tool: { name, input } });
  const content = 'export const contents = 1;';
  return {
    'claude-code': {
      plan: (done: number) =>
        done === 0
          ? STEPS.map((subject) => call('TaskCreate', { subject, description: subject }))
          : [
              call('TaskUpdate', { taskId: '1', status: 'completed' }),
              call('TaskUpdate', { taskId: '2', status: 'in_progress' }),
            ],
      write: (file_path: string) => call('Write', { file_path, content }),
    },
    codex: {
      plan: (done: number) => [call('update_plan', { plan: list('step', done) })],
      write: (path: string) => ({
        command: `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch\nEND`,
      }),
    },
    gemini: {
      plan: (done: number) => [call('write_todos', { todos: list('description', done) })],
      write: (file_path: string) => call('write_file', { file_path, content }),
    },
    opencode: {
      plan: (done: number) => [
        call('todowrite', { todos: list('content', done).map((todo) => ({ ...todo, priority: 'high' })) }),
      ],
      write: (filePath: string) => call('write', { filePath, content }),
    },
    copilot: {
      // Its to-do list is a database that it changes with SQL, which the hook does not follow.
      plan: () => [],
      write: (path: string) => call('create', { path, file_text: content }),
    },
  }[name];
}

it.each(NAMES.map((name, index) => [name, NAMES[(index + 1) % NAMES.length]!] as const))(
  '%s is killed, and %s carries on after one "continue"',
  async (first, second) => {
    const { agent, operator, repository, install, run } = await newStage(server);
    await install(first);
    await install(second);
    const worklog = async () => (await all(agent.worklogs()))[0]!;
    const approve = async () =>
      operator.decideApproval({ id: (await pendingCard(operator)).id, approve: true });

    const { plan, write } = toolsOf(first);
    const killed = await run(first, `${REQUEST}. The token is ${TOKEN}`, [
      ...plan(0),
      write(join(repository.cwd, 'csv.ts')),
      {
        command: 'git add csv.ts && git commit -qm "Move the CSV reader over"',
        before: () => void approve(),
      },
      ...plan(1),
      { command: 'echo "xml.test.ts: 2 failed"; exit 1' },
      { text: 'Two tests fail, so I will', ends: 'stall' },
    ]);
    expect(killed.code).toBeNull();
    // Hooks that run in the background outlive their harness.
    await eventually(async () => (await worklog()).lastEntry?.title === 'Command failed');

    const next = toolsOf(second).write(join(repository.cwd, 'xml.ts'));
    const { received } = await run(second, 'continue', [next, { text: 'The XML reader is moved.' }]);
    const handedOver = received[0]!.slice(received[0]!.lastIndexOf('WORK TAKEN OVER'));
    const commit = repository.run('git rev-parse --short=7 HEAD').trim();
    for (const fact of [
      REQUEST,
      ...(plan(0).length > 0 ? STEPS : []),
      'csv.ts',
      commit,
      'xml.test.ts: 2 failed',
    ])
      expect(handedOver).toContain(fact);
    expect(received[0]).not.toMatch(/aB3dE6|export const contents/);

    expect(repository.run('ls')).toContain('xml.ts');
    // It stays open for the steps that are left.
    expect(await all(agent.worklogs())).toMatchObject([
      { status: plan(0).length > 0 ? 'ACTIVE' : 'COMPLETED' },
    ]);
    const entries = await all(agent.entries((await worklog()).taskId));
    expect(
      entries
        .filter((entry) => entry.agent?.startsWith(second) && entry.kind !== 'CLOSE')
        .map(({ content }) => content)
        .sort(),
    ).toEqual(['The XML reader is moved.', 'xml.ts']);
  },
);

it.each(NAMES)(
  '%s closes the worklog of a finished conversation, and the next hears nothing of it',
  async (name) => {
    const { agent, install, run } = await newStage(server);
    await install(name);
    await run(name, REQUEST, [{ command: 'echo moved > importer.ts' }, { text: 'The importer is moved.' }]);
    const [worklog] = await all(agent.worklogs());
    expect(worklog).toMatchObject({ title: REQUEST, status: 'COMPLETED' });
    const contents = (await all(agent.entries(worklog!.taskId))).map(({ content }) => content);
    expect(contents).toEqual(expect.arrayContaining([REQUEST, 'importer.ts', 'The importer is moved.']));
    const { received } = await run(name, 'continue', [{ text: 'What should I do?' }]);
    expect(received[0]).not.toContain(REQUEST);
  },
);
