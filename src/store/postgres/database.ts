import { type Database, type Dialect, driverCodeOf, type Trouble } from '../database.ts';
import { PrismaClient as PostgresClient } from '../generated/postgres/client.ts';
import type { PrismaClient } from '../generated/sqlite/client.ts';
import { raw, sql } from '../rows.ts';
import { OUTAGE_STATES, postgresAdapter } from './adapter.ts';
import { Announcements } from './announcements.ts';
import { migratePostgres } from './migrate.ts';
import { searchIndex } from './search-index.ts';
import { type PoolSettings, readerSettings, readPostgresSettings, writerSettings } from './settings.ts';

/** A lock was not granted in time, or the transaction lost a deadlock or a conflict. It was rolled back. */
const BUSY_STATES = /^(55P03|40P01|40001)/;
/** Prisma's code for a transaction that it could not start, or finish, in time. */
const TRANSACTION_TIMEOUT = 'P2028';

function troubleOf(error: unknown): Trouble | null {
  const state = driverCodeOf(error);
  if (BUSY_STATES.test(state)) return 'BUSY';
  const isTimeout = (error as { code?: unknown } | null)?.code === TRANSACTION_TIMEOUT;
  return isTimeout || OUTAGE_STATES.test(state) ? 'OUTAGE' : null;
}

const dialect: Dialect = {
  locksPerMind: true,
  items: (items) => sql`batch_items(${JSON.stringify(items)})`,
  itemsIn: (json) => sql`batch_items(CAST(${json} AS jsonb))`,
  insert({ db, mindId }, { table, casts, onConflict }, lists) {
    const values = raw(casts.join(', '));
    return db.$executeRaw`
      INSERT INTO ${raw(table)} SELECT CAST(${mindId} AS INTEGER), ${values} FROM ${dialect.items(lists)} ${raw(onConflict)}`;
  },
  ...searchIndex,
  troubleOf,
};

export async function openPostgres(url: string): Promise<Database> {
  const settings = readPostgresSettings(url, process.env);
  const schema = await migratePostgres(settings);
  const announcements = new Announcements(settings.listenConnector);
  await announcements.open();

  function prismaClient(pool: PoolSettings): PrismaClient {
    const adapter = postgresAdapter(settings, pool);
    // Both clients are generated from one data model, and the store is typed against SQLite's.
    return new PostgresClient({ adapter, errorFormat: 'minimal' }) as unknown as PrismaClient;
  }
  // Two pools, so that writers who wait for a lock never keep a reader waiting.
  const reader = prismaClient(readerSettings(schema));
  const writer = prismaClient(writerSettings(schema));
  await Promise.all([reader.$connect(), writer.$connect()]);

  return {
    reader,
    writer,
    dialect,
    announce: (mindId) => announcements.send(mindId),
    onAnnouncement: (listener) => announcements.on('heard', listener),
    // Dead rows and old WAL are left to autovacuum and the operator: no client can overwrite them.
    erasure: null,
    takeWarning: () => null,
    async close() {
      await Promise.all([announcements.close(), reader.$disconnect(), writer.$disconnect()]);
    },
  };
}
