import { Refusal } from '../../domain/errors.ts';
import { identifier } from '../../domain/input.ts';
import { quoted } from '../../domain/text.ts';
import { lineWriter } from '../../domain/transfer/export-file.ts';
import { type AnyRecord, FORMAT, FORMAT_VERSION, ROW_KINDS } from '../../domain/transfer/records.ts';
import { type Client, type Database, readSnapshot, type Snapshot } from '../../store/database.ts';
import { countRows, rowPages } from '../../store/mind-rows.ts';
import { listWholeMinds } from '../../store/staged-minds.ts';

/** Reports the progress of an export, import or verify. Throwing from it stops the work. */
export type Progress = (done: number, total: number) => void;

export async function requireMind(db: Client, rawName: string) {
  const name = identifier('mind', rawName);
  const mind = (await listWholeMinds(db)).find((candidate) => candidate.name === name);
  if (!mind) {
    throw new Refusal('NOT_FOUND', `There is no mind ${quoted(name)}. "worklog key list" shows the minds.`);
  }
  return mind;
}

async function* exportedText(snapshot: Snapshot, name: string, onProgress: Progress): AsyncGenerator<string> {
  const { id: mindId, ...mind } = await requireMind(snapshot.db, name);
  const scope = { ...snapshot, mindId };
  let lines = 1;
  for (const kind of ROW_KINDS) lines += await countRows(scope, kind);

  const lineOf = lineWriter();
  yield lineOf({ kind: 'mind', fields: { format: FORMAT, version: FORMAT_VERSION, ...mind, lines } });
  let written = 1;
  onProgress(written, lines);
  for (const kind of ROW_KINDS) {
    for await (const rows of rowPages(scope, kind)) {
      yield rows.map((fields) => lineOf({ kind, fields } as AnyRecord)).join('');
      written += rows.length;
      onProgress(written, lines);
    }
  }
}

/** Streams a snapshot of a mind to `write` as JSON Lines, with backpressure. */
export function exportMind(
  database: Database,
  name: string,
  write: (text: AsyncIterable<string>) => Promise<void>,
  onProgress: Progress,
): Promise<void> {
  return readSnapshot(database, (snapshot) => write(exportedText(snapshot, name, onProgress)));
}
