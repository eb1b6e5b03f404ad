import { expect, test } from 'vitest';
import { LIMITS } from '../../src/domain/limits.ts';
import { DeleteWorklogDocument, UpdateLedgerDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { eventually, numbered, openList, push } from './support.ts';

const server = useTestServer();
const ROOM_FOR_30 = { events: 30, characters: Infinity };

test.each([
  ['every event', {}],
  ['a worklog’s entries', { taskId: 'task', onlyEntries: true }],
  ['a search', { text: 'entry' }],
])('a list of %s, opened while an agent writes, holds each entry once and in order', async (_, filter) => {
  const { agent, viewer } = await server.newMind();
  await push(agent, numbered(1, 150));
  const writing = (async () => {
    for (const content of numbered(151, 170)) await push(agent, [content]);
    await push(agent, numbered(171, 400));
  })();
  const { contents, loadAll } = await openList(viewer, filter);
  await Promise.all([writing, loadAll()]);
  await eventually(() => expect(contents()).toEqual(numbered(1, 400)));
});

test.each([
  [{ kind: 'ERROR' as const }, ['disk full', 'disk gone']],
  [{ agent: 'scout' }, ['disk fine', 'disk gone']],
  [{ text: 'DISK', agent: 'scout', kind: 'ERROR' as const }, ['disk gone']],
  [{ taskId: 'other' }, ['disk gone']],
])('the filter %j picks the same from history and live', async (filter, expected) => {
  const { agent, viewer } = await server.newMind();
  const live = await openList(viewer, filter);
  await push(agent, ['disk full'], { kind: 'ERROR' });
  await push(agent, ['disk fine'], { agent: 'scout' });
  await push(agent, ['disk gone'], { kind: 'ERROR', agent: 'scout', taskId: 'other' });
  expect((await openList(viewer, filter)).contents()).toEqual(expected);
  await eventually(() => expect(live.contents()).toEqual(expected));
});

test.each([10, 25, 100])(
  '%i held events are counted, then shown, and the rest is paged back in',
  async (count) => {
    const { agent, viewer } = await server.newMind();
    await push(agent, numbered(1, 10));
    const { list, contents, loadAll } = await openList(viewer, {}, ROOM_FOR_30);
    list.hold(true);
    await push(agent, numbered(11, 10 + count));
    await eventually(() => expect(list.state.value.heldCount).toBe(count));
    expect(contents()).toEqual(numbered(1, 10));

    list.hold(false);
    expect(contents()).toEqual(numbered(1, 10 + count).slice(-30));
    await loadAll();
    expect(contents()).toEqual(numbered(1, 10 + count));
  },
);

test('long entries push old ones out of memory', async () => {
  const { agent, viewer } = await server.newMind();
  const { contents } = await openList(viewer, {}, { events: 1000, characters: 2500 });
  const [a, b, c] = ['a', 'b', 'c'].map((letter) => letter.repeat(1000));
  await push(agent, [a!, b!, c!]);
  await eventually(() => expect(contents()).toEqual([b, c]));
});

test('a page that passes the response limit is read in smaller ones', async () => {
  const { agent, viewer } = await server.newMind();
  const longest = '-'.repeat(LIMITS.contentBytes);
  for (let batch = 0; batch < 5; batch++) await push(agent, Array(14).fill(longest));
  const { list, contents, loadAll } = await openList(viewer);
  await loadAll();
  expect([list.state.value.error, contents().length]).toEqual([null, 70]);
});

test('a deleted worklog’s text leaves the list', async () => {
  const { agent, viewer } = await server.newMind();
  await push(agent, ['a leaked secret']);
  await push(agent, ['kept'], { taskId: 'other' });
  const { contents } = await openList(viewer, { types: ['ENTRY_ADDED'] });
  await agent.request(DeleteWorklogDocument, { input: { taskId: 'task' } });
  await eventually(() => expect(contents()).toEqual(['kept']));
});

test('a list opens at an entry, with what came just after it, and pages back from there', async () => {
  const { agent, viewer } = await server.newMind();
  const { pushEntries } = await push(agent, numbered(1, 300));
  const openAt = (number: number) =>
    openList(viewer, {
      taskId: 'task',
      onlyEntries: true,
      at: pushEntries.results[number - 1]!.entry.cursor,
    });

  const past = await openAt(150);
  await past.loadAll();
  expect(past.contents()).toEqual(numbered(1, 169));
  expect(past.list.state.value.newerAt).toBe(pushEntries.results[169]!.entry.cursor);

  const recent = await openAt(295);
  await push(agent, ['entry 301']);
  await eventually(() => expect(recent.contents()).toEqual(numbered(201, 301)));
});

test('a corrupt ledger does not take the feed down', async () => {
  const { agent, viewer } = await server.newMind();
  await agent.request(UpdateLedgerDocument, { input: { threadId: 'corrupt', goal: 'Ship it' } });
  await push(agent, ['still here']);
  await server.database.sql(`UPDATE "Ledger" SET "body" = '{' WHERE "threadId" = 'corrupt'`);
  const { list, contents } = await openList(viewer);
  expect(contents()).toEqual(['still here']);
  expect(list.state.value.rows.at(-1)!.event).toMatchObject({ type: 'LEDGER_CHANGED' });
});

test('a search that the server refuses says why', async () => {
  const { list } = await openList((await server.newMind()).viewer, { text: '???' });
  expect(list.state.value.error).toContain('no word');
});
