import { lineWriter } from '../../domain/transfer/export-file.ts';
import { type AnyRecord, FORMAT, FORMAT_VERSION, ROW_KINDS } from '../../domain/transfer/records.ts';
import type { Database } from '../../store/database.ts';
import { countRows, rowPages } from '../../store/mind-rows.ts';
import { readSnapshot, type Snapshot } from '../../store/snapshot.ts';
import { requireMind } from './named-mind.ts';
import type { Progress } from './progress.ts';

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

/** Hands `write` a mind as it was at one moment, as JSON Lines. Pages are read as fast as it takes them. */
export function exportMind(
  database: Database,
  name: string,
  write: (text: AsyncIterable<string>) => Promise<void>,
  onProgress: Progress,
): Promise<void> {
  return readSnapshot(database, (snapshot) => write(exportedText(snapshot, name, onProgress)));
}
