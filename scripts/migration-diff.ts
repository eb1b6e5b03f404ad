/**
 * Prints the SQL that would bring the committed migrations up to prisma/schema.prisma, and fails if there
 * is any. Its output is the start of a new migration. It needs no download: the engine is WebAssembly.
 */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as engineBindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { migrateSqlite } from '../src/store/sqlite/migrate.ts';

const SEARCH_TABLES = ['', '_config', '_data', '_docsize', '_idx'].map((suffix) => `EntrySearch${suffix}`);

const wasm = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm'));
const { instance } = await WebAssembly.instantiate(readFileSync(wasm), {
  './schema_engine_bg.js': engineBindings,
});
engineBindings.__wbg_set_wasm(instance.exports);
(instance.exports.__wbindgen_start as () => void)();

/** The engine writes a partial index's name as a double-quoted string, which better-sqlite3 refuses. */
class Adapter extends PrismaBetterSqlite3 {
  override async connect() {
    const connection = await super.connect();
    const queryRaw = connection.queryRaw.bind(connection);
    connection.queryRaw = (query) =>
      queryRaw({ ...query, sql: query.sql.replace(/name ?= ?"(\w+)"/, "name = '$1'") });
    return connection;
  }
}

const folder = mkdtempSync(join(tmpdir(), 'worklog-diff-'));
try {
  const path = join(folder, 'migrated.db');
  migrateSqlite(path);
  const content = readFileSync('prisma/schema.prisma', 'utf8');
  const files = [{ path: 'schema.prisma', content }];
  const engine = await engineBindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', content]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(new Adapter({ url: `file:${path}` })),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: folder },
    to: { tag: 'schemaDatamodel', files },
    script: true,
    exitCode: true,
    filters: { externalTables: SEARCH_TABLES, externalEnums: [] },
  });
  console.log(exitCode === 0 ? 'The migrations match prisma/schema.prisma.' : stdout);
  process.exitCode = exitCode;
} finally {
  rmSync(folder, { recursive: true });
}
