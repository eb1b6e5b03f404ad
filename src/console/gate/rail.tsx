import { ThreadLink } from '../components/labels.tsx';
import { Problem } from '../components/notices.tsx';
import { hrefOf } from '../state/route.ts';
import { Card } from './card.tsx';
import { type PendingCards, useOpenWindows } from './use-gate.ts';
import { TimeLeft, YoloSwitch } from './yolo.tsx';

const CARDS_SHOWN = 3;

function Waiting({ pending: { cards, count, isLoaded, error } }: { pending: PendingCards }) {
  return (
    <section data-empty={cards.length === 0 && !error}>
      <h2>Waiting for approval {cards.length > 0 && <span class="count">{count}</span>}</h2>
      <Problem message={error} />
      {isLoaded && cards.length === 0 && <p class="hint">Nothing waits. A git write appears here at once.</p>}
      {cards.slice(0, CARDS_SHOWN).map((card, index) => (
        <Card key={card.id} card={card} position={index} />
      ))}
      {cards.length > 1 && <a href={hrefOf('approvals')}>See all {count} cards</a>}
    </section>
  );
}

function OpenWindows() {
  const windows = useOpenWindows();
  return (
    <section data-empty={windows.length === 0}>
      <h2>YOLO windows</h2>
      {windows.length === 0 && <p class="hint">None is open. Each thread has its own switch.</p>}
      {windows.map((window) => (
        <div key={window.threadId} class="panel window">
          <ThreadLink id={window.threadId} />
          <TimeLeft window={window} />
          <YoloSwitch threadId={window.threadId} isOn />
        </div>
      ))}
    </section>
  );
}

/** What needs a person, beside every view. It has no cards where the view itself lists them. */
export const Rail = ({ pending }: { pending: PendingCards | null }) => (
  <aside class="rail" aria-label="Gate" tabIndex={-1}>
    {pending && <Waiting pending={pending} />}
    <OpenWindows />
  </aside>
);
