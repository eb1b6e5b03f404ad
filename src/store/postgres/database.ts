import { PrismaPg } from '@prisma/adapter-pg';
import type { Database, Dialect } from '../database.ts';
import { PrismaClient as PostgresClient } from '../generated/postgres/client.ts';
import type { PrismaClient } from '../generated/sqlite/client.ts';
import { sql } from '../rows.ts';
import { Announcements } from './announcements.ts';
import { migratePostgres } from './migrate.ts';
import { createPool } from './pool.ts';
import { searchIndex } from './search-index.ts';
import type { PostgresSettings } from './settings.ts';
import { type PoolSettings, readerSettings, writerSettings } from './transaction-settings.ts';
import { troubleOf } from './trouble.ts';

const dialect: Dialect = {
  locksPerMind: true,
  items: (items) => sql`batch_items(${JSON.stringify(items)})`,
  ...searchIndex,
  troubleOf,
};

export async function openPostgres(settings: PostgresSettings): Promise<Database> {
  const schema = await migratePostgres(settings);
  const announcements = new Announcements(settings.listenUrl);
  await announcements.open();

  function prismaClient(pool: PoolSettings): PrismaClient {
    const adapter = new PrismaPg(createPool(settings, pool), { schema, disposeExternalPool: true });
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
    async close() {
      await Promise.all([announcements.close(), reader.$disconnect(), writer.$disconnect()]);
    },
  };
}
