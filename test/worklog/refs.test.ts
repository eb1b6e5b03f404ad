import { createHash } from 'node:crypto';
import { beforeAll, expect, test } from 'vitest';
import { pushCommand } from '../../src/domain/worklog/commands.ts';
import { usableRefs } from '../../src/domain/worklog/refs.ts';
import { changeWorklog } from '../../src/services/worklog/worklog-changes.ts';
import { Store } from '../../src/store/store.ts';
import { opened } from '../admin/operator.ts';
import type { Api } from '../support/api.ts';
import { useTestServer } from '../support/server.ts';
import { push, pushAll } from '../support/worklogs.ts';

const server = useTestServer();
const HASH = '3f786850e387550fdab836ed7e6dc881de23001b';
const file = (value: string) => ({ kind: 'FILE' as const, value });
const commit = (value: string) => ({ kind: 'COMMIT' as const, value });
const pullRequest = (value: string) => ({ kind: 'PULL_REQUEST' as const, value });

const FIND = `query ($ref: RefInput, $repository: String, $kinds: [EntryKind!], $since: DateTime, $until: DateTime) {
  entries(ref: $ref, repository: $repository, kinds: $kinds, since: $since, until: $until) { totalCount nodes { content } }
}`;

async function found(api: Api, filter: object) {
  const { nodes, totalCount } = (await api.request(FIND, filter)).entries;
  expect(totalCount).toBe(nodes.length);
  return nodes.map((entry) => entry.content);
}

let agent: Api;
beforeAll(async () => {
  ({ agent } = await server.newMind());
  await push(agent, 'shop', 'before its repository', { refs: [file('src/café.ts')] });
  await pushAll(agent, [
    {
      taskId: 'shop',
      content: 'long hash',
      repository: 'git@example.com:acme/shop.git',
      refs: [commit(HASH)],
    },
    { taskId: 'shop', content: 'short hash', kind: 'PROGRESS', refs: [commit(HASH.slice(0, 8))] },
    { taskId: 'shop', content: 'another commit', refs: [commit(`${HASH.slice(0, 7)}fff`)] },
    {
      taskId: 'site',
      content: 'elsewhere',
      repository: 'example.com/acme/site',
      refs: [file('src/café.ts')],
    },
    { taskId: 'site', content: 'review', refs: [pullRequest('https://example.com/acme/site/pull/7')] },
  ]);
});

test.each([
  [{ ref: file('./src\\cafe\u0301.ts') }, ['elsewhere', 'before its repository']],
  [{ ref: file('src/café.ts'), repository: 'https://example.com/Acme/shop' }, ['before its repository']],
  [{ ref: file('café.ts') }, []],
  [{ ref: commit(HASH.toUpperCase()) }, ['short hash', 'long hash']],
  [{ ref: commit(HASH.slice(0, 7)) }, ['another commit', 'short hash', 'long hash']],
  [{ ref: commit(HASH.slice(0, 20)), kinds: ['PROGRESS'] }, ['short hash']],
  [{ ref: pullRequest('https://EXAMPLE.com/acme/site/pull/7/') }, ['review']],
  [{ repository: 'example.com/acme/site' }, ['review', 'elsewhere']],
])('entries are found by %j', async (filter, contents) => {
  expect(await found(agent, filter)).toEqual(contents);
});

test.each([
  [[commit('main')], 'refs[0].value'],
  [[file('a'), { kind: 'URL' as const, value: 'the docs' }], 'refs[1].value'],
  [[file(' ')], 'refs[0].value'],
  [Array.from({ length: 10 }, (_, at) => file(`${at}`.repeat(4000))), 'refs'],
])('a bad ref is refused by name, and a hook only loses that ref (%#)', async (refs, field) => {
  await expect(push(agent, 'bad', 'text', { refs })).rejects.toMatchObject({ field });
  await push(agent, 'usable', 'text', { refs: usableRefs(refs) });
});

test("the hash covers an entry's refs", async () => {
  await push(agent, 'sealed', 'text', { refs: [file('./a.ts'), file('a.ts'), commit(HASH)] });
  const read = '{ worklog(taskId: "sealed") { lastEntry { hash createdAt refs { kind value } } } }';
  const { hash, createdAt, refs } = (await agent.request(read)).worklog.lastEntry;
  expect(refs).toEqual([file('a.ts'), commit(HASH)]);
  const pairs = refs.map(({ kind, value }) => [kind, value]);
  const fields = JSON.stringify([null, 'sealed', 1, 'NOTE', null, null, 'text', createdAt, pairs]);
  expect(hash).toBe(createHash('sha256').update(fields).digest('hex'));
});

test('a period finds entries and worklogs that were stored with an earlier time', async () => {
  const { agent, name } = await server.newMind();
  const [{ id }] = await server.database.sql(`SELECT "id" FROM "Mind" WHERE "name" = '${name}'`);
  const daysAgo = (days: number) => server.now() - days * 86_400_000;
  const iso = (days: number) => new Date(daysAgo(days)).toISOString();
  await push(agent, 'live', 'first');
  await opened(server.database, (database) => {
    const commands = [3, 9, 1].map((days) =>
      pushCommand({ taskId: `old-${days}`, content: `${days}`, at: daysAgo(days) }),
    );
    return new Store(database).write(id, (tx) => changeWorklog(tx, { actor: 'test', commands }));
  });
  await push(agent, 'live', 'last');

  expect(await found(agent, { since: iso(2) })).toEqual(['last', '1', 'first']);
  expect(await found(agent, { until: iso(2) })).toEqual(['9', '3']);
  expect(await found(agent, { since: iso(4), until: iso(0.5) })).toEqual(['1', '3']);
  const { worklogs } = await agent.request(`{ worklogs(quietSince: "${iso(2)}") { nodes { taskId } } }`);
  expect(worklogs.nodes).toEqual([{ taskId: 'old-9' }, { taskId: 'old-3' }]);
});
