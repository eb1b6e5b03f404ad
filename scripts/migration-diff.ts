/**
 * Prints the SQL that would bring the committed migrations up to prisma/schema.prisma, and fails if there
 * is any. Its output is the start of a new migration. It needs no download: the engine is WebAssembly.
 * PostgreSQL's migrations are checked too when WORKLOG_TEST_POSTGRES_URL names a server.
 */
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { PrismaPg } from '@prisma/adapter-pg';
import {
  bindMigrationAwareSqlAdapterFactory,
  type SqlMigrationAwareDriverAdapterFactory,
} from '@prisma/driver-adapter-utils';
import * as engineBindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import { migratePostgres } from '../src/store/postgres/migrate.ts';
import { readPostgresSettings } from '../src/store/postgres/settings.ts';
import { migrateSqlite } from '../src/store/sqlite/migrate.ts';
import { postgresSchema } from './postgres-schema.ts';

const FTS_TABLES = ['', '_config', '_data', '_docsize', '_idx'].map((suffix) => `EntrySearch${suffix}`);

const wasm = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
const { instance } = await WebAssembly.instantiate(readFileSync(wasm), {
  './schema_engine_bg.js': engineBindings,
});
engineBindings.__wbg_set_wasm(instance.exports);
(instance.exports.__wbindgen_start as () => void)();

/** `externalTables` are those that only the migrations know. */
async function reportDrift(
  name: string,
  content: string,
  adapter: SqlMigrationAwareDriverAdapterFactory,
  externalTables: string[],
): Promise<void> {
  const files = [{ path: 'schema.prisma', content }];
  const engine = await engineBindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', content]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: tmpdir() },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables, externalEnums: [] },
  });
  console.log(
    exitCode === 0 ? `-- The ${name} migrations match prisma/schema.prisma.` : `-- ${name}\n${stdout}`,
  );
  process.exitCode ||= exitCode;
}

/** The engine writes a partial index's name as a double-quoted string, which better-sqlite3 refuses. */
class SqliteAdapter extends PrismaBetterSqlite3 {
  override async connect() {
    const connection = await super.connect();
    const queryRaw = connection.queryRaw.bind(connection);
    connection.queryRaw = (query) =>
      queryRaw({ ...query, sql: query.sql.replace(/name ?= ?"(\w+)"/, "name = '$1'") });
    return connection;
  }
}

async function checkSqlite(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'worklog-diff-'));
  try {
    const path = join(folder, 'migrated.db');
    migrateSqlite(path);
    const adapter = new SqliteAdapter({ url: `file:${path}` });
    await reportDrift('SQLite', readFileSync('prisma/schema.prisma', 'utf8'), adapter, FTS_TABLES);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The engine reads catalog columns of the one-byte type "char", which the adapter does not know. */
function catalogPool(url: string): pg.Pool {
  const { CHAR, TEXT } = pg.types.builtins;
  const pool = new pg.Pool({ connectionString: url });
  const send = pool.query.bind(pool);
  return Object.assign(pool, {
    async query(config: pg.QueryConfig) {
      const result = await send(config);
      for (const field of result.fields) if (field.dataTypeID === CHAR) field.dataTypeID = TEXT;
      return result;
    },
  });
}

async function checkPostgres(serverUrl: string): Promise<void> {
  const name = `worklog_diff_${randomBytes(6).toString('hex')}`;
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  const server = new pg.Client(serverUrl);
  await server.connect();
  await server.query(`CREATE DATABASE ${name}`);
  const pool = catalogPool(url);
  try {
    const schema = await migratePostgres(readPostgresSettings(url, {}));
    await reportDrift('PostgreSQL', postgresSchema(), new PrismaPg(pool, { schema }), [
      `${schema}.EntrySearch`,
    ]);
  } finally {
    await pool.end();
    await server.query(`DROP DATABASE ${name}`);
    await server.end();
  }
}

await checkSqlite();
if (process.env.WORKLOG_TEST_POSTGRES_URL) await checkPostgres(process.env.WORKLOG_TEST_POSTGRES_URL);
