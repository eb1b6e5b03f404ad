import { useEffect } from 'preact/hooks';
import type { Change } from '../api/session.ts';
import { PendingCardsDocument, RecentYoloDocument } from '../generated/graphql.ts';
import { hasPassed } from '../state/clock.ts';
import { useLiveQuery } from '../state/requests.ts';

export const isCardChange = ({ type }: Change) => type === 'APPROVAL_CHANGED';

export type PendingCards = ReturnType<typeof usePendingCards>;

/** The cards that wait, oldest first, so that a new one never moves the one being read. */
export function usePendingCards() {
  const { data, error, refresh } = useLiveQuery(PendingCardsDocument, { size: 50 }, isCardChange);
  const read = data?.page.nodes ?? [];
  const cards = read.filter((card) => !hasPassed(card.expiresAt)).reverse();
  const hasMore = data?.page.pageInfo.hasPreviousPage ?? false;
  const hasRoomForMore = hasMore && cards.length < read.length;
  useEffect(() => {
    if (hasRoomForMore) refresh();
  }, [hasRoomForMore, cards.length]);
  return { cards, count: `${cards.length}${hasMore ? '+' : ''}`, isLoaded: data !== undefined, error };
}

/** The API lists no windows, but each was opened by an event that leads to it. */
export function useOpenWindows() {
  const { data } = useLiveQuery(RecentYoloDocument, {}, ({ type }) => type === 'YOLO_CHANGED');
  const open = (data?.events.nodes ?? []).flatMap(({ yoloWindow }) =>
    yoloWindow && !hasPassed(yoloWindow.expiresAt) ? [yoloWindow] : [],
  );
  return [...new Map(open.map((window) => [window.threadId, window])).values()];
}
