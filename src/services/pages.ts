import type { Mind } from '../domain/access.ts';
import { cursorExpired, cursorOf, type Place, parseCursor } from '../domain/activity/cursor.ts';
import {
  NO_UPPER_BOUND,
  type Page,
  type PageRequest,
  pageSize,
  type Range,
  type Window,
} from '../domain/paging.ts';
import { findStamps } from '../store/events.ts';
import type { Store } from '../store/store.ts';

/** Refuses a place that is not in this mind's history. */
export async function requireInHistory(store: Store, mind: Mind, place: Place): Promise<void> {
  const stamp = place.position === 0 ? mind.stamp : await store.load(mind.id, findStamps, place.position);
  if (stamp !== place.stamp) throw cursorExpired();
}

export interface Listing<Row, Node> {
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
  { order, fetch, node }: Listing<Row, Node>,
): Promise<Page<Node>> {
  async function positionOf(cursor: string): Promise<number> {
    const place = parseCursor(cursor);
    if (place.stamp !== mind.stamp) await requireInHistory(store, mind, place);
    return place.position;
  }
  const { rows, ...ends } = await readKeyedPage(request, order, positionOf, ({ above, below, ...window }) =>
    fetch({ ...window, above: above ?? 0, below: below ?? NO_UPPER_BOUND }),
  );
  const nodes = await Promise.all(rows.map(node));
  const edges = rows.flatMap(({ position, stamp = mind.stamp }, index) => {
    const subject = nodes[index];
    return subject == null ? [] : [{ cursor: cursorOf({ position, stamp }), node: subject }];
  });
  return { edges, ...ends };
}

export const itself = <Row>(row: Row) => row;
