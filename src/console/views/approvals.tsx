import { chosen, Pager, Tabs } from '../components/controls.tsx';
import { Empty, Loaded, Problem } from '../components/notices.tsx';
import { Card } from '../gate/card.tsx';
import { isCardChange, type PendingCards } from '../gate/use-gate.ts';
import { CardsDocument } from '../generated/graphql.ts';
import { useLiveQuery } from '../state/requests.ts';
import { param } from '../state/route.ts';

const CHOICES = { waiting: { label: 'Waiting' }, history: { label: 'History' } };

const Waiting = ({ pending: { cards, isLoaded, error } }: { pending: PendingCards }) => (
  <div class="stack">
    <Problem message={error} />
    {isLoaded && cards.length === 0 && <Empty>Nothing waits for approval.</Empty>}
    {cards.map((card, index) => (
      <Card key={card.id} card={card} position={index} />
    ))}
  </div>
);

function History() {
  const query = useLiveQuery(CardsDocument, { size: 25, after: param('after') }, isCardChange);
  return (
    <Loaded query={query}>
      {({ page }) => (
        <div class="stack">
          {page.nodes.length === 0 && <Empty>No agent has asked for approval yet.</Empty>}
          {page.nodes.map((card, index) => (
            <Card key={card.id} card={card} position={index} />
          ))}
          <Pager pageInfo={page.pageInfo} />
        </div>
      )}
    </Loaded>
  );
}

export const Approvals = ({ pending }: { pending: PendingCards }) => (
  <>
    <header class="heading">
      <h1>Approvals</h1>
      <Tabs label="Cards" name="show" choices={CHOICES} />
    </header>
    {chosen('show', CHOICES) === CHOICES.history ? <History /> : <Waiting pending={pending} />}
  </>
);
