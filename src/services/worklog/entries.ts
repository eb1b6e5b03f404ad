import type { Caller } from '../../domain/access.ts';
import type { Budget } from '../../domain/budget.ts';
import { Refusal } from '../../domain/errors.ts';
import { agentName, type Maybe } from '../../domain/input.ts';
import { NO_UPPER_BOUND, newest, type Page, type PageRequest, type Range } from '../../domain/paging.ts';
import {
  type ExcerptPart,
  excerpt,
  excerptSize,
  holdsPhrases,
  type SearchQuery,
  searchQuery,
} from '../../domain/worklog/search.ts';
import { agentTerm, kindTerm, worklogTerm } from '../../domain/worklog/search-terms.ts';
import { isWithin, type Period } from '../../domain/worklog/stats.ts';
import { optionalTaskId } from '../../domain/worklog/task-id.ts';
import {
  ENTRY_KINDS,
  type Entry,
  type EntryKind,
  type ListedEntry,
  type Worklog,
} from '../../domain/worklog/worklog.ts';
import type { Scope } from '../../store/database.ts';
import {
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
import { itself, readPage } from '../pages.ts';

export interface EntryFilter extends Period {
  readonly taskId?: Maybe<string>;
  readonly kinds?: Maybe<readonly EntryKind[]>;
  readonly agent?: Maybe<string>;
}

export type EntryListing = EntryFilter & PageRequest;

/** A search result remembers its query, for its excerpt. */
type FoundEntry = ListedEntry & { readonly foundBy?: SearchQuery };

/** A checked filter. An undefined field, or kind, filters nothing. */
interface Selection extends Period {
  readonly worklogId: string | undefined;
  readonly agent: string | undefined;
  readonly kinds: readonly (EntryKind | undefined)[];
  readonly range: Range;
}

/** A phrase is checked against each candidate's text, so after the first round more are fetched at a time. */
const CANDIDATES_A_ROUND = 200;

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
    worklog?: Worklog,
  ): Promise<Selection | null> {
    const { since, until } = filter;
    const agent = agentName(filter.agent) ?? undefined;
    const taskId = optionalTaskId(filter.taskId);
    const worklogId = (taskId === null ? worklog : await store.load(mind.id, findWorklogsByTaskId, taskId))
      ?.id;
    if (taskId !== null && worklogId === undefined) return null;
    const range = await store.read(mind.id, (scope) => narrowedToPeriod(scope, 'Entry', filter, page));
    return {
      worklogId,
      agent,
      kinds: filter.kinds ? [...new Set(filter.kinds)] : [undefined],
      since,
      until,
      range,
    };
  }

  async function inRange(
    caller: Caller,
    filter: EntryFilter,
    page: Range,
    worklog?: Worklog,
  ): Promise<ListedEntry[]> {
    const selection = await selectionOf(caller, filter, page, worklog);
    if (!selection) return [];
    // One index range per kind, so that a rare kind is not looked for among all the others.
    const kinds = selection.agent !== undefined && !filter.kinds ? ENTRY_KINDS : selection.kinds;
    const lists = await Promise.all(
      kinds.map((kind) => store.load(caller.mind.id, findEntryLists, { ...selection, kind })),
    );
    return inOrder(
      lists.flatMap((list) => list ?? []),
      page,
    );
  }

  /** Works in slices, since the index may give many candidates that do not hold a phrase. */
  async function matching(
    { mind }: Caller,
    query: SearchQuery,
    selection: Selection,
  ): Promise<ListedEntry[]> {
    const { worklogId, agent, kinds, range } = selection;
    const slice = <Result>(work: (scope: Scope) => Promise<Result>) =>
      store.roundRobin(mind.id, () => store.read(mind.id, work));
    const termsFor = (kind: EntryKind | undefined) => [
      ...query.terms,
      ...(worklogId === undefined ? [] : [worklogTerm(worklogId)]),
      ...(agent === undefined ? [] : [agentTerm(agent)]),
      ...(kind === undefined ? [] : [kindTerm(kind)]),
    ];
    async function candidatesIn(scope: Scope, round: Range) {
      const lists = await Promise.all(kinds.map((kind) => findByTerms(scope, termsFor(kind), round)));
      const positions = inOrder(
        lists.flat().map((position) => ({ position })),
        round,
      ).map((row) => row.position);
      const entries = inOrder([...(await findListedEntries(scope, positions)).values()], round);
      return {
        last: positions[round.take - 1],
        entries: entries.filter((entry) => isWithin(selection, entry.createdAt)),
      };
    }

    const found: ListedEntry[] = [];
    for (let round = range; found.length < range.take; ) {
      const { last, entries } = await slice((scope) => candidatesIn(scope, round));
      if (query.phrases.length === 0) found.push(...entries.splice(0));
      while (entries.length > 0 && found.length < range.take) {
        const chunk = entries.splice(0, oneChunk(entries).length);
        found.push(...(await slice((scope) => withPhrases(scope, chunk, query))));
      }
      if (last === undefined) break;
      const take = Math.max(range.take, CANDIDATES_A_ROUND);
      round = range.order === 'asc' ? { ...round, take, above: last } : { ...round, take, below: last };
    }
    return inOrder(found, range);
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

    lastBy: async (caller: Caller, agent: string) => (await inRange(caller, { agent }, newest(1)))[0] ?? null,

    /** Oldest first. */
    ofWorklog: (
      caller: Caller,
      worklog: Worklog,
      listing: Omit<EntryListing, 'taskId'>,
    ): Promise<Page<ListedEntry>> =>
      readPage(store, caller.mind, listing, {
        order: 'asc',
        fetch: (range) => inRange(caller, listing, range, worklog),
        node: itself,
      }),

    /** Newest first, across worklogs. */
    recent: (caller: Caller, listing: EntryListing): Promise<Page<ListedEntry>> =>
      readPage(store, caller.mind, listing, {
        order: 'desc',
        fetch: (range) => inRange(caller, listing, range),
        node: itself,
      }),

    /** Newest first: the entries whose title or content holds all the words. */
    async search(
      caller: Caller,
      search: EntryListing & { readonly text: string },
    ): Promise<Page<FoundEntry>> {
      const query = searchQuery(search.text);
      const fetch = async (range: Range) => {
        const selection = await selectionOf(caller, search, range);
        return selection ? matching(caller, query, selection) : [];
      };
      return readPage(store, caller.mind, search, {
        order: 'desc',
        fetch,
        node: (entry) => ({ ...entry, foundBy: query }),
      });
    },
  };
}
