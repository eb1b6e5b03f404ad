import { beforeEach, describe, expect, test } from 'vitest';
import { type TestMind, useTestServer } from '../support/server.ts';
import { type Driver, INTERFACES } from './interfaces.ts';

const server = useTestServer();
const UUID = '29140fb0-1b2c-4d3e-8f90-a1b2c3d4e5f6';
const taskIds = ({ tasks }) => tasks.map((task) => task.task_id);

describe.each(INTERFACES)('over %s', (_, over) => {
  let mind: TestMind;
  let agent: Driver;
  beforeEach(async () => {
    mind = await server.newMind();
    agent = over(mind.agent);
  });

  test('a task runs from start to close', async () => {
    const task_id = 'مهمة/काम 7%?#';
    const started = await agent.push({ task_id, kind: 'Start', content: 'Begun', agent: 'a1', title: 'OTP' });
    expect(started).toMatchObject({
      duplicate: false,
      task: { task_id, status: 'active', title: 'OTP', agent: 'a1', entry_count: 1 },
      entry: { number: 1, kind: 'start' },
    });
    expect((await agent.push({ task_id, kind: 'musing', content: 'Hm' })).entry.kind).toBe('note');

    const closed = { task: { status: 'completed', entry_count: 3 } };
    expect(await agent.close({ task_id, content: 'Proof' })).toMatchObject(closed);
    expect(await agent.close({ task_id, content: 'Proof again' })).toMatchObject(closed);
    expect((await agent.push({ task_id, content: 'Late' })).task).toMatchObject({
      status: 'completed',
      entry_count: 4,
    });
    expect((await agent.close({ task_id, status: 'abandoned' })).task.status).toBe('abandoned');
    expect((await agent.briefing({ task_id })).briefing).toMatch(
      /Status: abandoned.*Begun.*Hm.*Proof.*Late/s,
    );
  });

  test('a kind is read as models write it', async () => {
    for (const kind of ['progress.', ' PROGRESS ', 'ｐｒｏｇｒｅｓｓ', '[progress]']) {
      expect((await agent.push({ task_id: 't', kind, content: 'x' })).entry.kind).toBe('progress');
    }
  });

  test('every interface reads what it wrote alike, content exactly as sent', async () => {
    const content = '\ufeff  e\u0301 كمّل 👩‍👩‍👧 + %20 &amp; "q" \\n\r\n\ttail \n';
    await agent.push({ task_id: 't', content });
    const read = (driver: Driver) =>
      Promise.all([driver.list({}), driver.search({ text: 'tail' }), driver.briefing({ task_id: 't' })]);
    const [inGraphql, ...others] = await Promise.all(INTERFACES.map(([, other]) => read(other(mind.viewer))));
    expect(inGraphql![1].entries[0].content).toBe(content);
    for (const other of others) expect(other).toMatchObject(inGraphql!);
  });

  test('a retry key holds across interfaces', async () => {
    const input = { task_id: 't', content: 'Once', idempotency_key: 'k' };
    const { entry } = await agent.push(input);
    for (const [, other] of INTERFACES) {
      expect(await other(mind.agent).push(input)).toMatchObject({
        duplicate: true,
        entry: { hash: entry.hash },
      });
    }
    await expect(agent.push({ ...input, content: 'Other' })).rejects.toMatchObject({ code: 'CONFLICT' });
  });

  test('a UUID must be a registered task, in either case', async () => {
    const notFound = { code: 'TASK_NOT_FOUND', hint: expect.stringContaining('free-form id') };
    await expect(agent.push({ task_id: UUID, content: 'x' })).rejects.toMatchObject(notFound);
    await expect(agent.push({ task_id: UUID.slice(0, -3), content: 'x' })).rejects.toMatchObject(notFound);
    await expect(agent.close({ task_id: UUID })).rejects.toMatchObject(notFound);
    expect(taskIds(await agent.list({}))).toEqual([]);

    await mind.agent.request(
      `mutation { registerAgentTask(input: {uuid: "${UUID}", title: "T"}) { __typename } }`,
    );
    expect((await agent.push({ task_id: UUID.toUpperCase(), content: 'x' })).task.task_id).toBe(UUID);
  });

  test('lists filter and page', async () => {
    for (const task_id of ['a', 'b', 'c']) await agent.push({ task_id, content: `In ${task_id}` });
    await agent.close({ task_id: 'a' });
    const first = await agent.list({ limit: 2 });
    const second = await agent.list({ limit: 2, after: first.next_cursor });
    expect([taskIds(first), taskIds(second), second.next_cursor]).toEqual([['a', 'c'], ['b'], null]);
    expect(taskIds(await agent.list({ status: 'active' }))).toEqual(['c', 'b']);
  });

  test('a sibling finds the active worklogs that have gone quiet, with their last entry', async () => {
    for (const task_id of ['quiet', 'closed', 'busy']) await agent.push({ task_id, content: 'Begun' });
    await agent.push({ task_id: 'quiet', content: 'Last words' });
    await agent.close({ task_id: 'closed' });
    server.advanceClock(600_000);
    await agent.push({ task_id: 'busy', content: 'Still here' });

    const quiet_since = Math.floor(server.now() / 1000) - 300;
    expect((await agent.list({ quiet_since })).tasks).toMatchObject([
      { task_id: 'quiet', last_entry: { number: 2, content: 'Last words' } },
    ]);
    expect(taskIds(await agent.list({ quiet_since, status: 'completed' }))).toEqual(['closed']);
  });

  test('bad input is refused with its code and cause, and stores nothing', async () => {
    const push = (fields: object) => () => agent.push({ task_id: 't', content: 'x', ...fields });
    const cases: [() => Promise<unknown>, string, RegExp][] = [
      [push({ content: ' \n' }), 'BAD_USER_INPUT', /content is blank/],
      [push({ content: undefined }), 'BAD_USER_INPUT', /content/],
      [push({ content: 5 }), 'BAD_USER_INPUT', /content/],
      [push({ content: 'a\0b' }), 'BAD_USER_INPUT', /NUL/],
      [push({ content: 'a\ud83d' }), 'BAD_USER_INPUT', /lone surrogate/],
      [push({ titel: 'x' }), 'BAD_USER_INPUT', /titel/],
      [push({ task_id: 'list' }), 'BAD_USER_INPUT', /reserved/],
      [push({ task_id: 'a\nb' }), 'BAD_USER_INPUT', /control character/],
      [push({ task_id: 'x'.repeat(201) }), 'LIMIT_EXCEEDED', /200/],
      [push({ agent: 'x'.repeat(129) }), 'LIMIT_EXCEEDED', /128/],
      [push({ content: 'é'.repeat(131_073) }), 'LIMIT_EXCEEDED', /262144/],
      [() => agent.close({ task_id: 't' }), 'TASK_NOT_FOUND', /no worklog/],
      [() => agent.close({ task_id: 't', status: 'active' }), 'BAD_USER_INPUT', /status/],
      [() => agent.list({ limit: 501 }), 'LIMIT_EXCEEDED', /500/],
      [() => agent.list({ limit: -1 }), 'BAD_USER_INPUT', /page size/],
      [() => agent.list({ after: 'nonsense' }), 'BAD_USER_INPUT', /cursor/],
      [() => agent.search({ text: '*' }), 'BAD_USER_INPUT', /no word/],
    ];
    for (const [call, code, cause] of cases) {
      await expect(call()).rejects.toMatchObject({ code, message: expect.stringMatching(cause) });
    }
    expect(taskIds(await agent.list({}))).toEqual([]);
  });

  test('a viewer only reads, another mind sees nothing, and a stranger is turned away', async () => {
    await agent.push({ task_id: 't', content: 'Secret' });
    const { entry } = await agent.push({ task_id: 't', content: 'Secret' });
    const viewer = over(mind.viewer);
    await expect(viewer.push({ task_id: 't', content: 'x' })).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await expect(viewer.close({ task_id: 't' })).rejects.toMatchObject({ code: 'FORBIDDEN' });
    expect(taskIds(await viewer.list({}))).toEqual(['t']);

    const other = over((await server.newMind()).operator);
    expect(taskIds(await other.list({}))).toEqual([]);
    expect((await other.search({ text: 'secret' })).entries).toEqual([]);
    await expect(other.briefing({ task_id: 't' })).rejects.toMatchObject({ code: 'TASK_NOT_FOUND' });
    await expect(other.close({ task_id: 't' })).rejects.toMatchObject({ code: 'TASK_NOT_FOUND' });
    await expect(other.list({ after: entry.cursor })).rejects.toMatchObject({ code: 'CURSOR_EXPIRED' });

    for (const key of [undefined, `${mind.agent.key}x`]) {
      await expect(over(server.api(key)).list({})).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    }
  });
});
