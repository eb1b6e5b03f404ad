import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { largestPage, serverNow } from '../api/client.ts';
import type { Change, Session } from '../api/session.ts';
import {
  type ApprovalStatus,
  type CardFragment,
  CardOutcomesDocument,
  PendingCardsDocument,
} from '../generated/graphql.ts';
import { hasPassed } from '../state/clock.ts';
import { useRefresher, useSession } from '../state/requests.ts';

const PENDING_CARDS = 50;
const MOST_CARDS = 200;
/** Once every card has been decided for this long, nobody is aiming at a button, and a new card starts afresh. */
const STALE_MS = 60_000;

/** No event says that a card's caller has gone. */
const REREAD_MS = 5000;

/** The policy can forbid an open card, and the end of a turn ends its grant. */
export const isCardChange = ({ type }: Change) =>
  type === 'APPROVAL_CHANGED' || type === 'GATE_POLICY_CHANGED' || type === 'THREAD_CHANGED';

export const statusOf = ({ status, expiresAt }: CardFragment): ApprovalStatus =>
  (status === 'PENDING' || status === 'APPROVED') && hasPassed(expiresAt) ? 'EXPIRED' : status;

const isPending = (card: CardFragment) => statusOf(card) === 'PENDING';

const isStale = (card: CardFragment) => serverNow() - Date.parse(card.decidedAt ?? card.expiresAt) > STALE_MS;

/** The shown cards as they stand now, in the same order, and then the new ones. */
async function readCards(session: Session, threadId: string | undefined, shown: readonly CardFragment[]) {
  const { page } = await largestPage(PENDING_CARDS, (size) =>
    session.request(PendingCardsDocument, { threadId, size }),
  );
  const ids = shown.map(({ id }) => id);
  const outcomes = ids.length > 0 ? (await session.request(CardOutcomesDocument, { ids })).nodes : [];
  const pending = new Map(page.nodes.toReversed().map((card) => [card.id, card]));
  // A card that is gone was deleted with its thread.
  const kept = shown.flatMap((card, index) =>
    outcomes[index] ? [{ ...card, ...pending.get(card.id), ...outcomes[index] }] : [],
  );
  const added = [...pending.values()].filter(({ id }) => !ids.includes(id));
  const startsAfresh = added.length > 0 && (kept.every(isStale) || kept.length >= MOST_CARDS);
  return {
    cards: [...(startsAfresh ? kept.filter(isPending) : kept), ...added],
    unlisted: page.totalCount - page.nodes.length,
  };
}

export type Desk = ReturnType<typeof useDesk>;

/**
 * The cards in front of a person, oldest first. One that is decided or expires stays in its place until the
 * desk is cleared, so that the next one never slides under a click.
 */
export function useDesk(threadId?: string) {
  const session = useSession();
  const [read, setRead] = useState<{ cards: CardFragment[]; unlisted: number }>();
  const cleared = useMemo(() => new Set<string>(), []);
  const isKept = (card: CardFragment) => !cleared.has(card.id) || isPending(card);
  const cards = read?.cards.filter(isKept) ?? [];
  const shown = useRef(cards);
  shown.current = cards;

  const { error, refresh } = useRefresher(
    threadId ?? '',
    async () => setRead(await readCards(session, threadId, shown.current)),
    isCardChange,
  );
  const pending = cards.filter(isPending);
  const unlisted = read?.unlisted ?? 0;
  // Expiry makes room for the unlisted ones, with no event.
  useEffect(() => {
    if (unlisted > 0) refresh();
  }, [pending.length]);

  useEffect(() => {
    if (pending.length === 0) return;
    const timer = setInterval(refresh, REREAD_MS);
    return () => clearInterval(timer);
  }, [pending.length === 0]);

  function clear(): void {
    for (const card of shown.current) if (!isPending(card)) cleared.add(card.id);
    setRead((latest) => latest && { ...latest });
  }

  return {
    cards,
    pending,
    waitingCount: pending.length + unlisted,
    isLoaded: read !== undefined,
    error,
    clear,
  };
}
