import { largestPage } from '../api/client.ts';
import { startRefresher } from '../api/refresher.ts';
import type { Session } from '../api/session.ts';
import {
  EntriesDocument,
  type EntryHeadFragment,
  type EntryKind,
  EntryPageDocument,
  EventPageDocument,
  EventsDocument,
  type EventType,
  type FeedEntryFragment,
  type FeedEventFragment,
  type FeedPageInfoFragment,
  type HitFragment,
  SearchPageDocument,
} from '../generated/graphql.ts';

/** A search hit has an excerpt in place of its content. */
export type FeedEntry = (EntryHeadFragment & { content: string }) | HitFragment;

export type FeedEvent = Pick<FeedEventFragment, 'cursor' | 'type' | 'at'> &
  Partial<Omit<FeedEventFragment, 'entry'>> & { entry?: FeedEntry | null };

export interface FeedFilter {
  readonly types?: EventType[];
  readonly taskId?: string;
  readonly threadId?: string;
  readonly text?: string;
  readonly agent?: string;
  readonly kind?: EntryKind;
  readonly onlyEntries?: boolean;
  /** The cursor of the entry at which the list opens. */
  readonly at?: string;
}

interface Page<Node> {
  /** Newest first. */
  readonly nodes: Node[];
  readonly pageInfo: FeedPageInfoFragment;
}

interface Range {
  readonly first?: number;
  readonly last?: number;
  readonly after?: string | null;
  readonly before?: string;
}

export interface Source {
  /** The page that is just older than the cursor, or the newest page. */
  older(than: string | null): Promise<Page<FeedEvent>>;
  /** The page that is just newer than the cursor. */
  newer(than: string, size?: number): Promise<Page<FeedEvent>>;
  /** Delivers what is newer than the cursor, oldest first. Returns how to stop. */
  follow(newerThan: string, onEvent: (event: FeedEvent) => void): () => void;
}

const PAGE_SIZE = 100;

/** Only entries have words, agents and kinds, so such a filter leaves out every other event. */
export const isForEntries = ({ text, agent, kind, onlyEntries }: FeedFilter) =>
  Boolean(text || agent || kind || onlyEntries);

/** A backfilled entry is older than its event. Only the list of all events shows when each arrived. */
export const timeIn = ({ types }: FeedFilter, { entry, at }: FeedEvent) => (types && entry?.createdAt) || at;

const asEvent = (entry: FeedEntryFragment | HitFragment): FeedEvent => ({
  cursor: entry.cursor,
  type: 'ENTRY_ADDED',
  at: entry.createdAt,
  taskId: entry.taskId,
  worklog: entry.worklog,
  entry,
});

const asEvents = ({ page }: { page: Page<FeedEntryFragment | HitFragment> }) => ({
  ...page,
  nodes: page.nodes.map(asEvent),
});

const pagesOf = (read: (range: Range) => Promise<Page<FeedEvent>>): Omit<Source, 'follow'> => ({
  older: (after) => largestPage(PAGE_SIZE, (first) => read({ first, after })),
  newer: (before, size = PAGE_SIZE) => largestPage(size, (last) => read({ last, before })),
});

function eventSource(session: Session, { types, taskId, threadId }: FeedFilter): Source {
  const filter = { types, taskId, threadId };
  return {
    ...pagesOf(async (range) => (await session.request(EventPageDocument, { ...filter, ...range })).page),
    follow: (after, onEvent) =>
      session.follow(EventsDocument, { ...filter, after }, ({ activity }) => onEvent(activity)),
  };
}

const entryFilter = ({ taskId, agent, kind }: FeedFilter) => ({ taskId, agent, kinds: kind && [kind] });

function entrySource(session: Session, feedFilter: FeedFilter): Source {
  const filter = entryFilter(feedFilter);
  return {
    ...pagesOf((range) => session.request(EntryPageDocument, { ...filter, ...range }).then(asEvents)),
    follow: (after, onEvent) =>
      session.follow(EntriesDocument, { ...filter, after }, ({ entryAdded }) => onEvent(asEvent(entryAdded))),
  };
}

/** Search has no subscription, so each new entry prompts a search for newer matches. */
function searchSource(session: Session, text: string, feedFilter: FeedFilter): Source {
  const filter = { ...entryFilter(feedFilter), text };
  const pages = pagesOf((range) =>
    session.request(SearchPageDocument, { ...filter, ...range }).then(asEvents),
  );
  return {
    ...pages,
    follow(newerThan, onEvent) {
      let newest = newerThan;
      const readNewer = async () => {
        const { nodes, pageInfo } = await pages.newer(newest);
        for (const event of nodes.toReversed()) onEvent(event);
        newest = nodes[0]?.cursor ?? newest;
        if (pageInfo.hasPreviousPage) refresher.refresh();
      };
      // A failed search is tried again, and the connection's status already tells of the cause.
      const refresher = startRefresher(readNewer, () => {});
      const unwatch = session.watch(({ type }) => type === 'ENTRY_ADDED' && refresher.refresh());
      return () => {
        unwatch();
        refresher.stop();
      };
    },
  };
}

export function sourceFor(session: Session, filter: FeedFilter): Source {
  if (filter.text) return searchSource(session, filter.text, filter);
  return isForEntries(filter) ? entrySource(session, filter) : eventSource(session, filter);
}
