// Facts wait on disk until the server has them: one file for each hook's facts, numbered in the order of writing.

import { LIMITS } from '../../domain/limits.ts';
import type { FactInput, RecordFactsInput } from '../generated/graphql.ts';
import { digest, type LocalState, namesIn, readJson, removeFile, writeWhole } from '../local-state.ts';
import { fromVersion02, type Version02Item } from './version-0.2.ts';

/** Whose facts these are. Every item says so, as any conversation's hook may send it. */
export type Sender = Omit<RecordFactsInput, 'facts' | 'takesNotices' | 'backfill'>;

export interface Item {
  readonly sender: Sender;
  readonly facts: readonly FactInput[];
  /** What the person answered at the harness's own prompt. */
  readonly promptAnswers?: readonly { callId: string; approve: boolean }[];
}

/** A file takes at least this much of a disk, which also bounds their number. */
const BLOCK_BYTES = 4096;
/** A full spool drops items in this order. */
const RANKS = ['minor', 'usual', 'major', 'gap'];

function rankOf({ facts }: Item): string {
  if (facts.some((fact) => fact.prompt ?? fact.reply ?? fact.choice ?? fact.plan)) return 'major';
  return facts.every((fact) => fact.call ?? fact.words ?? fact.files ?? fact.git) ? 'minor' : 'usual';
}

/** A file's name holds all that is needed to order, route and evict it without reading it. */
function parseName(name: string) {
  const [number, writer = '', conversation = '', bytes, rank = ''] = name.split('.');
  return {
    name,
    number: Number(number),
    pid: Number(writer.split('-')[1]),
    conversation,
    bytes: Number(bytes),
    rank: RANKS.indexOf(rank),
  };
}

export type SpoolFile = ReturnType<typeof parseName>;

export const conversationOf = (threadId: string) => digest(threadId);

/** Stands where items were lost, so that the ledger sets aside an action that one of them may have cancelled. */
export const gapAt = (sender: Sender, name: string): Item => ({
  sender,
  facts: [{ key: `gap:${digest(name)}`, gap: true }],
});

export class Spool {
  readonly state: LocalState;

  constructor(state: LocalState) {
    this.state = state;
  }

  pathOf(name: string): string {
    return this.state.path('spool', name);
  }

  /** Oldest first. Items with one number were written at the same time. */
  files(): SpoolFile[] {
    const names = namesIn(this.state.path('spool')).filter((name) => !name.startsWith('.'));
    return names
      .sort()
      .map(parseName)
      .sort((a, b) => a.number - b.number);
  }

  /** Undefined for a file that a full disk or a power cut left empty. */
  read({ name }: SpoolFile): Item | undefined {
    const stored = readJson<Item | Version02Item>(this.pathOf(name));
    return stored && 'author' in stored ? fromVersion02(stored) : (stored ?? undefined);
  }

  remove({ name }: SpoolFile): void {
    removeFile(this.pathOf(name));
  }

  #write(number: number, item: Item, rank: string, text = JSON.stringify(item)): SpoolFile | undefined {
    const writer = `${Math.random().toString(36).slice(2)}-${process.pid}`;
    const name = [number, writer, conversationOf(item.sender.threadId), Buffer.byteLength(text), rank].join(
      '.',
    );
    return writeWhole(this.pathOf(name), text) ? parseName(name) : undefined;
  }

  /** The clock plays no part: an item's number is one more than any that waits. Says whether the disk took it. */
  add(item: Item): boolean {
    const files = this.files();
    const added = this.#write((files.at(-1)?.number ?? 0) + 1, item, rankOf(item));
    if (added) this.#evict([...files, added]);
    return added !== undefined;
  }

  /** For an item that neither the disk nor the server took. A full disk often has room for an empty file. */
  markLost(item: Item): void {
    this.#write((this.files().at(-1)?.number ?? 0) + 1, item, 'gap', '');
  }

  #evict(files: readonly SpoolFile[]): void {
    const sizeOf = ({ bytes }: SpoolFile) => Math.max(bytes || 0, BLOCK_BYTES);
    let excess = files.reduce((sum, file) => sum + sizeOf(file), 0) - LIMITS.spoolBytes;
    if (excess <= 0) return;
    const gaps = new Map(
      files.flatMap((file) => (RANKS[file.rank] === 'gap' ? [[file.conversation, file]] : [])),
    );
    for (const file of files.toSorted((a, b) => a.rank - b.rank)) {
      if (excess <= 0) break;
      const item = this.read(file);
      this.remove(file);
      excess -= sizeOf(file);
      // Each conversation keeps one gap, in the place of its latest loss.
      const earlier = gaps.get(file.conversation);
      if (!item || (earlier && earlier.number >= file.number)) continue;
      if (earlier) this.remove(earlier);
      else excess += BLOCK_BYTES;
      const gap = this.#write(file.number, gapAt(item.sender, file.name), 'gap');
      if (gap) gaps.set(file.conversation, gap);
    }
    const message =
      'The spool filled up while the server could not be reached, so older records were dropped, tool calls first.';
    // The person is told once for each time that it fills up.
    const isNew = (this.state.read('refused')?.at ?? 0) <= (this.state.read('recorded') ?? 0);
    if (isNew) this.state.write('refused', { at: Date.now(), message, isNews: true });
  }
}
