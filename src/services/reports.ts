import { setImmediate as nextTick } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Caller } from '../domain/access.ts';
import type { Budget } from '../domain/budget.ts';
import { isCallersFault } from '../domain/errors.ts';
import type { Maybe } from '../domain/input.ts';
import { newest, type Range } from '../domain/paging.ts';
import { briefing, briefingSize, mostEntriesIn, worthLoading } from '../domain/worklog/briefing.ts';
import { checkChain, type Integrity } from '../domain/worklog/hash-chain.ts';
import { type TranscriptFormat, transcriptEntry, transcriptHead } from '../domain/worklog/transcript.ts';
import type { Entry, EntryKind, Worklog } from '../domain/worklog/worklog.ts';
import { findEntries, findEntryLists, nextChunk } from '../store/entries.ts';
import { findWorklogs } from '../store/worklogs.ts';
import { deletedWhileReading } from './entries.ts';
import type { Environment } from './environment.ts';
import type { LedgerService } from './ledgers.ts';

const HEADING_BYTES = 50;

/** What is computed from a whole worklog: its transcript, its integrity and its briefing. */
export function reportService({ store, log }: Environment, ledgers: LedgerService) {
  /** However many reports are under way, one chunk is read per tick of the event loop. */
  const oneAtATime = pLimit(1);
  const fewAtATime = pLimit(4);

  /** The entries that the worklog had when it was read, oldest first, in chunks of bounded size. */
  async function* chunks({ mind }: Pick<Caller, 'mind'>, worklog: Worklog): AsyncGenerator<Entry[]> {
    for (let above = 0; ; ) {
      const entries = await oneAtATime(async () => {
        await nextTick();
        return store.read(mind.id, async (scope) => {
          const positions = (await nextChunk(scope, worklog.id, above)).filter(
            (at) => at <= worklog.position,
          );
          const found = await findEntries(scope, positions);
          if (found.size === 0 && (await findWorklogs(scope, [worklog.id])).size === 0)
            throw deletedWhileReading();
          return positions.flatMap((position) => found.get(position) ?? []);
        });
      });
      const last = entries.at(-1);
      if (!last) return;
      yield entries;
      above = last.position;
    }
  }

  async function* transcriptParts(
    caller: Caller,
    worklog: Worklog,
    format: TranscriptFormat,
  ): AsyncGenerator<string> {
    yield transcriptHead(worklog, format);
    for await (const entries of chunks(caller, worklog)) {
      yield entries.map((entry) => transcriptEntry(entry, format)).join('');
    }
  }

  return {
    chunks,
    transcriptParts,

    async transcript(
      caller: Caller,
      worklog: Worklog,
      format: TranscriptFormat,
      budget: Budget,
    ): Promise<string> {
      let prepaid = worklog.bytes + worklog.entryCount * HEADING_BYTES;
      budget.spend(prepaid);
      let text = '';
      for await (const part of transcriptParts(caller, worklog, format)) {
        // Titles and indentation can make a transcript several times the size of its content.
        const bytes = Buffer.byteLength(part);
        budget.spend(Math.max(bytes - prepaid, 0));
        prepaid = Math.max(prepaid - bytes, 0);
        text += part;
      }
      return text;
    },

    integrity: (caller: Pick<Caller, 'mind'>, worklog: Worklog): Promise<Integrity> =>
      checkChain(worklog, chunks(caller, worklog)),

    /** Reads a bounded number of entries through indexes, so its cost does not grow with the log. */
    async briefing(
      caller: Caller,
      worklog: Worklog,
      maxChars: Maybe<number>,
      budget: Budget,
    ): Promise<string> {
      const size = briefingSize(maxChars);
      budget.spend(size);
      // A sibling needs the entries most when something is broken.
      const ledger = await ledgers.linkedTo(caller, worklog, budget).catch((error: unknown) => {
        if (isCallersFault(error)) throw error;
        log.error({ err: error, worklogId: worklog.id }, 'A briefing goes without its ledger');
        return 'UNREADABLE' as const;
      });
      const list = async (range: Range, kind?: EntryKind) =>
        (await store.load(caller.mind.id, findEntryLists, {
          worklogId: worklog.id,
          kind,
          range: { ...range, below: worklog.position + 1 },
        })) ?? [];

      return fewAtATime(async () => {
        const summaries = await list(newest(1), 'SUMMARY');
        const after = newest(mostEntriesIn(size), summaries[0]?.position);
        const [errors, latest] = await Promise.all([list(after, 'ERROR'), list(after)]);
        const wanted = [...summaries, ...worthLoading(errors, latest, size)];
        const long = wanted.filter((entry) => entry.content === null).map((entry) => entry.position);
        const loaded = await store.read(caller.mind.id, (scope) => findEntries(scope, long));
        const whole = wanted.map((entry) => {
          const content = entry.content ?? loaded.get(entry.position)?.content;
          if (content === undefined) throw deletedWhileReading();
          return { ...entry, content };
        });
        const summary = summaries.length > 0 ? (whole.shift() ?? null) : null;
        return briefing({ worklog, ledger, summary, candidates: whole }, size);
      });
    },
  };
}
