import { createWriteStream, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { addAbortSignal, type Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { counted, oneLine, quoted } from '../../domain/text.ts';
import { exportMind, type Progress } from '../../services/admin/export-mind.ts';
import { importMind } from '../../services/admin/import-mind.ts';
import { type MindSummary, verifyMinds } from '../../services/admin/verify.ts';
import { copySqlite, damageInSqlite } from '../../store/sqlite/maintenance.ts';
import { existingSqlitePath, withExistingDatabase, withStore } from './database.ts';
import { makeFile } from './new-file.ts';

const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 2000;

interface ProgressLine {
  readonly update: Progress;
  /** Makes room on a terminal for other output. */
  readonly clear: () => void;
  readonly done: number;
}

/** On stderr: one line that is redrawn on a terminal, and a line now and then in a log. */
function progressLine(verb: string, unit: string): ProgressLine {
  const { stderr } = process;
  const interval = stderr.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  let shownAt = performance.now();
  const line = {
    done: 0,
    update(done: number, total: number) {
      line.done = done;
      if (performance.now() - shownAt < interval) return;
      shownAt = performance.now();
      line.clear();
      const percent = Math.floor((100 * done) / total);
      stderr.write(`${verb}: ${done} of ${total} ${unit} (${percent}%)${stderr.isTTY ? '' : '\n'}`);
    },
    clear() {
      if (stderr.isTTY) stderr.write('\r\x1b[K');
    },
  };
  return line;
}

/** Turns the first Ctrl-C or SIGTERM into an abort, so that the command can clean up. A second one kills. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  const abort = () => {
    process.off('SIGINT', abort).off('SIGTERM', abort);
    controller.abort();
  };
  process.on('SIGINT', abort).on('SIGTERM', abort);
  return controller.signal;
}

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

export async function exportTo(file: string, mind: string): Promise<void> {
  const progress = progressLine('Exporting', 'lines');
  const signal = interruption();
  const write = (text: AsyncIterable<string>) => {
    const into = (output: Writable) => pipeline(text, output, { signal });
    return file === '-' ? into(process.stdout) : makeFile(file, (path) => into(createWriteStream(path)));
  };
  await withExistingDatabase((database) => exportMind(database, mind, write, progress.update)).finally(
    progress.clear,
  );
  console.error(`Exported the mind ${quoted(mind)}: ${counted(progress.done, 'line')}.`);
}

async function inputOf(file: string): Promise<Readable> {
  if (file !== '-') return (await open(file)).createReadStream();
  if (process.stdin.isTTY) throw new Error('Name the file to import, or pipe it in.');
  return process.stdin;
}

export async function importFrom(file: string, newName: string | undefined): Promise<void> {
  const input = await inputOf(file);
  const progress = progressLine('Importing', 'lines');
  const name = await withStore((store) =>
    importMind(store, addAbortSignal(interruption(), input), newName, progress.update),
  ).finally(() => {
    input.destroy();
    progress.clear();
  });
  console.error(`Imported the mind ${quoted(name)}: ${counted(progress.done, 'line')}.`);
}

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
