import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { exported, problemsIn } from '../admin/operator.ts';
import * as op from '../support/generated/graphql.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { Reporter } from './reporter.ts';

const server = useTestServer();
let mind: TestMind;
let claude: Reporter;
beforeEach(async () => {
  mind = await server.newMind();
  claude = new Reporter(mind, 'claude');
});

const REQUEST = 'Quietly draft the severance letter for the Zanzibar office';
const stored = async () => (await exported(server.database, mind.name)).toString().toLowerCase();
const deleteThread = (threadId: string) =>
  mind.operator.request(op.DeleteThreadDocument, { input: { threadId } });
const deleteWorklog = (taskId: string) =>
  mind.operator.request(op.DeleteWorklogDocument, { input: { taskId, idempotencyKey: 'once' } });

/** Work with a card, which two threads were offered. One has not answered, and one said no. */
async function offeredWork(fields: object = {}): Promise<string> {
  const { thread } = await claude.send(
    [
      { prompt: { text: REQUEST } },
      { call: { tool: 'Read', summary: 'zanzibar.md' } },
      { git: { uncommitted: ['zanzibar.md'] } },
      { steps: { plan: ['List the Zanzibar staff'] } },
      { reply: { text: 'The list is begun. Next: write to Zanzibar.' } },
    ],
    fields,
  );
  await claude.toolCall('git push');
  for (const name of ['undecided', 'declined']) {
    const other = new Reporter(mind, name);
    await other.send([{ prompt: { text: 'hi' } }, { reply: { text: 'Hello.' } }]);
    const { context } = await other.say('continue');
    expect(context).toContain('Zanzibar');
    await other.reply(context);
    if (name === 'declined') await other.say('no, stop');
  }
  return thread.worklog.taskId;
}

test('deleting a recorded worklog takes its words from its thread, its heir and those that were offered it', async () => {
  const taskId = await offeredWork();
  const heir = new Reporter(mind, 'heir');
  await heir.say('continue');
  expect((await heir.say('yes')).source).toBe('HAND_OVER');
  await heir.say('New topic: write the release notes for the mobile app');

  await deleteWorklog(taskId);
  expect(await stored()).not.toMatch(/zanzibar|severance/);
  expect(await claude.thread()).toMatchObject({ title: null, firstRequest: null, worklog: null });
  expect((await heir.thread()).title).toContain('release notes');
  expect((await new Reporter(mind, 'undecided').say('yes')).nextAction).toBeNull();
  expect(await problemsIn(server.database)).toEqual([]);
});

test.each([true, false])(
  'a task id that 0.2 made of the first words goes too; thread first: %s',
  async (isFirst) => {
    const live = await mind.viewer.subscribe('subscription { activity { cursor } }');
    onTestFinished(live.close);
    const taskId = await offeredWork({ taskId: 'quietly-draft-the-severance-letter-0a1b2c3d' });
    if (isFirst) await deleteThread('claude');
    await deleteWorklog(taskId);
    expect(await stored()).not.toMatch(/zanzibar|severance/);

    // The first subscriber has kept these events in memory.
    const after = (await live.next()).activity.cursor;
    const replay = await mind.viewer.subscribe(
      `subscription { activity(after: "${after}") { type taskId } }`,
    );
    onTestFinished(replay.close);
    const taskIds = new Set<string | null>();
    for (let type = ''; type !== 'WORKLOG_DELETED'; ) {
      const { activity } = await replay.next();
      taskIds.add(activity.taskId);
      type = activity.type;
    }
    expect([...taskIds].filter((id) => id?.endsWith('0a1b2c3d'))).toEqual(['work-0a1b2c3d']);
    expect((await deleteWorklog(taskId)).deleteWorklog).toMatchObject({ taskId });
  },
);
