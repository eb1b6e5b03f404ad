import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

export interface Migration {
  readonly name: string;
  readonly sql: string;
  readonly checksum: string;
}

export function readMigrations(folder: URL): Migration[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => {
      // A checkout with Windows line ends must not look like an edited migration.
      const sql = readFileSync(new URL(`${name}/migration.sql`, folder), 'utf8').replaceAll('\r\n', '\n');
      return { name, sql, checksum: hash('sha256', sql) };
    });
}

/** Refuses a database whose history this build does not share: writing to it could lose data. */
export function pendingMigrations(
  known: readonly Migration[],
  applied: readonly Pick<Migration, 'name' | 'checksum'>[],
): Migration[] {
  for (const { name, checksum } of applied) {
    const migration = known.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new Error(
        `The database holds migration ${name}, which this build does not know. Upgrade worklog-ledger.`,
      );
    }
    if (migration.checksum !== checksum) {
      throw new Error(`Migration ${name} differs from the one that was applied. Reinstall worklog-ledger.`);
    }
  }
  return known.filter(({ name }) => !applied.some((migration) => migration.name === name));
}

export const APPLIED_MIGRATIONS_SQL = `
  SELECT migration_name AS name, checksum FROM _prisma_migrations
  WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`;
