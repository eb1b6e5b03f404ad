import type { Caller } from '../../domain/access.ts';
import type { Budget } from '../../domain/budget.ts';
import { isCallersFault } from '../../domain/errors.ts';
import type { Maybe } from '../../domain/input.ts';
import { newest, type Range } from '../../domain/paging.ts';
import {
  type BriefingFacts,
  briefing,
  briefingSize,
  mostEntriesIn,
  worthLoading,
} from '../../domain/worklog/briefing.ts';
import { checkChain, type Integrity } from '../../domain/worklog/hash-chain.ts';
import { isRecorded, recordedHighlights } from '../../domain/worklog/recorded.ts';
import { type TranscriptFormat, transcriptEntry, transcriptHead } from '../../domain/worklog/transcript.ts';
import type { Entry, EntryKind, ListedEntry, Worklog } from '../../domain/worklog/worklog.ts';
import type { Scope } from '../../store/database.ts';
import { findEntries, findEntryLists, nextChunk } from '../../store/entries.ts';
import { findWorklogs } from '../../store/worklogs.ts';
import type { Environment } from '../environment.ts';
import type { LedgerService } from '../ledger/ledgers.ts';
import { deletedWhileReading } from './entries.ts';

const HEADING_BYTES = 50;
/** How far back a briefing looks for recorded entries, in each kind. */
const RECORDED_WINDOW = 300;

/** Reads a bounded number of entries through indexes, so its cost does not grow with the log. */
async function briefedEntries(
  scope: Scope,
  worklog: Worklog,
  size: number,
): Promise<Pick<BriefingFacts, 'summary' | 'candidates'>> {
  async function lists(...wanted: [Range, EntryKind?][]): Promise<ListedEntry[][]> {
    const below = worklog.position + 1;
    const queries = wanted.map(([range, kind]) => ({
      worklogId: worklog.id,
      kind,
      range: { ...range, below },
    }));
    return [...(await findEntryLists(scope, queries)).values()];
  }
  async function recorded(summaryPosition: number): Promise<ListedEntry[]> {
    const kinds = (['START', 'PROGRESS', 'NOTE', 'ERROR'] as const).map((kind): [Range, EntryKind] => [
      newest(RECORDED_WINDOW),
      kind,
    ]);
    const [first = [], ...latest] = await lists([{ ...newest(1), order: 'asc' }, 'START'], ...kinds);
    const byPosition = new Map([...latest.flat(), ...first].map((entry) => [entry.position, entry]));
    return recordedHighlights([...byPosition.values()], summaryPosition);
  }

  const [summaries = []] = await lists([newest(1), 'SUMMARY']);
  const after = newest(mostEntriesIn(size), summaries[0]?.position);
  const [errors = [], latest = []] = await lists([after, 'ERROR'], [after]);
  const highlights = [...summaries, ...latest].some(isRecorded) ? await recorded(after.above) : [];
  const wanted = [...summaries, ...highlights, ...worthLoading(errors, latest, size)];
  const long = await findEntries(
    scope,
    wanted.filter((entry) => entry.content === null).map((entry) => entry.position),
  );
  const whole = wanted.map((entry) => {
    const content = entry.content ?? long.get(entry.position)?.content;
    if (content === undefined) throw deletedWhileReading();
    return { ...entry, content };
  });
  return { summary: summaries.length > 0 ? (whole.shift() ?? null) : null, candidates: whole };
}

/** What is computed from a whole worklog: its transcript, its integrity and its briefing. */
export function reportService({ store, log }: Environment, ledgers: LedgerService) {
  /** The entries that the worklog had when it was read, oldest first, in chunks of bounded size. */
  async function* chunks({ mind }: Pick<Caller, 'mind'>, worklog: Worklog): AsyncGenerator<Entry[]> {
    for (let above = 0; ; ) {
      const entries = await store.roundRobin(mind.id, () =>
        store.read(mind.id, async (scope) => {
          const positions = (await nextChunk(scope, worklog.id, above)).filter(
            (at) => at <= worklog.position,
          );
          const found = await findEntries(scope, positions);
          if (found.size === 0 && (await findWorklogs(scope, [worklog.id])).size === 0)
            throw deletedWhileReading();
          return positions.flatMap((position) => found.get(position) ?? []);
        }),
      );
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

  /** A sibling needs the entries most when something is broken. */
  const ledgerOf = (caller: Caller, worklog: Worklog, budget: Budget) =>
    ledgers.linkedTo(caller, worklog, budget).catch((error: unknown) => {
      if (isCallersFault(error)) throw error;
      log.error({ err: error, worklogId: worklog.id }, 'A briefing goes without its ledger');
      return 'UNREADABLE' as const;
    });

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

    async briefing(
      caller: Caller,
      worklog: Worklog,
      maxChars: Maybe<number>,
      budget: Budget,
      { withLedger = true } = {},
    ): Promise<string> {
      const size = briefingSize(maxChars);
      budget.spend(size);
      const ledger = withLedger ? await ledgerOf(caller, worklog, budget) : null;
      return store.roundRobin(caller.mind.id, async () => {
        const entries = await store.read(caller.mind.id, (scope) => briefedEntries(scope, worklog, size));
        return briefing({ worklog, ledger, ...entries }, size);
      });
    },
  };
}
