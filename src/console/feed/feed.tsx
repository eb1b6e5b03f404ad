import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../domain/text.ts';
import { Empty, Problem } from '../components/notices.tsx';
import { dayOf } from '../components/time.tsx';
import { useSession } from '../state/sign-in.ts';
import { EventRow } from './event-row.tsx';
import { LiveList, type Row } from './live-list.ts';
import type { FeedFilter } from './sources.ts';

const GROUP_ROWS = 40;
const TYPICAL_ROW_PIXELS = 60;
const NEAR_PIXELS = 1200;
const NEAR = `${NEAR_PIXELS}px 0px`;
const ANYWHERE_BELOW = '0px 0px 100000px 0px';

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

interface GroupProps {
  readonly rowCount: number;
  readonly isFirst: boolean;
  readonly renderRows: () => ComponentChildren;
}

/** Far from the viewport, a group of rows is one empty box of the same height. */
function Group({ rowCount, isFirst, renderRows }: GroupProps) {
  const [ref, isNear] = useIsWithin(NEAR, false);
  if (isNear || isFirst) return <div ref={ref}>{renderRows()}</div>;
  const box = ref.current;
  const height = box?.firstChild ? `${box.getBoundingClientRect().height}px` : box?.style.height;
  return <div ref={ref} style={{ height: height ?? `${rowCount * TYPICAL_ROW_PIXELS}px` }} />;
}

function Rows({ rows, filter }: { rows: readonly Row[]; filter: FeedFilter }) {
  const groups = Map.groupBy(rows.entries(), ([, row]) => Math.floor(row.place / GROUP_ROWS));
  const renderRow = ([index, { event }]: [number, Row]) => {
    const day = dayOf(event.at);
    const newer = rows[index - 1]?.event;
    const startsDay = !newer || dayOf(newer.at) !== day;
    return <EventRow key={event.cursor} event={event} filter={filter} heading={startsDay ? day : null} />;
  };
  // The newest group may hold a single row, so two are drawn at once to fill the screen.
  return [...groups].map(([id, members], index) => (
    <Group key={id} rowCount={members.length} isFirst={index < 2} renderRows={() => members.map(renderRow)} />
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
  const list = useMemo(() => new LiveList(session, filter), []);
  const { rows, heldCount, hasOlder, isLoading, error } = list.state.value;
  const [top, isAtTop] = useIsWithin(ANYWHERE_BELOW, true);
  const [end, isNearEnd] = useIsWithin(NEAR, true);
  const isLive = session.socket.status.value === 'live';

  useEffect(() => () => list.close(), [list]);
  useEffect(() => list.hold(isPaused || !isAtTop), [list, isPaused, isAtTop]);
  useEffect(() => {
    // Observers sleep in a hidden tab, where `isNearEnd` alone would page in the whole history.
    const distance = (end.current?.getBoundingClientRect().top ?? 0) - innerHeight;
    if (!error && (rows.length === 0 || distance <= NEAR_PIXELS + 1)) void list.loadOlder();
  }, [list, isNearEnd, isLoading, error, hasOlder]);
  useEffect(() => {
    if (isLive && list.state.peek().error) void list.loadOlder();
  }, [list, isLive]);

  const showHeld = () => {
    onResume?.();
    top.current?.scrollIntoView({ block: 'center' });
  };

  return (
    <section class="feed" aria-label={label} aria-busy={isLoading}>
      <div ref={top} />
      <div class="held">
        {heldCount > 0 && (
          <button type="button" class="primary" onClick={showHeld}>
            Show {counted(heldCount, 'new event')}
          </button>
        )}
      </div>
      <Rows rows={rows} filter={filter} />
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
