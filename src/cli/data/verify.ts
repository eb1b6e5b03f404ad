import { counted, oneLine, quoted } from '../../domain/text.ts';
import { type MindSummary, verifyMinds } from '../../services/operations/verify.ts';
import { damageInSqlite } from '../../store/sqlite/maintenance.ts';
import { existingSqlitePath, withExistingDatabase } from './configured-database.ts';
import { progressLine } from './progress-line.ts';

function describe({ worklogs, entries, events, ledgers, problems }: MindSummary): string {
  const sizes = [
    counted(worklogs, 'worklog'),
    counted(entries, 'entry', 'entries'),
    counted(events, 'event'),
    counted(ledgers, 'ledger'),
  ];
  return `${problems === 0 ? 'intact' : counted(problems, 'problem')} (${sizes.join(', ')})`;
}

export async function verify(name: string | undefined): Promise<void> {
  const path = existingSqlitePath();
  const damage = path === null ? [] : damageInSqlite(path);
  for (const finding of damage) console.log(`SQLite: ${oneLine(finding)}`);
  if (damage.length > 0) throw new Error(`${path} is damaged. Restore a backup.`);

  const progress = progressLine('Verifying', 'entries');
  const print = (mind: string, text: string) => {
    progress.clear();
    console.log(`Mind ${quoted(mind)}: ${text}`);
  };
  let minds = 0;
  let problems = 0;
  await withExistingDatabase((database) =>
    verifyMinds(database, name, {
      onProgress: progress.update,
      onProblem: print,
      onMind(summary) {
        minds += 1;
        problems += summary.problems;
        print(summary.name, describe(summary));
      },
    }),
  );
  if (minds === 0) console.log('The database holds no mind.');
  if (problems > 0) throw new Error(`The database has ${counted(problems, 'problem')}.`);
}
