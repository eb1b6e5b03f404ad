// What a briefing reads. It is a bounded number of entries, through indexes, so its cost does not grow with the log.
import type { EarlierWork, RecordedWork } from '../../domain/briefing/recorded-briefing.ts';
import { isFromPerson, type StoryEntry } from '../../domain/briefing/story.ts';
import { withoutMiddle } from '../../domain/ledger/recording.ts';
import { newest, type Range } from '../../domain/paging.ts';
import { type BriefingFacts, mostEntriesIn, worthLoading } from '../../domain/worklog/briefing.ts';
import { sortOf } from '../../domain/worklog/recorded.ts';
import type { Entry, EntryKind, ListedEntry, Worklog } from '../../domain/worklog/worklog.ts';
import type { Scope } from '../../store/database.ts';
import { findEntries, findEntryLists } from '../../store/entries.ts';
import { listLedgerLinks, threadWithoutLedger } from '../../store/ledgers.ts';
import { findWorklogs } from '../../store/worklogs.ts';
import { deletedWhileReading } from './entries.ts';

/** How far back a briefing of recorded work looks, in each kind of entry. */
const RECORDED_WINDOW = 300;
const EARLIER_PIECES = 12;
const EARLIER_MESSAGES = 30;
const EARLIER_ENTRIES = 40;
const LONG_BYTES = 512 * 1024;
const LONGEST_READ = 16_000;

type Wanted = readonly [Worklog, Range, EntryKind?];

async function lists(scope: Scope, ...wanted: Wanted[]): Promise<ListedEntry[][]> {
  const queries = wanted.map(([{ id, position }, range, kind]) => ({
    worklogId: id,
    kind,
    range: { ...range, below: position + 1 },
  }));
  return [...(await findEntryLists(scope, queries)).values()];
}

async function withContent(scope: Scope, entries: readonly ListedEntry[]): Promise<Entry[]> {
  const positions = entries.filter(({ content }) => content === null).map(({ position }) => position);
  const long = await findEntries(scope, positions);
  return entries.map((entry) => {
    const content = entry.content ?? long.get(entry.position)?.content;
    if (content === undefined) throw deletedWhileReading();
    return { ...entry, content };
  });
}

export async function pushedEntries(
  scope: Scope,
  worklog: Worklog,
  size: number,
): Promise<Pick<BriefingFacts, 'summary' | 'candidates'>> {
  const [summaries = []] = await lists(scope, [worklog, newest(1), 'SUMMARY']);
  const after = newest(mostEntriesIn(size), summaries[0]?.position);
  const [errors = [], latest = []] = await lists(scope, [worklog, after, 'ERROR'], [worklog, after]);
  const whole = await withContent(scope, [...summaries, ...worthLoading(errors, latest, size)]);
  return { summary: summaries.length > 0 ? (whole.shift() ?? null) : null, candidates: whole };
}

const sorted = (entry: ListedEntry): ListedEntry => ({ ...entry, recorded: entry.recorded ?? sortOf(entry) });

/** Oldest first. Long entries are loaded up to a limit: the latest few, then what the person said, then the rest. */
async function loaded(
  scope: Scope,
  listed: readonly ListedEntry[],
): Promise<(StoryEntry & Pick<Entry, 'worklogId'>)[]> {
  const newestFirst = listed.map(sorted).sort((a, b) => b.position - a.position);
  const lasting = newestFirst.filter(
    (entry) => isFromPerson(entry) || entry.recorded === 'PLAN' || entry.kind === 'SUMMARY',
  );
  const byNeed = new Map(
    [...newestFirst.slice(0, EARLIER_ENTRIES), ...lasting, ...newestFirst].map((entry) => [
      entry.position,
      entry,
    ]),
  );
  let bytes = 0;
  const affordable = [...byNeed.values()].filter((entry) => {
    if (entry.content !== null) return true;
    if (bytes + entry.bytes > LONG_BYTES) return false;
    bytes += entry.bytes;
    return true;
  });
  return (await withContent(scope, affordable))
    .map((entry) => ({ ...entry, content: withoutMiddle(entry.content, LONGEST_READ) }))
    .sort((a, b) => a.position - b.position);
}

/** The worklogs that the conversation wrote before this one, oldest first. A deleted one is left out. */
async function earlierWork(scope: Scope, worklog: Worklog, origin: LedgerLink | undefined) {
  const links = origin
    ? await listLedgerLinks(scope, { threadId: origin.threadId, below: origin.position }, EARLIER_PIECES)
    : [];
  const statuses = new Map(links.toReversed().map(({ worklogId, status }) => [worklogId, status]));
  statuses.delete(worklog.id);
  const found = await findWorklogs(scope, [...statuses.keys()]);
  return [...statuses].flatMap(([id, status]) => {
    const earlier = found.get(id);
    return earlier ? { worklog: earlier, wasFinished: status === 'COMPLETED' } : [];
  });
}

type LedgerLink = Awaited<ReturnType<typeof listLedgerLinks>>[number];

/** Null if nothing in the worklog was recorded. `takerId` is the thread that reads it to take the work over. */
export async function recordedWork(
  scope: Scope,
  worklog: Worklog,
  size: number,
  takerId: string | null,
): Promise<Omit<RecordedWork, 'ledger'> | null> {
  const window = newest(Math.max(RECORDED_WINDOW, Math.ceil(size / 100)));
  const [latest = []] = await lists(scope, [worklog, newest(EARLIER_ENTRIES)]);
  if (!worklog.recorded && !latest.some((entry) => sorted(entry).recorded)) return null;

  const links = await listLedgerLinks(scope, { worklogId: worklog.id }, EARLIER_PIECES);
  const pieces = await earlierWork(scope, worklog, links.at(-1));
  const listed = await lists(
    scope,
    [worklog, { ...newest(1), order: 'asc' }, 'START'],
    [worklog, newest(1), 'SUMMARY'],
    ...(['START', 'PROGRESS', 'NOTE', 'ERROR'] as const).map((kind): Wanted => [worklog, window, kind]),
    ...pieces.map((piece): Wanted => [piece.worklog, newest(EARLIER_MESSAGES), 'START']),
    ...pieces.slice(-1).map((piece): Wanted => [piece.worklog, newest(EARLIER_ENTRIES)]),
  );
  const entries = await loaded(scope, [...latest, ...listed.flat()]);
  const entriesOf = ({ id }: Worklog) => entries.filter(({ worklogId }) => worklogId === id);

  const threadOf = async (id: string | null | undefined) => {
    const found = id == null ? null : await threadWithoutLedger(scope, id);
    return found?.standing ? found.thread : null;
  };
  const taker = await threadOf(takerId);
  const worker = await threadOf(links.find(({ threadId }) => threadId !== takerId)?.threadId);
  return {
    worklog,
    entries: entriesOf(worklog),
    earlier: pieces.map((piece): EarlierWork => ({ ...piece, entries: entriesOf(piece.worklog) })),
    // A conversation that has gone on to other work says nothing of this one any more.
    worker: worker?.worklogId === worklog.id ? worker : null,
    taker,
  };
}
