import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { hasCode } from '../api/client.ts';
import { useDeliberateClick } from '../components/controls.tsx';
import { toneOf } from '../components/labels.tsx';
import { Problem } from '../components/notices.tsx';
import { Revealed, Text } from '../components/text.tsx';
import {
  type CardFragment,
  type DecideApprovalInput,
  DecideDocument,
  EndGrantDocument,
} from '../generated/graphql.ts';
import { useAction, useSession } from '../state/requests.ts';
import { statusOf } from './desk.ts';

type Choice = Pick<DecideApprovalInput, 'approve' | 'restOfTurn' | 'branch'>;

const WRITES = { COMMIT: 'commits', PUSH: 'pushes' };

/** Who decided what, and what came of it. */
function outcomeOf(card: CardFragment): string {
  const status = statusOf(card);
  if (!card.decidedBy) return 'Expired with no decision';
  const by = card.decidedAtPrompt
    ? `at the agent’s own prompt, as reported by ${card.decidedBy}`
    : `${card.grantedBy ? 'ahead ' : ''}by ${card.decidedBy}`;
  if (status === 'REJECTED') return `Rejected ${by}`;
  return `Approved ${by}${status === 'USED' ? ', and used' : status === 'EXPIRED' ? ', but expired unused' : ''}`;
}

function Grant({ card: { id, grant } }: { card: CardFragment }) {
  const session = useSession();
  const { run, result, error } = useAction<unknown>();
  if (!grant) return null;
  const isActive = grant.active && !result;
  return (
    <>
      <p class="hint">
        It also {isActive ? 'covers' : 'covered'} this {grant.scope.toLowerCase()}’s{' '}
        {grant.allows.map((write) => WRITES[write]).join(' and ')} on <bdi>{grant.branch}</bdi>.{' '}
        {isActive && session.viewer.role !== 'VIEWER' && (
          <button
            type="button"
            class="more"
            onClick={() => run(() => session.request(EndGrantDocument, { id }))}
          >
            End that now
          </button>
        )}
      </p>
      <Problem message={error} />
    </>
  );
}

export const Outcome = ({ card }: { card: CardFragment }) => (
  <div class="outcome" role="status">
    <p class="strong" data-tone={toneOf(statusOf(card).replace('USED', 'APPROVED'))}>
      <bdi>{outcomeOf(card)}</bdi>
    </p>
    {card.note && <Text text={card.note} />}
    <Grant card={card} />
  </div>
);

/** Pushes to the default branch are covered only by a choice that names it. */
function turnChoices({ restOfTurn: offer }: CardFragment): [label: string, Choice][] {
  if (!offer) return [];
  const { branch, isDefault } = offer;
  const choice = { approve: true, restOfTurn: true };
  const both = `Approve, and this turn’s commits and pushes on ${branch}`;
  if (!isDefault) return [[both, choice]];
  return [
    [`Approve, and this turn’s commits on ${branch}`, choice],
    [`${both}, the default branch`, { ...choice, branch }],
  ];
}

/** Where an element stands in the column that scrolls it. It changes when anything above grows, comes or goes. */
function usePlace() {
  const ref = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState<number>();
  useLayoutEffect(() => {
    const measure = () => setTop(ref.current?.offsetTop);
    const observer = new ResizeObserver(measure);
    const list = ref.current?.closest('.card')?.parentElement;
    if (list) observer.observe(list);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => setTop(ref.current?.offsetTop));
  return [ref, top] as const;
}

/** The note and the buttons, and then the outcome in their place. */
export function Decision({ card, isReadWhole }: { card: CardFragment; isReadWhole: boolean }) {
  const session = useSession();
  const { id, revision, forbidden } = card;
  const [box, top] = usePlace();
  const deliberate = useDeliberateClick(`${top} ${revision}`);
  const [note, setNote] = useState('');
  const [readRevision, setReadRevision] = useState(revision);
  const { run, isBusy, result, error } = useAction<{ approve: boolean; conflict?: string }>();
  const { role } = session.viewer;
  const isPending = statusOf(card) === 'PENDING';

  // The buttons are about to go, and would take the keyboard's focus with them.
  const hadFocus = box.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus) box.current?.closest<HTMLElement>('.card')?.focus({ preventScroll: true });
  }, [isPending]);

  const decide = (choice: Choice) => () =>
    run(async () => {
      try {
        await session.request(DecideDocument, {
          input: { id, revision, note: note.trim() || null, ...choice },
        });
        return choice;
      } catch (failure) {
        if (hasCode(failure, 'CONFLICT')) return { ...choice, conflict: failure.message };
        throw failure;
      }
    });

  if (!isPending) {
    const loss = result?.conflict && `Your ${result.approve ? 'approval' : 'rejection'} came too late.`;
    const isNoteUnsent = note.trim() !== '' && (!result || Boolean(result.conflict));
    return (
      <div ref={box} class="decision">
        <Outcome card={card} />
        {(loss || isNoteUnsent) && (
          <p class="hint failing" role="alert">
            {loss} {isNoteUnsent && 'Your note was not sent.'}
          </p>
        )}
      </div>
    );
  }
  if (role !== 'OPERATOR')
    return <p class="hint">Only an operator can approve or reject. Your role is {role.toLowerCase()}.</p>;

  const canSend = !isBusy && (!result || Boolean(result.conflict));
  const canApprove = canSend && isReadWhole && !forbidden && readRevision === revision;
  return (
    <div ref={box} class="decision">
      {readRevision !== revision && (
        <p class="caution" role="alert">
          The agent asked again, and this card now shows something else.{' '}
          <button type="button" class="more" {...deliberate(true, () => setReadRevision(revision))}>
            I have read it again
          </button>
        </p>
      )}
      <input
        aria-label="Note for the agent"
        placeholder="Note for the agent (optional)"
        dir="auto"
        value={note}
        onInput={(event) => setNote(event.currentTarget.value)}
      />
      <div class="choices">
        <button type="button" class="danger" {...deliberate(canSend, decide({ approve: false }))}>
          Reject
        </button>
        <button type="button" class="primary" {...deliberate(canApprove, decide({ approve: true }))}>
          Approve
        </button>
      </div>
      {!forbidden &&
        turnChoices(card).map(([label, choice]) => (
          <button key={label} type="button" class="grant" {...deliberate(canApprove, decide(choice))}>
            <Revealed text={label} />
          </button>
        ))}
      <Problem message={error ?? result?.conflict} />
    </div>
  );
}
