import { describe, expect, test } from 'vitest';
import {
  ActivityDocument,
  CloseWorklogDocument,
  DeleteWorklogDocument,
  EntryAddedDocument,
  EventsDocument,
  UpdateLedgerDocument,
} from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { cursorOf, numbered, push, pushAll } from '../support/worklogs.ts';

const server = useTestServer();

describe.each(['subscribe', 'listen'] as const)('through %s', (open) => {
  test('without a cursor it is live from now', async () => {
    const { agent, viewer } = await server.newMind();
    await push(agent, 't', 'before');
    const stream = await viewer[open](ActivityDocument);
    const { entry } = await push(agent, 't', 'after');
    expect((await stream.next()).activity).toMatchObject({
      type: 'ENTRY_ADDED',
      cursor: entry.cursor,
      at: entry.createdAt,
      actor: 'agent',
      taskId: 't',
      entry: { content: 'after' },
    });
    await stream.close();
  });

  test('with a cursor it replays across a restart, then goes on live', async () => {
    const { agent, viewer } = await server.newMind();
    const after = await cursorOf(viewer);
    await pushAll(agent, numbered('t', 450));
    await server.restart();
    const stream = await viewer[open](EntryAddedDocument, { after });
    await pushAll(agent, numbered('t', 50));
    const numbers = (await stream.take(500)).map(({ entryAdded }) => entryAdded.number);
    expect(numbers).toEqual(Array.from({ length: 500 }, (_, index) => index + 1));
    await stream.close();
  });

  test.each([
    ['a malformed cursor', async () => 'c12', 'BAD_USER_INPUT'],
    ["another mind's first cursor", async () => cursorOf((await server.newMind()).viewer), 'CURSOR_EXPIRED'],
    [
      "another mind's cursor",
      async () => (await push((await server.newMind()).agent, 't', 'x')).entry.cursor,
      'CURSOR_EXPIRED',
    ],
    ['a cursor from the future', async () => 'c999-000000000000', 'CURSOR_EXPIRED'],
  ])('%s is refused, never skipped', async (_, cursor, code) => {
    const { agent } = await server.newMind();
    await pushAll(agent, numbered('t', 5));
    const after = await cursor();
    const stream = await agent[open](ActivityDocument, { after });
    await expect(stream.next()).rejects.toMatchObject({ code });
    await expect(agent.request(EventsDocument, { after })).rejects.toMatchObject({ code });
    await stream.close();
  });
});

test.each([
  [{ types: ['WORKLOG_CLOSED', 'LEDGER_CHANGED'] }, ['LEDGER_CHANGED', 'WORKLOG_CLOSED']],
  [{ taskId: 'b' }, ['WORKLOG_CREATED', 'ENTRY_ADDED', 'WORKLOG_CLOSED']],
  [{ taskId: 'b', types: ['ENTRY_ADDED'] }, ['ENTRY_ADDED']],
  [{ threadId: 'chat' }, ['LEDGER_CHANGED']],
])('the filter %o picks the same events live, in a replay and from `events`', async (filter: any, types) => {
  const { agent } = await server.newMind();
  const after = await cursorOf(agent);
  const live = await agent.subscribe(ActivityDocument, filter);
  await push(agent, 'a', 'x');
  await push(agent, 'b', 'y');
  await agent.request(UpdateLedgerDocument, { input: { threadId: 'chat', goal: 'g' } });
  await agent.request(CloseWorklogDocument, { input: { taskId: 'b' } });
  const cursorsFrom = async (stream: typeof live) => {
    const taken = await stream.take(types.length);
    await stream.close();
    return taken.map(({ activity }) => activity.cursor);
  };

  const listed = (await agent.request(EventsDocument, filter)).events.nodes.reverse();
  expect(listed.map(({ type }) => type)).toEqual(types);
  const cursors = listed.map(({ cursor }) => cursor);
  expect(await cursorsFrom(live)).toEqual(cursors);
  expect(await cursorsFrom(await agent.subscribe(ActivityDocument, { ...filter, after }))).toEqual(cursors);
});

test('a replay holds nothing of a deleted worklog, even while its events are still in memory', async () => {
  const { agent } = await server.newMind();
  const after = await cursorOf(agent);
  const witness = await agent.subscribe(EntryAddedDocument, { after });
  await push(agent, 'doomed', 'secret');
  expect((await witness.next()).entryAdded.content).toBe('secret');
  await agent.request(DeleteWorklogDocument, { input: { taskId: 'doomed' } });
  await push(agent, 'kept', 'public');

  const entries = await agent.subscribe(EntryAddedDocument, { after });
  const events = await agent.subscribe(ActivityDocument, { after });
  expect((await entries.next()).entryAdded.content).toBe('public');
  expect((await events.take(3)).map(({ activity }) => activity)).toMatchObject([
    { type: 'WORKLOG_CREATED', worklog: null },
    { type: 'ENTRY_ADDED', entry: null },
    { type: 'WORKLOG_DELETED', actor: 'agent' },
  ]);
  await Promise.all([witness.close(), entries.close(), events.close()]);
});

test('a crowd that takes turns gets each entry once, in order, while more are written', async () => {
  const { agent, viewer } = await server.newMind();
  const crowd = await Promise.all(Array.from({ length: 100 }, () => viewer.listen(EntryAddedDocument)));
  const contents = Array.from({ length: 60 }, (_, index) => `Entry ${index}`);
  for (const content of contents) await push(agent, 't', content);

  for (const stream of crowd) {
    expect((await stream.take(contents.length)).map(({ entryAdded }) => entryAdded.content)).toEqual(
      contents,
    );
    await stream.close();
  }
});

test('shared results never cross minds or variables', async () => {
  const query = `subscription ($show: Boolean!, $after: String) {
    entryAdded(after: $after) { number content @include(if: $show) ...Later }
  }
  fragment Later on Entry { worklog { entries(after: $after) { nodes { number } } } }`;
  const [one, two] = [await server.newMind(), await server.newMind()];
  const firstCursor = (await push(one.agent, 't', 'earlier')).entry.cursor;
  await push(two.agent, 't', 'earlier');
  const streams = await Promise.all([
    one.viewer.subscribe(query, { show: true }),
    one.viewer.subscribe(query, { show: false }),
    one.viewer.subscribe(query, { show: true, after: firstCursor }),
    two.viewer.subscribe(query, { show: true }),
  ]);
  await Promise.all([push(one.agent, 't', 'of one'), push(two.agent, 't', 'of two')]);

  const seen = await Promise.all(streams.map(async (stream) => (await stream.next()).entryAdded));
  expect(seen.map(({ content, worklog }) => [content, worklog.entries.nodes.length])).toEqual([
    ['of one', 2],
    [undefined, 2],
    ['of one', 1],
    ['of two', 2],
  ]);
  await Promise.all(streams.map((stream) => stream.close()));
});

test('events too large to render together arrive one by one', async () => {
  const { agent } = await server.newMind();
  await pushAll(agent, Array(8).fill({ taskId: 't', content: 'x'.repeat(262_144) }));
  const stream = await agent.subscribe('subscription { entryAdded { number worklog { transcript } } }');
  await pushAll(agent, numbered('t', 10));
  const seen = (await stream.take(10)).map(({ entryAdded }) => entryAdded);
  expect(seen.map(({ number }) => number)).toEqual([9, 10, 11, 12, 13, 14, 15, 16, 17, 18]);
  expect(seen[9].worklog.transcript.length).toBeGreaterThan(8 * 262_144);
  await stream.close();
});

test('an open stream whose history is undone, as by a failover, ends with CURSOR_EXPIRED', async () => {
  const { agent, name } = await server.newMind();
  const stream = await agent.subscribe(ActivityDocument);
  await push(agent, 't', 'lost');
  await stream.take(2);
  const mind = `(SELECT "id" FROM "Mind" WHERE "name" = '${name}')`;
  await server.database.sql(`DELETE FROM "Event" WHERE "mindId" = ${mind} AND "position" = 2`);
  await expect(stream.next()).rejects.toMatchObject({ code: 'CURSOR_EXPIRED' });
  await stream.close();
});
