import { Problem } from '../components/notices.tsx';
import type { CardFragment } from '../generated/graphql.ts';
import { Card } from './card.tsx';
import type { Desk } from './desk.ts';
import { OpenWindows } from './yolo.tsx';

interface DeskProps {
  readonly desk: Desk;
  /** Those of the desk's cards to show. */
  readonly cards?: readonly CardFragment[];
}

export const DeskCards = ({ desk, cards = desk.cards }: DeskProps) => (
  <>
    {cards.map((card) => (
      <Card key={card.id} card={card} isOnDesk />
    ))}
    <Problem message={desk.error} />
  </>
);

/** It keeps its room while it has nothing to clear, so that its appearing moves no card. */
export const ClearButton = ({ desk }: DeskProps) => (
  <button
    type="button"
    class="more clear"
    disabled={desk.cards.length === desk.pending.length}
    onClick={desk.clear}
  >
    Clear decided
  </button>
);

/** What needs a person, beside a view. It leaves out the cards that the view itself shows. */
export const Rail = ({ desk, cards }: DeskProps) => (
  <aside class="rail" aria-label="Gate">
    {cards && (
      <section>
        <header class="section-heading">
          <h2>Waiting for approval</h2>
          {desk.waitingCount > 0 && <span class="count">{desk.waitingCount}</span>}
          <ClearButton desk={desk} />
        </header>
        <DeskCards desk={desk} cards={cards} />
        {desk.pending.some((card) => !cards.includes(card)) && (
          <p class="hint">This thread’s cards are on its page.</p>
        )}
        {desk.isLoaded && desk.waitingCount === 0 && (
          <p class="hint">Nothing waits. A git write appears here at once.</p>
        )}
      </section>
    )}
    <OpenWindows />
  </aside>
);
