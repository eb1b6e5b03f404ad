import { statSync } from 'node:fs';
import { copySqlite } from '../../store/sqlite/maintenance.ts';
import { existingSqlitePath } from './configured-database.ts';
import { makeFile } from './new-file.ts';

export async function backUp(file: string): Promise<void> {
  const path = existingSqlitePath();
  if (path === null) {
    throw new Error(
      'backup copies SQLite files. Back up PostgreSQL with pg_dump, or one mind with "worklog export".',
    );
  }
  await makeFile(file, (target) => copySqlite(path, target));
  console.error(`Backed up ${path} to ${file} (${statSync(file).size} bytes).`);
}
