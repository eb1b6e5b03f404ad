import type { Caller } from '../../domain/access.ts';
import type { Budget } from '../../domain/budget.ts';
import { Refusal } from '../../domain/errors.ts';
import { agentName, type Maybe, repositoryName } from '../../domain/input.ts';
import {
  type CountedPage,
  NO_UPPER_BOUND,
  newest,
  type PageRequest,
  type Range,
} from '../../domain/paging.ts';
import { type Ref, readRef, refsMatch } from '../../domain/worklog/refs.ts';
import {
  type ExcerptPart,
  excerpt,
  excerptSize,
  holdsPhrases,
  type SearchQuery,
  searchQuery,
} from '../../domain/worklog/search.ts';
import {
  agentTerm,
  kindTerm,
  refTerm,
  repositoryTerm,
  worklogTerm,
} from '../../domain/worklog/search-terms.ts';
import type { Agent } from '../../domain/worklog/stats.ts';
import { isWithin, type Period } from '../../domain/worklog/stats.ts';
import { optionalTaskId } from '../../domain/worklog/task-id.ts';
import {
  ENTRY_KINDS,
  type Entry,
  type EntryKind,
  type ListedEntry,
  type Worklog,
} from '../../domain/worklog/worklog.ts';
import { entryCounts, findAgents } from '../../store/counts.ts';
import type { Scope } from '../../store/database.ts';
import {
  countEntrySlice,
  findEntries,
  findEntryLists,
  findListedEntries,
  inOrder,
  oneChunk,
  positionBefore,
} from '../../store/entries.ts';
import { narrowedToPeriod } from '../../store/ranges.ts';
import { findByTerms } from '../../store/search.ts';
import { findWorklogsByTaskId } from '../../store/worklogs.ts';
import type { Environment } from '../environment.ts';
import { readPage } from '../pages.ts';

export interface EntryFilter extends Period {
  readonly taskId?: Maybe<string>;
  readonly kinds?: Maybe<readonly EntryKind[]>;
  readonly agent?: Maybe<string>;
  readonly ref?: Maybe<Ref>;
  /** That of its worklog. */
  readonly repository?: Maybe<string>;
}

export type EntryListing = EntryFilter & PageRequest;

/** A search result remembers its query, for its excerpt. */
type FoundEntry = ListedEntry & { readonly foundBy?: SearchQuery };

/** A checked filter. An undefined field, or kind, filters nothing. */
interface Selection extends Period {
  readonly worklog: Worklog | undefined;
  readonly agent: string | undefined;
  readonly ref: Ref | undefined;
  readonly repository: string | undefined;
  readonly kinds: readonly (EntryKind | undefined)[];
  readonly range: Range;
}

/** A phrase is checked against each candidate's text, so after the first round more are fetched at a time. */
const CANDIDATES_A_ROUND = 200;

const ALL: Range = { above: 0, below: NO_UPPER_BOUND, order: 'asc', take: CANDIDATES_A_ROUND };

/** Words, refs and repositories are in the search index. Every other filter has an index on the entries. */
const needsSearchIndex = ({ ref, repository }: Selection, query?: SearchQuery) =>
  query !== undefined || ref !== undefined || repository !== undefined;

/** One index range per kind, so that a rare kind is not looked for among all the others. */
const indexRanges = ({ worklog, agent, kinds, since, until, range }: Selection) =>
  (agent !== undefined && kinds.includes(undefined) ? ENTRY_KINDS : kinds).map((kind) => ({
    worklogId: worklog?.id,
    agent,
    kind,
    since,
    until,
    range,
  }));

export const deletedWhileReading = () =>
  new Refusal('NOT_FOUND', 'The worklog was deleted while it was being read. Read again.');

/** Those that hold the query's phrases. Long content is loaded for the check, and not kept. */
async function withPhrases(scope: Scope, entries: readonly ListedEntry[], query: SearchQuery) {
  const long = await findEntries(
    scope,
    entries.filter((entry) => entry.content === null).map((entry) => entry.position),
  );
  return entries.filter(({ position, title, content }) =>
    holdsPhrases(query, title, content ?? long.get(position)?.content ?? ''),
  );
}

export function entryService({ store }: Environment) {
  /** Null: the task has no worklog. */
  async function selectionOf(
    { mind }: Caller,
    filter: EntryFilter,
    page: Range,
    within?: Worklog,
  ): Promise<Selection | null> {
    const { since, until } = filter;
    const agent = agentName(filter.agent) ?? undefined;
    const ref = filter.ref ? readRef('ref', filter.ref) : undefined;
    const repository = repositoryName(filter.repository) ?? undefined;
    const taskId = optionalTaskId(filter.taskId);
    const worklog = taskId === null ? within : await store.load(mind.id, findWorklogsByTaskId, taskId);
    if (taskId !== null && !worklog) return null;
    const range = await store.read(mind.id, (scope) => narrowedToPeriod(scope, 'Entry', filter, page));
    const kinds = filter.kinds ? [...new Set(filter.kinds)] : [undefined];
    return { worklog, agent, ref, repository, kinds, since, until, range };
  }

  const slice = <Result>({ mind }: Caller, work: (scope: Scope) => Promise<Result>) =>
    store.roundRobin(mind.id, () => store.read(mind.id, work));

  /** Gives the matches in order, a slice at a time, since the index may give many candidates that are none. */
  async function* searching(
    caller: Caller,
    selection: Selection,
    query?: SearchQuery,
  ): AsyncGenerator<ListedEntry[]> {
    const { worklog, agent, ref, repository, kinds, range } = selection;
    const termsFor = (kind: EntryKind | undefined) => [
      ...(query?.terms ?? []),
      ...(worklog === undefined ? [] : [worklogTerm(worklog.id)]),
      ...(agent === undefined ? [] : [agentTerm(agent)]),
      ...(ref === undefined ? [] : [refTerm(ref, repository)]),
      ...(repository === undefined || ref !== undefined ? [] : [repositoryTerm(repository)]),
      ...(kind === undefined ? [] : [kindTerm(kind)]),
    ];
    const isWanted = (entry: ListedEntry) =>
      isWithin(selection, entry.createdAt) && (!ref || entry.refs.some((own) => refsMatch(own, ref)));
    async function candidatesIn(scope: Scope, round: Range) {
      const lists = await Promise.all(kinds.map((kind) => findByTerms(scope, termsFor(kind), round)));
      const positions = inOrder(
        lists.flat().map((position) => ({ position })),
        round,
      ).map((row) => row.position);
      const entries = inOrder([...(await findListedEntries(scope, positions)).values()], round);
      return { last: positions[round.take - 1], entries: entries.filter(isWanted) };
    }

    for (let round = range; ; ) {
      const { last, entries } = await slice(caller, (scope) => candidatesIn(scope, round));
      if (!query?.phrases.length) yield entries.splice(0);
      while (query && entries.length > 0) {
        const chunk = entries.splice(0, oneChunk(entries).length);
        yield await slice(caller, (scope) => withPhrases(scope, chunk, query));
      }
      if (last === undefined) return;
      const take = Math.max(range.take, CANDIDATES_A_ROUND);
      round = range.order === 'asc' ? { ...round, take, above: last } : { ...round, take, below: last };
    }
  }

  async function inRange(
    caller: Caller,
    filter: EntryFilter,
    page: Range,
    worklog?: Worklog,
    query?: SearchQuery,
  ): Promise<ListedEntry[]> {
    const selection = await selectionOf(caller, filter, page, worklog);
    if (!selection) return [];
    if (!needsSearchIndex(selection, query)) {
      const lists = await Promise.all(
        indexRanges(selection).map((one) => store.load(caller.mind.id, findEntryLists, one)),
      );
      return inOrder(
        lists.flatMap((list) => list ?? []),
        page,
      );
    }
    const found: ListedEntry[] = [];
    for await (const entries of searching(caller, selection, query)) {
      if (found.push(...entries) >= page.take) break;
    }
    return inOrder(found, page);
  }

  /** A worklog, an agent and each kind have a running total. Undefined for any other filter. */
  async function runningTotal({ mind }: Caller, { worklog, agent, kinds, since, until }: Selection) {
    const isAnyKind = kinds.includes(undefined);
    if (since != null || until != null) return undefined;
    if (worklog) return isAnyKind && agent === undefined ? worklog.entryCount : undefined;
    if (agent !== undefined) {
      return isAnyKind ? ((await store.load(mind.id, findAgents, agent))?.entryCount ?? 0) : undefined;
    }
    const totals = await store.read(mind.id, (scope) => entryCounts(scope));
    return totals.reduce((sum, { kind, count }) => sum + (isAnyKind || kinds.includes(kind) ? count : 0), 0);
  }

  async function count(
    caller: Caller,
    filter: EntryFilter,
    worklog?: Worklog,
    query?: SearchQuery,
  ): Promise<number> {
    const selection = await selectionOf(caller, filter, ALL, worklog);
    if (!selection) return 0;
    let total = 0;
    if (needsSearchIndex(selection, query)) {
      for await (const entries of searching(caller, selection, query)) total += entries.length;
      return total;
    }
    const known = await runningTotal(caller, selection);
    if (known !== undefined) return known;
    for (const one of indexRanges(selection)) {
      for (let above: number | null = one.range.above; above !== null; ) {
        const range: Range = { ...one.range, above };
        const counted = await slice(caller, (scope) => countEntrySlice(scope, { ...one, range }));
        total += counted.count;
        above = counted.next;
      }
    }
    return total;
  }

  async function list(
    caller: Caller,
    listing: EntryListing,
    { worklog, query }: { worklog?: Worklog; query?: SearchQuery } = {},
  ): Promise<CountedPage<FoundEntry>> {
    const page = await readPage(store, caller.mind, listing, {
      order: worklog ? 'asc' : 'desc',
      fetch: (range) => inRange(caller, listing, range, worklog, query),
      node: (entry): FoundEntry => (query ? { ...entry, foundBy: query } : entry),
    });
    let total: Promise<number> | undefined;
    return { ...page, count: () => (total ??= count(caller, listing, worklog, query)) };
  }

  async function loadContent({ mind }: Caller, entry: ListedEntry): Promise<string> {
    const whole = await store.load(mind.id, findEntries, entry.position);
    if (!whole) throw deletedWhileReading();
    return whole.content;
  }

  function contentOf(caller: Caller, entry: ListedEntry, budget: Budget): string | Promise<string> {
    budget.spend(entry.bytes);
    return entry.content ?? loadContent(caller, entry);
  }

  return {
    /** Null once its worklog is deleted. */
    at: async ({ mind }: Caller, position: number): Promise<ListedEntry | null> =>
      (await store.load(mind.id, findListedEntries, position)) ?? null,

    inRange,
    count,
    contentOf,

    withContent: (caller: Caller, entries: readonly ListedEntry[], budget: Budget): Promise<Entry[]> =>
      Promise.all(
        entries.map(async (entry) => ({ ...entry, content: await contentOf(caller, entry, budget) })),
      ),

    /** Around the words of `around`, or else of the search that found the entry. Only the excerpt is charged for. */
    async excerpt(
      caller: Caller,
      entry: FoundEntry,
      budget: Budget,
      { maxChars, around }: { maxChars?: Maybe<number>; around?: Maybe<string> } = {},
    ): Promise<ExcerptPart[]> {
      const size = excerptSize(maxChars);
      budget.spend(size);
      budget.spendOnReading(around ?? '');
      const query = (around?.trim() ? searchQuery(around, 'around') : entry.foundBy) ?? null;
      if (query === null && entry.content !== null) return excerpt(entry.content, null, size);
      return store.roundRobin(caller.mind.id, async () =>
        excerpt(entry.content ?? (await loadContent(caller, entry)), query, size),
      );
    },

    /** Oldest first, from the entry with this number. */
    async fromNumber(caller: Caller, worklog: Worklog, number: number, take: number): Promise<ListedEntry[]> {
      const above = await store.read(caller.mind.id, (scope) => positionBefore(scope, worklog, number));
      return inRange(caller, {}, { above, below: NO_UPPER_BOUND, order: 'asc', take }, worklog);
    },

    lastOf: async (caller: Caller, worklog: Worklog) =>
      (await inRange(caller, {}, newest(1), worklog))[0] ?? null,

    /** The agent's row names its last entry, unless that one was deleted. */
    lastBy: async (caller: Caller, { name, position }: Agent) =>
      (await store.load(caller.mind.id, findListedEntries, position)) ??
      (await inRange(caller, { agent: name }, newest(1)))[0] ??
      null,

    /** Oldest first. */
    ofWorklog: (caller: Caller, worklog: Worklog, listing: Omit<EntryListing, 'taskId'>) =>
      list(caller, listing, { worklog }),

    /** Newest first, across worklogs. */
    recent: (caller: Caller, listing: EntryListing) => list(caller, listing),

    /** Newest first: the entries whose title or content holds all the words. */
    search: async (caller: Caller, search: EntryListing & { readonly text: string }) =>
      list(caller, search, { query: searchQuery(search.text) }),
  };
}
