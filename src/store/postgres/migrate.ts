import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { APPLIED_MIGRATIONS_SQL, type Migration, pendingMigrations, readMigrations } from '../migrations.ts';
import { disconnect, reasonOf } from './connection.ts';
import type { PostgresSettings } from './settings.ts';

const MIGRATIONS = new URL('../../../prisma/postgres/migrations/', import.meta.url);
/** The advisory lock that `prisma migrate` takes, so that it and a starting server never migrate at once. */
const MIGRATION_LOCK = 72707369;

/** The lock ends with the transaction, so it works through a transaction pooler too. */
const BEGIN_ALONE = `
  BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL statement_timeout = 0;
  SET LOCAL lock_timeout = '60s';
  SET LOCAL idle_in_transaction_session_timeout = '30s';
  SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`;

/** The table that `prisma migrate` keeps, so that its `status` and `deploy` agree with us. */
const HISTORY_TABLE = `
  CREATE TABLE _prisma_migrations (
    id VARCHAR(36) PRIMARY KEY NOT NULL,
    checksum VARCHAR(64) NOT NULL,
    finished_at TIMESTAMPTZ,
    migration_name VARCHAR(255) NOT NULL,
    logs TEXT,
    rolled_back_at TIMESTAMPTZ,
    started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
    applied_steps_count INTEGER NOT NULL DEFAULT 0
  )`;

/** Applies the missing migrations, all or none. Returns the schema that holds the tables. */
export async function migratePostgres(settings: PostgresSettings): Promise<string> {
  const client = await settings.connector.connect();
  try {
    await client.query(BEGIN_ALONE);
    await requireUtf8(client);
    const schema = await enterSchema(client, settings.schema);
    for (const migration of pendingMigrations(readMigrations(MIGRATIONS), await history(client, schema))) {
      await apply(client, migration);
    }
    await client.query('COMMIT');
    return schema;
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new Error(`Cannot migrate the PostgreSQL database "${client.database}": ${reasonOf(error)}`);
  } finally {
    disconnect(client);
  }
}

async function requireUtf8(client: pg.Client): Promise<void> {
  const encoding = (await client.query('SHOW server_encoding')).rows[0].server_encoding;
  if (encoding === 'UTF8') return;
  throw new Error(
    `The database's encoding is ${encoding}, which cannot hold all text. ` +
      "Make one with CREATE DATABASE … ENCODING 'UTF8' TEMPLATE template0.",
  );
}

/** Here and below, nothing is made before it is known to be missing: "IF NOT EXISTS" needs the right to create. */
async function enterSchema(client: pg.Client, named: string | null): Promise<string> {
  const schema: string =
    named ?? (await client.query('SELECT current_schema')).rows[0].current_schema ?? 'public';
  const found = await client.query('SELECT FROM pg_namespace WHERE nspname = $1', [schema]);
  if (found.rowCount === 0) await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`);
  await client.query(`SET LOCAL search_path = ${pg.escapeIdentifier(schema)}`);
  return schema;
}

async function history(client: pg.Client, schema: string): Promise<Pick<Migration, 'name' | 'checksum'>[]> {
  const found = await client.query(
    "SELECT FROM pg_tables WHERE schemaname = $1 AND tablename = '_prisma_migrations'",
    [schema],
  );
  if (found.rowCount === 0) await client.query(HISTORY_TABLE);
  return (await client.query(APPLIED_MIGRATIONS_SQL)).rows;
}

async function apply(client: pg.Client, { name, sql, checksum }: Migration): Promise<void> {
  await client.query(sql);
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksum, name],
  );
}
