import type { Mind } from '../domain/access.ts';
import { type Bookmark, cursorExpired, cursorOf, parseCursor } from '../domain/activity/cursor.ts';
import {
  NO_UPPER_BOUND,
  type Page,
  type PageRequest,
  pageSize,
  type Range,
  type Window,
} from '../domain/paging.ts';
import { findListedEntries } from '../store/entries.ts';
import { findStamps } from '../store/events.ts';
import { historyStartOf } from '../store/minds.ts';
import type { Store } from '../store/store.ts';

/** Whether the place is one of the mind's events, or the one just before the oldest. */
async function isInHistory(store: Store, mind: Mind, { position, stamp }: Bookmark): Promise<boolean> {
  if ((await store.load(mind.id, findStamps, position)) === stamp) return true;
  const start = await store.read(mind.id, historyStartOf);
  return start.position === position && start.stamp === stamp;
}

export async function requireInHistory(store: Store, mind: Mind, place: Bookmark): Promise<void> {
  if (!(await isInHistory(store, mind, place))) throw cursorExpired();
}

/** Refuses a position that pruned events followed. Ask after reading them, as a prune may be under way. */
export async function requireUnpruned(store: Store, mindId: number, position: number): Promise<void> {
  if (position < (await store.read(mindId, historyStartOf)).position) throw cursorExpired();
}

export interface Listing<Row, Node> {
  /** Whether the rows are events, which pruning removes whatever their subject. */
  readonly isHistory?: true;
  readonly order: Range['order'];
  readonly fetch: (range: Range) => Promise<Row[]>;
  /** Null drops a row whose subject has gone since it was listed. */
  readonly node: (row: Row) => Node | null | Promise<Node | null>;
}

/** A list in the order of any key. */
export async function readKeyedPage<Key, Row>(
  request: PageRequest,
  order: Range['order'],
  keyOf: (cursor: string) => Key | Promise<Key>,
  fetch: (window: Window<Key>) => Promise<Row[]>,
): Promise<Omit<Page<Row>, 'edges'> & { rows: Row[] }> {
  const size = pageSize(request);
  const after = request.after == null ? null : await keyOf(request.after);
  const before = request.before == null ? null : await keyOf(request.before);
  const fromEnd = request.last != null;
  const [above, below] = order === 'asc' ? [after, before] : [before, after];

  const found = await fetch({
    above,
    below,
    order: (order === 'asc') !== fromEnd ? 'asc' : 'desc',
    take: size + 1,
  });
  const hasMore = found.length > size;
  const rows = found.slice(0, size);
  return {
    rows: fromEnd ? rows.reverse() : rows,
    hasNextPage: fromEnd ? before !== null : hasMore,
    hasPreviousPage: fromEnd ? hasMore : after !== null,
  };
}

/**
 * A list in order of activity position. All such lists share one kind of cursor.
 * A row that is no event has no stamp of its own, and takes the mind's.
 */
export async function readPage<Row extends { position: number; stamp?: number }, Node>(
  store: Store,
  mind: Mind,
  request: PageRequest,
  { order, fetch, node, isHistory }: Listing<Row, Node>,
): Promise<Page<Node>> {
  async function positionOf(cursor: string): Promise<number> {
    const place = parseCursor(cursor);
    const isKnown =
      (place.stamp === mind.stamp && place.position > 0) ||
      (await isInHistory(store, mind, place)) ||
      // An open worklog keeps its entries after their events are pruned.
      (await store.load(mind.id, findListedEntries, place.position))?.stamp === place.stamp;
    if (!isKnown) throw cursorExpired();
    return place.position;
  }
  async function fetchRows({ above, below, ...window }: Window<number>): Promise<Row[]> {
    const found = await fetch({ ...window, above: above ?? 0, below: below ?? NO_UPPER_BOUND });
    const oldestCursor = above ?? below;
    if (isHistory && oldestCursor !== null) await requireUnpruned(store, mind.id, oldestCursor);
    return found;
  }
  const { rows, ...ends } = await readKeyedPage(request, order, positionOf, fetchRows);
  const nodes = await Promise.all(rows.map(node));
  const edges = rows.flatMap(({ position, stamp = mind.stamp }, index) => {
    const subject = nodes[index];
    return subject == null ? [] : [{ cursor: cursorOf({ position, stamp }), node: subject }];
  });
  return { edges, ...ends };
}

export const itself = <Row>(row: Row) => row;
