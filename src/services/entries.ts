import type { Caller } from '../domain/access.ts';
import type { Budget } from '../domain/budget.ts';
import { Refusal } from '../domain/errors.ts';
import { agentName, type Maybe } from '../domain/input.ts';
import { newest, type Page, type PageRequest, type Range } from '../domain/paging.ts';
import { searchTerms, worklogTerm } from '../domain/worklog/search-terms.ts';
import { optionalTaskId } from '../domain/worklog/task-id.ts';
import type { Entry, EntryKind, ListedEntry, Worklog } from '../domain/worklog/worklog.ts';
import {
  findEntries,
  findEntryLists,
  findListedEntries,
  firstPositionSince,
  inOrder,
} from '../store/entries.ts';
import { findWorklogsByTaskId } from '../store/worklogs.ts';
import type { Environment } from './environment.ts';
import { itself, readPage } from './pages.ts';

export interface EntryListing extends PageRequest {
  readonly taskId?: Maybe<string>;
  /** Inclusive. */
  readonly since?: Maybe<number>;
  readonly kinds?: Maybe<readonly EntryKind[]>;
  readonly agent?: Maybe<string>;
}

export interface EntrySearch extends PageRequest {
  readonly text: string;
  readonly taskId?: Maybe<string>;
}

export const deletedWhileReading = () =>
  new Refusal('NOT_FOUND', 'The worklog was deleted while it was being read. Read again.');

export function entryService({ store }: Environment) {
  /** Undefined: no task was named. Null: it has no worklog. */
  async function worklogIdOf({ mind }: Caller, rawTaskId: Maybe<string>): Promise<string | null | undefined> {
    const taskId = optionalTaskId(rawTaskId);
    if (taskId === null) return undefined;
    return (await store.load(mind.id, findWorklogsByTaskId, taskId))?.id ?? null;
  }

  const listOf = async ({ mind }: Caller, query: Parameters<typeof findEntryLists>[1][number]) =>
    (await store.load(mind.id, findEntryLists, query)) ?? [];

  const at = async ({ mind }: Caller, position: number): Promise<ListedEntry | null> =>
    (await store.load(mind.id, findListedEntries, position)) ?? null;

  function contentOf({ mind }: Caller, entry: ListedEntry, budget: Budget): string | Promise<string> {
    budget.spend(entry.bytes);
    if (entry.content !== null) return entry.content;
    return store.load(mind.id, findEntries, entry.position).then((whole) => {
      if (!whole) throw deletedWhileReading();
      return whole.content;
    });
  }

  return {
    /** Null once its worklog is deleted. */
    at,
    contentOf,

    withContent: (caller: Caller, entries: readonly ListedEntry[], budget: Budget): Promise<Entry[]> =>
      Promise.all(
        entries.map(async (entry) => ({ ...entry, content: await contentOf(caller, entry, budget) })),
      ),

    lastOf: async (caller: Caller, worklog: Worklog) =>
      (await listOf(caller, { worklogId: worklog.id, range: newest(1) }))[0] ?? null,

    /** Oldest first. */
    ofWorklog: (caller: Caller, worklog: Worklog, request: PageRequest): Promise<Page<ListedEntry>> =>
      readPage(store, caller.mind, request, {
        order: 'asc',
        fetch: (range) => listOf(caller, { worklogId: worklog.id, range }),
        node: itself,
      }),

    /** Newest first, across worklogs. */
    recent(caller: Caller, listing: EntryListing): Promise<Page<ListedEntry>> {
      const fetch = async (page: Range) => {
        const { since } = listing;
        const agent = agentName(listing.agent) ?? undefined;
        const worklogId = await worklogIdOf(caller, listing.taskId);
        const first =
          since == null ? 1 : await store.read(caller.mind.id, (scope) => firstPositionSince(scope, since));
        if (worklogId === null || first === null) return [];

        const range = { ...page, above: Math.max(page.above, first - 1) };
        // One index range per kind, so that a rare kind is not looked for among all the others.
        const kinds = listing.kinds ? [...new Set(listing.kinds)] : [undefined];
        const lists = await Promise.all(
          kinds.map((kind) => listOf(caller, { range, worklogId, kind, agent })),
        );
        return inOrder(lists.flat(), range);
      };
      return readPage(store, caller.mind, listing, { order: 'desc', fetch, node: itself });
    },

    /** Newest first: the entries whose title or content holds all the words. */
    search(caller: Caller, search: EntrySearch): Promise<Page<ListedEntry>> {
      const fetch = async (range: Range) => {
        const terms = searchTerms(search.text);
        const worklogId = await worklogIdOf(caller, search.taskId);
        if (worklogId === null) return [];
        if (worklogId !== undefined) terms.push({ text: worklogTerm(worklogId), isPrefix: false });
        return store.read(caller.mind.id, async (scope) => {
          const found: ListedEntry[] = [];
          // The index still holds a deleted worklog's entries while they are purged, so a round can come up short.
          for (let rest = range; found.length < range.take; ) {
            const positions = await scope.dialect.search(scope, terms, rest);
            found.push(...(await findListedEntries(scope, positions)).values());
            const last = positions[range.take - 1];
            if (last === undefined) break;
            rest = range.order === 'asc' ? { ...rest, above: last } : { ...rest, below: last };
          }
          return inOrder(found, range);
        });
      };
      return readPage(store, caller.mind, search, { order: 'desc', fetch, node: itself });
    },
  };
}
