import { chosen, Pager, Tabs } from '../components/controls.tsx';
import { Empty, Loaded } from '../components/notices.tsx';
import { Card } from '../gate/card.tsx';
import { type Desk, isCardChange } from '../gate/desk.ts';
import { Policy } from '../gate/policy.tsx';
import { ClearButton, DeskCards } from '../gate/rail.tsx';
import { CardsDocument, OneCardDocument } from '../generated/graphql.ts';
import { useLiveQuery } from '../state/requests.ts';
import { hrefOf, param } from '../state/route.ts';

const CHOICES = { waiting: { label: 'Waiting' }, history: { label: 'History' }, policy: { label: 'Policy' } };

const Waiting = ({ desk }: { desk: Desk }) => (
  <div class="stack">
    <DeskCards desk={desk} />
    {desk.isLoaded && desk.waitingCount === 0 && <Empty>Nothing waits for approval.</Empty>}
  </div>
);

/** New cards come in at the top and move the rest, so none has buttons here. */
function History() {
  const query = useLiveQuery(CardsDocument, { size: 25, after: param('after') }, isCardChange);
  return (
    <Loaded query={query}>
      {({ page }) => (
        <div class="stack">
          {page.nodes.length === 0 && <Empty>No agent has asked for approval yet.</Empty>}
          {page.nodes.map((card) => (
            <Card key={card.id} card={card} />
          ))}
          <Pager pageInfo={page.pageInfo} />
        </div>
      )}
    </Loaded>
  );
}

export function Approvals({ desk }: { desk: Desk }) {
  const choice = chosen('show', CHOICES);
  return (
    <>
      <header class="heading">
        <h1>Approvals</h1>
        <Tabs label="Views of the gate" name="show" choices={CHOICES} />
        {choice === CHOICES.waiting && <ClearButton desk={desk} />}
      </header>
      {choice === CHOICES.waiting && <Waiting desk={desk} />}
      {choice === CHOICES.history && <History />}
      {choice === CHOICES.policy && <Policy />}
    </>
  );
}

/** A card at its own link. */
export function Approval({ id }: { id: string }) {
  const query = useLiveQuery(OneCardDocument, { id }, isCardChange);
  return (
    <>
      <a class="up" href={hrefOf('approvals')}>
        Approvals
      </a>
      <h1>Approval card</h1>
      <Loaded query={query}>
        {({ approval }) =>
          approval ? (
            <Card card={approval} isOnDesk />
          ) : (
            <Empty>There is no such card. It may be another mind’s, or deleted with its thread.</Empty>
          )
        }
      </Loaded>
    </>
  );
}
