import type Sqlite from 'better-sqlite3';

/*
 * With no statistics, SQLite takes the first column of any index to be selective. Ours is the mind, which
 * may own every row, so it would walk the primary key in search of one small worklog. Measured statistics
 * are no cure: they hold averages, and the value that is asked for is often the rare one. So each index is
 * given fixed ones, in which the mind narrows nothing and every further column narrows much.
 */

const TABLE_ROWS = 10 ** 12;
const NARROWING = 100;

const INDEXES = `
  SELECT t.name AS tbl, i.name AS idx, i."unique" AS isUnique, (SELECT COUNT(*) FROM pragma_index_info(i.name)) AS columns
  FROM sqlite_schema t JOIN pragma_index_list(t.name) i
  WHERE t.type = 'table' AND (SELECT name FROM pragma_index_info(i.name) WHERE seqno = 0) = 'mindId'
  ORDER BY idx`;

/** The table's rows, then the rows that share a value of the first column, of the first two, and so on. */
function statistic(columns: number, isUnique: boolean): string {
  const shared = Array.from({ length: columns }, (_, index) => Math.max(TABLE_ROWS / NARROWING ** index, 1));
  if (isUnique) shared[columns - 1] = 1;
  return [TABLE_ROWS, ...shared].join(' ');
}

/** Connections that are opened afterwards plan by them. An ANALYZE by hand is undone at the next start. */
export function fixPlannerStatistics(db: Sqlite.Database): void {
  const wanted = db
    .prepare<[], { tbl: string; idx: string; isUnique: number; columns: number }>(INDEXES)
    .all()
    .map(({ tbl, idx, isUnique, columns }) => [tbl, idx, statistic(columns, isUnique === 1)]);
  const hasTable = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'sqlite_stat1'").get();
  const stored = hasTable && db.prepare('SELECT tbl, idx, stat FROM sqlite_stat1 ORDER BY idx').raw().all();
  if (JSON.stringify(stored) === JSON.stringify(wanted)) return;

  db.transaction(() => {
    // Analysing the schema table creates the statistics tables and measures nothing.
    db.exec('ANALYZE sqlite_schema; DELETE FROM sqlite_stat1; DELETE FROM sqlite_stat4');
    const insert = db.prepare('INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES (?, ?, ?)');
    for (const row of wanted) insert.run(row);
  }).immediate();
}
