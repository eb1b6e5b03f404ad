import { expect, test } from 'vitest';
import { isPostgres } from '../support/database.ts';
import { IntegrityDocument, PushEntryDocument, UpdateLedgerDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { contentsOf, eventTypes, worklogOf } from '../support/worklogs.ts';

const server = useTestServer();

/** A cursor's second part is drawn once for each commit. */
const commitOf = (cursor: string) => cursor.split('-')[1];

/** Calls sent down one socket in one go wait in line together. */
async function sendTogether(agent: any, calls: { query: unknown; input: object }[]) {
  const client = agent.socket();
  const replies = await Promise.all(
    calls.map(
      async ({ query, input }) =>
        (await client.iterate({ query: String(query), variables: { input } }).next()).value,
    ),
  );
  await client.dispose();
  return replies;
}

const pushOf = (content: string, taskId = 't') => ({ query: PushEntryDocument, input: { taskId, content } });

test('waiting writes share a commit, and a refused one fails alone', async () => {
  const { agent } = await server.newMind();
  const replies = await sendTogether(agent, [
    pushOf('1'),
    pushOf('lost', '29140fb0-7c1e-4b7a-9d3e-5f6a7b8c9d0e'),
    pushOf('2'),
    // It has created its worklog by the time that it is refused.
    {
      query: UpdateLedgerDocument,
      input: { threadId: 'c', taskId: 'undone', steps: [{ number: 9, status: 'DONE' }] },
    },
    pushOf('3'),
  ]);

  expect(replies.map((reply) => reply.errors?.[0].extensions.code)).toEqual([
    undefined,
    'TASK_NOT_FOUND',
    undefined,
    'BAD_USER_INPUT',
    undefined,
  ]);
  const { entries } = (await worklogOf(agent, 't'))!;
  expect(contentsOf(entries)).toEqual(['1', '2', '3']);
  expect(new Set(entries.nodes.map(({ cursor }) => commitOf(cursor))).size).toBeLessThan(3);
  expect(await worklogOf(agent, 'undone')).toBeNull();
  expect(await eventTypes(agent)).toEqual(['WORKLOG_CREATED', 'ENTRY_ADDED', 'ENTRY_ADDED', 'ENTRY_ADDED']);
});

test('a write that the database rejects fails alone, masked and logged, and leaves no event', async () => {
  const { agent } = await server.newMind();
  await server.database.sql(
    isPostgres
      ? `ALTER TABLE "Entry" ADD CONSTRAINT tripwire CHECK ("content" <> 'poison')`
      : `CREATE TRIGGER tripwire BEFORE INSERT ON "Entry" WHEN NEW."content" = 'poison'
         BEGIN SELECT RAISE(ABORT, 'tripwire'); END`,
  );
  const replies = await sendTogether(agent, [pushOf('1'), pushOf('poison'), pushOf('2')]);

  expect(replies[1].errors).toMatchObject([{ extensions: { code: 'INTERNAL_SERVER_ERROR' } }]);
  expect(JSON.stringify(replies)).not.toContain('tripwire');
  expect(JSON.stringify(server.logs)).toContain('tripwire');
  expect(JSON.stringify(server.logs)).not.toContain('poison');
  expect(contentsOf((await worklogOf(agent, 't'))?.entries)).toEqual(['1', '2']);
  expect((await agent.request(IntegrityDocument, { taskId: 't' })).worklog?.integrity?.intact).toBe(true);
  expect(await eventTypes(agent)).toEqual(['WORKLOG_CREATED', 'ENTRY_ADDED', 'ENTRY_ADDED']);
});

test.each([
  ['only appends', []],
  ['appends and another write', [{ query: UpdateLedgerDocument, input: { threadId: 'c', goal: 'Stay' } }]],
])('a statement that fails halfway leaves none of its rows, in a commit of %s', async (name, others) => {
  const { agent } = await server.newMind();
  const twin = `twin${name.length}`;
  await server.database.sql(`CREATE UNIQUE INDEX ${twin} ON "Entry" ("content") WHERE "content" = '${twin}'`);
  const contents = Array.from({ length: 20 }, (_, index) => ([2, 5].includes(index) ? twin : `word${index}`));
  const replies = await sendTogether(agent, [...contents.map((content) => pushOf(content)), ...others]);

  expect(replies.flatMap((reply, index) => (reply.errors ? index : []))).toEqual([5]);
  expect(contentsOf((await worklogOf(agent, 't'))?.entries)).toEqual(contents.toSpliced(5, 1));
  expect((await agent.request(IntegrityDocument, { taskId: 't' })).worklog?.integrity?.intact).toBe(true);
  const found: any = await agent.request(`{ searchEntries(text: "${twin}") { nodes { number } } }`);
  expect(found.searchEntries.nodes).toEqual([{ number: 3 }]);
});

test('a write that has a commit to itself leaves nothing when it is refused', async () => {
  const { agent } = await server.newMind();
  const input = { threadId: 'c', taskId: 'undone', steps: [{ number: 9, status: 'DONE' }] };
  const [reply] = await sendTogether(agent, [{ query: UpdateLedgerDocument, input }]);

  expect(reply.errors[0].extensions.code).toBe('BAD_USER_INPUT');
  expect(await worklogOf(agent, 'undone')).toBeNull();
  expect(await eventTypes(agent)).toEqual([]);
});
