// The textbook resolver: one interactive transaction that counts the entry and stores it. It has the product's
// tables and durability, but no auth, hash, event or search index.
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { PrismaClient } from '../../../src/store/generated/sqlite/client.ts';
import { migrateSqlite } from '../../../src/store/sqlite/migrate.ts';
import { databasePath, schemaWith, serveYoga } from './serve.ts';

migrateSqlite(databasePath);
const prisma = new PrismaClient({ adapter: new PrismaBetterSqlite3({ url: `file:${databasePath}` }) });
await prisma.$executeRaw`PRAGMA synchronous = FULL`;
let position = 0;

function pushEntry(_: unknown, { input: { taskId, ...fields } }: any) {
  const row = { mindId: 1, position: ++position, bytes: 0, createdAt: Date.now() };
  return prisma.$transaction(
    async (db) => {
      const { entryCount } = await db.worklog.upsert({
        where: { mindId_id: { mindId: 1, id: taskId } },
        create: {
          ...row,
          id: taskId,
          taskId,
          status: 'ACTIVE',
          entryCount: 1,
          tail: '',
          updatedAt: row.createdAt,
        },
        update: { entryCount: { increment: 1 }, updatedAt: row.createdAt },
      });
      const data = { ...row, ...fields, worklogId: taskId, number: entryCount, stamp: 0, hash: '' };
      return { entry: await db.entry.create({ data }) };
    },
    { maxWait: 60_000 },
  );
}

serveYoga(schemaWith({ Mutation: { pushEntry } }));
