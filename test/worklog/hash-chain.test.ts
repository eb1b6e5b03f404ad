import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { isPostgres } from '../support/database.ts';
import { IntegrityDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { numbered, push, pushAll, worklogOf } from '../support/worklogs.ts';

const server = useTestServer();

async function chainOf(count: number) {
  const { agent } = await server.newMind();
  await pushAll(agent, numbered('t', count));
  const { id } = (await worklogOf(agent, 't'))!;
  return {
    where: (number: number) => `WHERE "worklogId" = '${id}' AND "number" = ${number}`,
    integrity: async () => (await agent.request(IntegrityDocument, { taskId: 't' })).worklog?.integrity,
  };
}

test('a client can recompute every hash from the documented recipe', async () => {
  const { agent } = await server.newMind();
  await push(agent, 'مهمة', 'first "line"\r\n😀', { kind: 'START', agent: 'scout', title: 'Title' });
  await Promise.all(numbered('', 20).map(({ content }) => push(agent, 'مهمة', content)));

  let previous: string | null = null;
  const { nodes } = (await worklogOf(agent, 'مهمة'))!.entries;
  for (const { taskId, number, kind, agent: author, title, content, createdAt, hash } of nodes) {
    const fields: string = JSON.stringify([
      previous,
      taskId,
      number,
      kind,
      author,
      title,
      content,
      createdAt,
    ]);
    expect(hash).toBe(createHash('sha256').update(fields).digest('hex'));
    previous = hash;
  }
  expect(nodes).toHaveLength(21);
});

test('the database itself refuses to update an entry', async () => {
  const { where, integrity } = await chainOf(3);
  await expect(server.database.sql(`UPDATE "Entry" SET "content" = 'forged' ${where(2)}`)).rejects.toThrow(
    /never/,
  );
  expect(await integrity()).toEqual({ intact: true, firstBrokenNumber: null });
});

test.each([1, 3, 5])('integrity finds that entry %i of 5 is missing', async (number) => {
  const { where, integrity } = await chainOf(5);
  await server.database.sql(`DELETE FROM "Entry" ${where(number)}`);
  expect(await integrity()).toEqual({ intact: false, firstBrokenNumber: number });
});

test('integrity finds an entry that was changed with the trigger out of the way', async () => {
  const { where, integrity } = await chainOf(5);
  await server.database.sql(
    isPostgres ? 'ALTER TABLE "Entry" DISABLE TRIGGER USER' : 'DROP TRIGGER "Entry_never_changes"',
  );
  await server.database.sql(`UPDATE "Entry" SET "agent" = 'someone else' ${where(4)}`);
  expect(await integrity()).toEqual({ intact: false, firstBrokenNumber: 4 });
});
