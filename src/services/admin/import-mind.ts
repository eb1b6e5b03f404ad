import { Refusal } from '../../domain/errors.ts';
import { identifier } from '../../domain/input.ts';
import { quoted } from '../../domain/text.ts';
import { type ReadRecord, readRecords } from '../../domain/transfer/export-file.ts';
import { linesOf } from '../../domain/transfer/lines.ts';
import { type Fields, ROW_KINDS, type RowKind } from '../../domain/transfer/records.ts';
import { NO_REFS, refsAsText } from '../../domain/worklog/refs.ts';
import { upgraded } from '../../domain/worklog/upgrade.ts';
import type { Entry } from '../../domain/worklog/worklog.ts';
import type { Client } from '../../store/database.ts';
import { fillEventStatuses } from '../../store/events.ts';
import { deleteRowPage, insertRows } from '../../store/mind-rows.ts';
import { deleteDerivedRows, indexWorklogsAbove } from '../../store/reindex.ts';
import {
  abandonMind,
  isStaged,
  listAbandonedMindIds,
  listWholeMinds,
  type MindRow,
  publishMind,
  removeMind,
  stageMind,
} from '../../store/staged-minds.ts';
import type { Store } from '../../store/store.ts';
import { fillThreadActivity } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import { upgradeChunk } from '../../store/upgrade.ts';
import type { Progress } from './export-mind.ts';

/** Small batches keep the write lock short, so a running server can write between them. */
const BATCH_ROWS = 1000;
const BATCH_CHARACTERS = 1024 * 1024;

/** These derive what the first export format lacks, as the migrations do for a released database. */
const FIRST_FORMAT_BACKFILLS: readonly ((tx: Transaction) => Promise<void>)[] = [
  fillThreadActivity,
  fillEventStatuses,
];

/** The formats before this one lack an entry's refs and its mark. */
const FORMAT_WITH_REFS = 3;

function upgradedEntry(fields: Fields<RowKind>): Fields<'entry'> {
  const entry = upgraded({ ...(fields as unknown as Entry), refs: NO_REFS });
  return { ...entry, refs: refsAsText(entry.refs) };
}

interface Batch {
  readonly kind: RowKind;
  readonly rows: Fields<RowKind>[];
  characters: number;
}

async function* batchesOf(records: AsyncIterable<ReadRecord>): AsyncGenerator<Batch> {
  let batch: Batch | undefined;
  for await (const { kind, fields, line } of records) {
    if (batch?.kind !== kind || batch.rows.length >= BATCH_ROWS || batch.characters >= BATCH_CHARACTERS) {
      if (batch) yield batch;
      batch = { kind: kind as RowKind, rows: [], characters: 0 };
    }
    batch.rows.push(fields as Fields<RowKind>);
    batch.characters += line.text.length;
  }
  if (batch) yield batch;
}

/** Two copies of a mind would share keys, ids and cursors, so a copy is refused under any name. */
async function refuseClash(db: Client, { name, stamp }: MindRow): Promise<void> {
  const minds = await listWholeMinds(db);
  const same = minds.find((mind) => mind.stamp === stamp);
  if (same) {
    throw new Refusal(
      'CONFLICT',
      `The database already holds this mind, as ${quoted(same.name)}. Import it into another database.`,
    );
  }
  if (minds.some((mind) => mind.name === name)) {
    throw new Refusal('CONFLICT', `The mind ${quoted(name)} already exists. Give another name with --mind.`);
  }
}

async function discardAbandonedMinds(store: Store): Promise<void> {
  for (const id of await store.readUnscoped(listAbandonedMindIds)) {
    for (const kind of ROW_KINDS) {
      while (await store.write(id, (tx) => deleteRowPage(tx, kind)));
    }
    while (await store.write(id, deleteDerivedRows));
    await store.writeUnscoped((db) => removeMind(db, id));
  }
}

/** Cleaning up can fail, as on a full disk. The rows then stay hidden, and a later import removes them. */
const leaveForLater = () => {};

async function fill(
  store: Store,
  id: number,
  mind: MindRow,
  version: number,
  batches: AsyncIterable<Batch>,
  onRows: (count: number) => void,
): Promise<void> {
  async function requireStaged(db: Client): Promise<void> {
    if (await isStaged(db, id, mind.name)) return;
    throw new Refusal('CONFLICT', `Another import of ${quoted(mind.name)} has taken over.`);
  }
  async function write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    try {
      return await store.write(id, (tx) => requireStaged(tx.db).then(() => work(tx)));
    } catch (error) {
      // A competing import may have deleted the staged mind. If so, report that as the cause.
      if (!(error instanceof Refusal)) await store.readUnscoped(requireStaged);
      throw error;
    }
  }

  // A key would open the mind to callers, so the keys go in last.
  const keys: Fields<RowKind>[] = [];
  for await (const { kind, rows } of batches) {
    const current = kind === 'entry' && version < FORMAT_WITH_REFS ? rows.map(upgradedEntry) : rows;
    if (kind === 'key') keys.push(...rows);
    else await write((tx) => insertRows(tx, kind, current));
    onRows(rows.length);
  }
  for (let above: number | null = 0; above !== null; ) {
    const from: number = above;
    above = await write((tx) => indexWorklogsAbove(tx, from));
  }
  if (version === 1) for (const backfill of FIRST_FORMAT_BACKFILLS) await write(backfill);
  while (await write((tx) => upgradeChunk(tx, mind.lastAt)));
  await write(async (tx) => {
    await refuseClash(tx.db, mind);
    await insertRows<RowKind>(tx, 'key', keys);
    await publishMind(tx.db, id, mind.name);
  });
}

/**
 * Adds an exported mind, under `newName` or its own, and returns the name. The mind appears whole or not
 * at all, and a server on the same database keeps writing meanwhile.
 */
export async function importMind(
  store: Store,
  file: AsyncIterable<Uint8Array>,
  newName: string | undefined,
  onProgress: Progress,
): Promise<string> {
  const records = readRecords(linesOf(file));
  const header = (await records.next()).value.fields as Fields<'mind'>;
  const { format: _format, version, lines, ...exported } = header;
  const mind = { ...exported, name: identifier('mind', newName ?? exported.name) };
  await store.readUnscoped((db) => refuseClash(db, mind));

  const id = await store.writeUnscoped((db) => stageMind(db, mind));
  try {
    await discardAbandonedMinds(store).catch(leaveForLater);
    let read = 1;
    onProgress(read, lines);
    await fill(store, id, mind, version, batchesOf(records), (count) => {
      read += count;
      onProgress(read, lines);
    });
    return mind.name;
  } catch (error) {
    await store
      .writeUnscoped((db) => abandonMind(db, id, mind.name))
      .then(() => discardAbandonedMinds(store))
      .catch(leaveForLater);
    throw error;
  }
}
