import { largestPage } from '../api/http.ts';
import { startRefresher } from '../api/refresher.ts';
import type { Session } from '../api/session.ts';
import {
  EntryPageDocument,
  EventPageDocument,
  type EventType,
  FeedDocument,
  type FeedEntryFragment,
  type FeedEventFragment,
  NewerMatchesDocument,
  type PageEndFragment,
  SearchPageDocument,
} from '../generated/graphql.ts';

export type FeedEvent = Pick<FeedEventFragment, 'cursor' | 'type' | 'at'> & Partial<FeedEventFragment>;

export interface FeedFilter {
  readonly types?: EventType[];
  readonly taskId?: string;
  readonly threadId?: string;
  readonly text?: string;
  readonly agent?: string;
  readonly onlyEntries?: boolean;
  readonly onlyErrors?: boolean;
}

export interface FeedPage {
  /** Newest first. */
  readonly nodes: FeedEvent[];
  readonly pageInfo: PageEndFragment;
}

export interface Source {
  /** The page that is older than the cursor, or the newest page. */
  read(olderThan: string | null): Promise<FeedPage>;
  /** Delivers what is newer than the cursor, oldest first. Returns how to stop. */
  follow(newerThan: string, onEvent: (event: FeedEvent) => void): () => void;
  /** The part of the filter that the server did not apply. */
  keeps(event: FeedEvent): boolean;
}

const PAGE_SIZE = 100;

/** Only entries have words, agents and kinds, so such a filter leaves out every other event. */
export const isForEntries = ({ text, agent, onlyEntries, onlyErrors }: FeedFilter) =>
  Boolean(text || agent || onlyEntries || onlyErrors);

const asEvent = (entry: FeedEntryFragment): FeedEvent => ({
  cursor: entry.cursor,
  type: 'ENTRY_ADDED',
  at: entry.createdAt,
  taskId: entry.taskId,
  entry,
});

const asPage = ({ page }: { page: { nodes: FeedEntryFragment[]; pageInfo: PageEndFragment } }) => ({
  nodes: page.nodes.map(asEvent),
  pageInfo: page.pageInfo,
});

const fitsEntryFilter =
  ({ agent, onlyErrors }: FeedFilter) =>
  ({ entry }: FeedEvent) =>
    (!agent || entry?.agent === agent) && (!onlyErrors || entry?.kind === 'ERROR');

function eventSource(session: Session, { types, taskId, threadId }: FeedFilter): Source {
  const filter = { types, taskId, threadId };
  return {
    read: async (after) =>
      (await largestPage(PAGE_SIZE, (size) => session.request(EventPageDocument, { ...filter, size, after })))
        .page,
    follow: (after, onEvent) => session.socket.follow(FeedDocument, { ...filter, after }, onEvent),
    keeps: () => true,
  };
}

function entrySource(session: Session, filter: FeedFilter): Source {
  const { taskId, agent } = filter;
  const kinds = filter.onlyErrors ? ['ERROR' as const] : null;
  return {
    read: (after) =>
      largestPage(PAGE_SIZE, (size) =>
        session.request(EntryPageDocument, { taskId, agent, kinds, size, after }),
      ).then(asPage),
    follow: eventSource(session, { types: ['ENTRY_ADDED'], taskId }).follow,
    keeps: fitsEntryFilter(filter),
  };
}

/** Only the server knows which words match, so each new entry prompts a search for newer matches. */
function searchSource(session: Session, text: string, filter: FeedFilter): Source {
  const search = { text, taskId: filter.taskId };
  return {
    read: (after) =>
      largestPage(PAGE_SIZE, (size) => session.request(SearchPageDocument, { ...search, size, after })).then(
        asPage,
      ),
    follow(newerThan, onEvent) {
      let before = newerThan;
      const readNewer = async () => {
        const { page } = await largestPage(PAGE_SIZE, (size) =>
          session.request(NewerMatchesDocument, { ...search, size, before }),
        );
        for (const entry of page.nodes.toReversed()) onEvent(asEvent(entry));
        before = page.nodes[0]?.cursor ?? before;
        if (page.pageInfo.hasPreviousPage) refresher.refresh();
      };
      // A failed search is tried again, and the connection's status already tells of the cause.
      const refresher = startRefresher(readNewer, () => {});
      const unwatch = session.watch(({ type }) => type === 'ENTRY_ADDED' && refresher.refresh());
      return () => {
        unwatch();
        refresher.stop();
      };
    },
    keeps: fitsEntryFilter(filter),
  };
}

export function sourceFor(session: Session, filter: FeedFilter): Source {
  if (filter.text) return searchSource(session, filter.text, filter);
  return isForEntries(filter) ? entrySource(session, filter) : eventSource(session, filter);
}
