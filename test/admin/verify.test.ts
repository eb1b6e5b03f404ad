import { beforeAll, expect, it } from 'vitest';
import { isPostgres } from '../support/database.ts';
import { useTestServer } from '../support/server.ts';
import { databaseForTest, exported, imported, problemsIn } from './operator.ts';
import { fillSampleMind, push } from './sample-mind.ts';

const server = useTestServer();
let file: string;

beforeAll(async () => {
  await fillSampleMind(await server.newMind('sample'));
  file = await exported(server.database, 'sample');
});

const ALLOW_UPDATES = `DROP TRIGGER "Entry_never_changes"${isPostgres ? ' ON "Entry"' : ''}`;
const FIRST_ENTRY = `"idempotencyKey" = 'push-1'`;

it('finds nothing wrong with a sound mind, also while it is written to', async () => {
  const { agent } = await server.newMind();
  let isVerifying = true;
  const writer = (async () => {
    while (isVerifying) await push(agent, 'busy', 'More');
  })();
  for (let round = 0; round < 3; round++) expect(await problemsIn(server.database)).toEqual([]);
  isVerifying = false;
  await writer;
});

it.each<[string, string, RegExp]>([
  [
    'altered content',
    `UPDATE "Entry" SET "content" = 'x' WHERE ${FIRST_ENTRY}`,
    /“brand-names”.*entry 1 is altered/,
  ],
  ['a wrong number', `UPDATE "Entry" SET "number" = 9 WHERE "number" = 3`, /“brand-names”.*entry 3 /],
  ['a missing last entry', `DELETE FROM "Entry" WHERE "number" = 3`, /“brand-names”.*entry 3 /],
  [
    'entries with no worklog',
    `DELETE FROM "Worklog" WHERE "taskId" = 'brand-names'`,
    /position 2 has no worklog/,
  ],
  ['a missing first event', `DELETE FROM "Event" WHERE "position" = 1`, /missing from 1 on/],
  ['an entry with no event', `DELETE FROM "Event" WHERE "position" = 2`, /position 2 has no event/],
  ['a missing last event', `DELETE FROM "Event" WHERE "type" = 'YOLO_CHANGED'`, /Events are missing from/],
  ['events past the end', `UPDATE "Mind" SET "lastPosition" = 5`, /last event is not the one/],
  [
    'a corrupt ledger',
    `UPDATE "Ledger" SET "body" = '{' WHERE "threadId" = 'unclear'`,
    /“unclear” cannot be read/,
  ],
  [
    'a ledger ahead of its events',
    `UPDATE "Ledger" SET "version" = 7 WHERE "threadId" = 'unclear'`,
    /version 7, but has 1 event/,
  ],
  ['a missing ledger', `DELETE FROM "Ledger" WHERE "threadId" = 'unclear'`, /points at is missing/],
  ['a missing card', `DELETE FROM "Approval"`, /points at is missing/],
  ['an entry that is not indexed', `DELETE FROM "EntrySearch"`, /3 entries that search cannot find/],
])('reports %s', async (_, damage, problem) => {
  const copy = await databaseForTest();
  await imported(copy, file);
  await copy.sql(ALLOW_UPDATES);
  await copy.sql(damage);
  expect(await problemsIn(copy)).toContainEqual(expect.stringMatching(problem));
});
