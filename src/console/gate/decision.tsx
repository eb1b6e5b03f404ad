import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { hasCode } from '../api/client.ts';
import { useDeliberateClick } from '../components/controls.tsx';
import { toneOf } from '../components/labels.tsx';
import { Problem } from '../components/notices.tsx';
import { type CardFragment, DecideDocument } from '../generated/graphql.ts';
import { useAction, useSession } from '../state/requests.ts';
import { statusOf } from './desk.ts';

/** Who decided what, and what came of it. */
function outcomeOf(card: CardFragment): string {
  const status = statusOf(card);
  if (!card.decidedBy) return 'Expired with no decision';
  const by = card.decidedAtPrompt
    ? `at the agent’s own prompt, as reported by ${card.decidedBy}`
    : `by ${card.decidedBy}`;
  if (status === 'REJECTED') return `Rejected ${by}`;
  return `Approved ${by}${status === 'USED' ? ', and used' : status === 'EXPIRED' ? ', but expired unused' : ''}`;
}

export const Outcome = ({ card }: { card: CardFragment }) => (
  <p class="outcome" data-tone={toneOf(statusOf(card).replace('USED', 'APPROVED'))}>
    <bdi>{outcomeOf(card)}</bdi>
  </p>
);

interface DecisionProps {
  readonly card: CardFragment;
  readonly position: number;
  readonly isReadWhole: boolean;
}

/** The note and the buttons. The outcome takes the buttons' place, so that the card keeps its height. */
export function Decision({ card, position, isReadWhole }: DecisionProps) {
  const session = useSession();
  const deliberate = useDeliberateClick(position);
  const [note, setNote] = useState('');
  const { run, isBusy, result, error } = useAction<{ approve: boolean; isTooLate: boolean }>();
  const { role } = session.viewer;
  const isPending = statusOf(card) === 'PENDING';

  // The buttons are about to go, and would take the keyboard's focus with them.
  const slot = useRef<HTMLDivElement>(null);
  const hadFocus = slot.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus) slot.current?.closest<HTMLElement>('.card')?.focus({ preventScroll: true });
  }, [isPending]);

  const decide = (approve: boolean) => () =>
    run(async () => {
      try {
        await session.request(DecideDocument, { input: { id: card.id, approve, note: note.trim() || null } });
        return { approve, isTooLate: false };
      } catch (failure) {
        if (hasCode(failure, 'CONFLICT')) return { approve, isTooLate: true };
        throw failure;
      }
    });

  const canSend = !isBusy && !result;
  const loss = result?.isTooLate && `Your ${result.approve ? 'approval' : 'rejection'} came too late.`;
  const isNoteUnsent = !isPending && note.trim() !== '' && note.trim() !== card.note;
  return (
    <div class="decision">
      {role === 'OPERATOR' && (
        <input
          aria-label="Note for the agent"
          placeholder={isPending ? 'Note for the agent (optional)' : 'No note'}
          dir="auto"
          readOnly={!isPending}
          value={note || (card.note ?? '')}
          onInput={(event) => setNote(event.currentTarget.value)}
        />
      )}
      <div ref={slot} class="slot" role="status">
        {!isPending ? (
          <div title={card.note ?? undefined}>
            <Outcome card={card} />
            {(loss || isNoteUnsent) && (
              <p class="failing" role="alert">
                {loss} {isNoteUnsent && 'Your note was not sent.'}
              </p>
            )}
          </div>
        ) : role === 'OPERATOR' ? (
          <>
            <button type="button" class="danger" {...deliberate(canSend, decide(false))}>
              Reject
            </button>
            <button type="button" class="primary" {...deliberate(canSend && isReadWhole, decide(true))}>
              Approve
            </button>
          </>
        ) : (
          <p class="hint">Only an operator can approve or reject. Your role is {role.toLowerCase()}.</p>
        )}
      </div>
      <Problem message={error} />
    </div>
  );
}
