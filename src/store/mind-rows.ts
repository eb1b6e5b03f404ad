import { type Fields, RECORDS, type RowKind } from '../domain/transfer/records.ts';
import type { Entry } from '../domain/worklog/worklog.ts';
import { atPositions, eventsByTask, removeEntryKeys, writeEntryKeys } from './block-keys.ts';
import type { Scope } from './database.ts';
import { insertEntries, withRefs } from './entries.ts';
import { insertEvents } from './events.ts';
import type { Prisma } from './generated/sqlite/client.ts';
import { empty, identifiers, join, raw, type Sql, select, sql } from './rows.ts';
import { findOwners, saveDeletedClaims } from './worklogs.ts';

/** These bound the memory of one page. */
const PAGE_ROWS = 500;
const PAGE_BYTES = 1024 * 1024;

type Column<Kind extends RowKind> = keyof Fields<Kind> & string;

interface Table<Kind extends RowKind> {
  readonly name: Prisma.ModelName;
  /** The rest of the primary key, after the mind. */
  readonly key: readonly Column<Kind>[];
  /** Whether a row can be long, with `bytes` saying how long. */
  readonly isSized?: true;
  /** Leaves out what was deleted and is not yet purged. */
  readonly visible?: Sql;
  insert(scope: Scope, rows: readonly Fields<Kind>[]): Promise<unknown>;
}

const owned = <Row>({ mindId }: Scope, rows: readonly Row[]) => ({
  data: rows.map((row) => ({ ...row, mindId })),
});

/** Every table that holds a mind's rows. The search index is not one: it is rebuilt from the entries. */
export const TABLES: { readonly [Kind in RowKind]: Table<Kind> } = {
  key: {
    name: 'ApiKey',
    key: ['id'],
    insert: (scope, rows) => scope.db.apiKey.createMany(owned(scope, rows)),
  },
  agentTask: {
    name: 'AgentTask',
    key: ['uuid'],
    insert: (scope, rows) => scope.db.agentTask.createMany(owned(scope, rows)),
  },
  worklog: {
    name: 'Worklog',
    key: ['id'],
    visible: raw('AND t."taskId" IS NOT NULL'),
    insert: (scope, rows) =>
      scope.db.worklog.createMany(
        owned(
          scope,
          rows.map((row) => ({ ...row, tail: '' })),
        ),
      ),
  },
  deletedClaim: {
    name: 'DeletedClaim',
    key: ['taskHash'],
    insert: saveDeletedClaims,
  },
  entry: {
    name: 'Entry',
    key: ['position'],
    isSized: true,
    visible: raw(`AND (SELECT w."taskId" FROM "Worklog" w
      WHERE w."mindId" = t."mindId" AND w."id" = t."worklogId") IS NOT NULL`),
    async insert(scope, rows) {
      await insertEntries(scope, rows.map(withRefs) as Entry[], await findOwners(scope, rows));
      await writeEntryKeys(scope, positionsOf(rows));
    },
  },
  event: {
    name: 'Event',
    key: ['position'],
    async insert(scope, rows) {
      await insertEvents(scope, rows as Parameters<typeof insertEvents>[1]);
      await eventsByTask.write(scope, atPositions(scope, positionsOf(rows)));
    },
  },
  thread: {
    name: 'Thread',
    key: ['threadId'],
    insert: (scope, rows) => scope.db.thread.createMany(owned(scope, rows)),
  },
  turn: {
    name: 'Turn',
    key: ['position'],
    insert: (scope, rows) => scope.db.turn.createMany(owned(scope, rows)),
  },
  ledger: {
    name: 'Ledger',
    key: ['id'],
    isSized: true,
    insert: (scope, rows) => scope.db.ledger.createMany(owned(scope, rows)),
  },
  question: {
    name: 'Question',
    key: ['id'],
    insert: (scope, rows) => scope.db.question.createMany(owned(scope, rows)),
  },
  message: {
    name: 'Message',
    key: ['id'],
    insert: (scope, rows) => scope.db.message.createMany(owned(scope, rows)),
  },
  receipt: {
    name: 'Receipt',
    key: ['threadId', 'kind', 'key'],
    insert: (scope, rows) => scope.db.receipt.createMany(owned(scope, rows)),
  },
  approval: {
    name: 'Approval',
    key: ['id'],
    isSized: true,
    insert: (scope, rows) => scope.db.approval.createMany(owned(scope, rows)),
  },
};

const positionsOf = (rows: readonly { position: number }[]) => rows.map((row) => row.position);

const rowsOf = ({ mindId }: Scope, kind: RowKind) =>
  sql`${identifiers([TABLES[kind].name])} AS t WHERE t."mindId" = ${mindId}`;

/** How many of the first rows of `source` make a page. */
async function pageLength(scope: Scope, kind: RowKind, source: Sql): Promise<number> {
  if (!TABLES[kind].isSized) return PAGE_ROWS;
  const sizes = await select<{ bytes: number }>(scope, sql`SELECT "bytes" FROM ${source} LIMIT ${PAGE_ROWS}`);
  let total = 0;
  const filled = sizes.findIndex(({ bytes }) => {
    total += bytes;
    return total >= PAGE_BYTES;
  });
  return filled === -1 ? PAGE_ROWS : filled + 1;
}

export async function countRows(scope: Scope, kind: RowKind): Promise<number> {
  const query = sql`SELECT COUNT(*) AS "count" FROM ${rowsOf(scope, kind)} ${TABLES[kind].visible ?? empty}`;
  const [row] = await select<{ count: number }>(scope, query);
  return row?.count ?? 0;
}

/** All of a mind's rows of one kind, in pages of bounded size. */
export async function* rowPages<Kind extends RowKind>(
  scope: Scope,
  kind: Kind,
): AsyncGenerator<Fields<Kind>[]> {
  const { key, visible = empty }: Table<Kind> = TABLES[kind];
  const fields = identifiers(Object.keys(RECORDS[kind].shape));
  for (let after = empty; ; ) {
    const source = sql`${rowsOf(scope, kind)} ${visible} ${after} ORDER BY ${identifiers(key)}`;
    const length = await pageLength(scope, kind, source);
    const rows = await select<Fields<Kind>>(scope, sql`SELECT ${fields} FROM ${source} LIMIT ${length}`);
    const last = rows.at(-1);
    if (!last) return;
    yield rows;
    after = sql`AND (${identifiers(key)}) > (${join(key.map((name) => last[name]))})`;
  }
}

export async function insertRows<Kind extends RowKind>(
  scope: Scope,
  kind: Kind,
  rows: readonly Fields<Kind>[],
) {
  const table: Table<Kind> = TABLES[kind];
  await table.insert(scope, rows);
}

/** Deletes one page of a mind's rows. Returns whether there were any. */
export async function deleteRowPage(scope: Scope, kind: RowKind): Promise<boolean> {
  const key = identifiers(TABLES[kind].key);
  const source = sql`${rowsOf(scope, kind)} ORDER BY ${key}`;
  const page = sql`SELECT ${key} FROM ${source} LIMIT ${await pageLength(scope, kind, source)}`;
  if (kind === 'entry') {
    const positions = positionsOf(await select(scope, page));
    await removeEntryKeys(scope, positions);
    await scope.dialect.unindex(scope, positions);
  }
  if (kind === 'event') await eventsByTask.remove(scope, sql`"position" IN (${page})`);
  return (await scope.db.$executeRaw`DELETE FROM ${rowsOf(scope, kind)} AND (${key}) IN (${page})`) > 0;
}
