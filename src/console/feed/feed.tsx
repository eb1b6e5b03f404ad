import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../domain/text.ts';
import type { Session } from '../api/session.ts';
import { Empty, Problem } from '../components/notices.tsx';
import { dayOf } from '../components/time.tsx';
import { returnTo } from '../state/place.ts';
import { useSession } from '../state/requests.ts';
import { hrefWith, route } from '../state/route.ts';
import { EventRow } from './event-row.tsx';
import { isShown, LiveList, type Row } from './live-list.ts';
import { type FeedFilter, timeIn } from './sources.ts';

const GROUP_ROWS = 40;
const TYPICAL_ROW_PIXELS = 60;
const NEAR_PIXELS = 1200;
const NEAR = `${NEAR_PIXELS}px 0px`;
const ANYWHERE_BELOW = '0px 0px 100000px 0px';
/** The list on screen, and those that Back may return to. */
const KEPT_LISTS = 3;
const OPENED_ROW_TOP = 160;

interface KeptList {
  readonly list: LiveList;
  /** The height of each group of rows when it was last drawn. */
  readonly heights: Map<number, number>;
}

const listsBySession = new WeakMap<Session, Map<string, KeptList>>();

/** The list that the reader has come back to, or a new one. */
function openList(session: Session, filter: FeedFilter): KeptList {
  const lists = listsBySession.get(session) ?? new Map<string, KeptList>();
  listsBySession.set(session, lists);
  const name = JSON.stringify([route.peek().visit, filter]);
  const kept = lists.get(name) ?? { list: new LiveList(session, filter), heights: new Map() };
  lists.delete(name);
  lists.set(name, kept);
  for (const [oldest, { list }] of [...lists].slice(0, -KEPT_LISTS)) {
    list.close();
    lists.delete(oldest);
  }
  return kept;
}

/** Whether an element lies within a margin of the viewport. */
function useIsWithin(rootMargin: string, atFirst: boolean) {
  const ref = useRef<HTMLDivElement>(null);
  const [isWithin, setIsWithin] = useState(atFirst);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setIsWithin(entries.at(-1)?.isIntersecting ?? false),
      { rootMargin },
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [rootMargin]);
  return [ref, isWithin] as const;
}

interface GroupProps extends Pick<KeptList, 'heights'> {
  readonly id: number;
  readonly rowCount: number;
  readonly isFirst: boolean;
  readonly renderRows: () => ComponentChildren;
}

/** Far from the viewport, a group of rows is one empty box of the same height. */
function Group({ id, heights, rowCount, isFirst, renderRows }: GroupProps) {
  const [ref, isNear] = useIsWithin(NEAR, isFirst);
  const isDrawn = isNear || isFirst || ref.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (!isDrawn || !ref.current) return;
    const box = ref.current;
    const observer = new ResizeObserver(
      () => box.isConnected && heights.set(id, box.getBoundingClientRect().height),
    );
    observer.observe(box);
    return () => observer.disconnect();
  }, [isDrawn]);
  if (isDrawn) return <div ref={ref}>{renderRows()}</div>;
  return <div ref={ref} style={{ height: `${heights.get(id) ?? rowCount * TYPICAL_ROW_PIXELS}px` }} />;
}

function Rows({
  rows,
  filter,
  heights,
}: { rows: readonly Row[]; filter: FeedFilter } & Pick<KeptList, 'heights'>) {
  const groups = Map.groupBy(rows.entries(), ([, row]) => Math.floor(row.place / GROUP_ROWS));
  const renderRow = ([index, { event }]: [number, Row]) => {
    const day = dayOf(timeIn(filter, event));
    const newer = rows[index - 1]?.event;
    const startsDay = !newer || dayOf(timeIn(filter, newer)) !== day;
    return <EventRow key={event.cursor} event={event} filter={filter} heading={startsDay ? day : null} />;
  };
  // The newest group may hold a single row, so two are drawn at once to fill the screen.
  return [...groups].map(([id, members], index) => (
    <Group
      key={id}
      id={id}
      heights={heights}
      rowCount={members.length}
      isFirst={index < 2}
      renderRows={() => members.map(renderRow)}
    />
  ));
}

interface FeedProps {
  readonly label: string;
  readonly filter: FeedFilter;
  readonly isPaused?: boolean;
  readonly onResume?: () => void;
  /** Shown when there is nothing to list. */
  readonly children: ComponentChildren;
}

function OpenFeed({ label, filter, isPaused = false, onResume, children }: FeedProps) {
  const session = useSession();
  const { list, heights } = useMemo(() => openList(session, filter), []);
  const { rows: allRows, heldCount, hasOlder, newerAt, isLoading, error } = list.state.value;
  const rows = useMemo(() => allRows.filter(isShown), [allRows]);
  const [top, isAtTop] = useIsWithin(ANYWHERE_BELOW, rows.length === 0);
  const [end, isNearEnd] = useIsWithin(NEAR, true);
  const [isOnRow, setIsOnRow] = useState(false);
  const isLive = session.status.value === 'live';
  const hasOpenedRow = filter.at !== undefined && rows.some(({ event }) => event.cursor === filter.at);

  useEffect(() => () => list.hold(true), []);
  useEffect(() => list.hold(isPaused || !isAtTop || isOnRow), [isPaused, isAtTop, isOnRow]);
  useEffect(() => {
    // Observers sleep in a hidden tab, where `isNearEnd` alone would page in the whole history.
    const distance = (end.current?.getBoundingClientRect().top ?? 0) - innerHeight;
    if (!error && (rows.length === 0 || distance <= NEAR_PIXELS + 1)) void list.loadOlder();
  }, [isNearEnd, isLoading, error, hasOlder, allRows]);
  useEffect(() => {
    if (isLive && list.state.peek().error) void list.loadOlder();
  }, [isLive]);
  useLayoutEffect(() => {
    if (!hasOpenedRow || route.peek().place) return;
    return returnTo({ scrollY, row: { name: filter.at ?? '', top: OPENED_ROW_TOP, isFocused: true } });
  }, [hasOpenedRow]);

  // Going to another window also fires this, and leaves the row focused.
  const onFocusOut = ({ currentTarget }: { currentTarget: HTMLElement }) =>
    setIsOnRow(currentTarget.contains(document.activeElement));

  const showHeld = () => {
    onResume?.();
    setIsOnRow(false);
    top.current?.focus({ preventScroll: true });
    top.current?.scrollIntoView({ block: 'center' });
  };

  return (
    <section class="feed" aria-label={label} aria-busy={isLoading}>
      <div ref={top} tabIndex={-1} />
      <div class="held">
        {heldCount > 0 && (
          <button type="button" class="primary" onClick={showHeld}>
            Show {counted(heldCount, 'new event')}
          </button>
        )}
      </div>
      {newerAt && (
        <p class="pager">
          <a href={hrefWith({ at: newerAt })}>Newer entries</a>
          <a href={hrefWith({ at: null })}>Back to the newest</a>
        </p>
      )}
      <div onFocusIn={() => setIsOnRow(true)} onFocusOut={onFocusOut}>
        <Rows rows={rows} filter={filter} heights={heights} />
      </div>
      <div ref={end}>
        {error && <Problem message={error} onRetry={() => void list.loadOlder()} />}
        {!error && hasOlder && <p class="loading">Loading…</p>}
        {!hasOlder && rows.length === 0 && <Empty>{children}</Empty>}
      </div>
    </section>
  );
}

/** Activity, newest first. It stays live, and only the rows near the viewport are in the document. */
export const Feed = (props: FeedProps) => <OpenFeed key={JSON.stringify(props.filter)} {...props} />;
