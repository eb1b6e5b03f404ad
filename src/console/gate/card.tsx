import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { counted } from '../../domain/text.ts';
import { revealInvisible } from '../../domain/visible-text.ts';
import { Badge } from '../components/badge.tsx';
import { ThreadLink } from '../components/links.tsx';
import { Problem } from '../components/notices.tsx';
import { opening, Revealed, Text } from '../components/text.tsx';
import { Ago, Countdown } from '../components/time.tsx';
import { type CardFragment, DecideDocument } from '../generated/graphql.ts';
import { hasPassed } from '../state/clock.ts';
import { useAction } from '../state/use-action.ts';
import { useSession } from '../state/use-session.ts';

const SETTLE_MS = 600;

/** A card that has just appeared or moved up may lie under a click that was meant for something else. */
function useHasSettled(position: number): boolean {
  const [settledAt, setSettledAt] = useState<number>();
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettledAt(position), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [position]);
  return settledAt === position;
}

function Decision({ id, mayApprove }: { id: string; mayApprove: boolean }) {
  const session = useSession();
  const [note, setNote] = useState('');
  const { run, isBusy, result, error } = useAction<unknown>();
  const { role } = session.viewer;
  if (role !== 'OPERATOR') {
    return (
      <p class="hint">
        Only an operator can approve or reject. You are signed in with the {role.toLowerCase()} role.
      </p>
    );
  }

  const isSent = isBusy || result !== undefined;
  const button = (approve: boolean, isEnabled: boolean) => ({
    'aria-disabled': !isEnabled,
    onClick: ({ currentTarget }: { currentTarget: HTMLElement }) => {
      if (!isEnabled) return;
      void run(async () => {
        // The card is about to go, and would take the keyboard's place in the page with it.
        currentTarget.closest<HTMLElement>('aside, main')?.focus({ preventScroll: true });
        return session.request(DecideDocument, { input: { id, approve, note: note.trim() || null } });
      });
    },
  });
  return (
    <div class="decision">
      <input
        aria-label="Note for the agent"
        placeholder="Note for the agent (optional)"
        dir="auto"
        value={note}
        onInput={(event) => setNote(event.currentTarget.value)}
      />
      <button type="button" class="danger" {...button(false, !isSent)}>
        Reject
      </button>
      <button type="button" class="primary" {...button(true, mayApprove && !isSent)}>
        Approve
      </button>
      <Problem message={error} />
    </div>
  );
}

function Call({ label, text }: { label: string; text: string }) {
  const revealed = useMemo(() => <Revealed text={text} isCode />, [text]);
  return (
    <figure class="call" aria-label={label}>
      <pre dir="ltr">{revealed}</pre>
    </figure>
  );
}

const startOf = (text: string) => opening(text, 12, 1200);

/** One tool call, exactly as it will run. `position` is its place in the list that shows it. */
export function Card({ card, position = 0 }: { card: CardFragment; position?: number }) {
  const [isUnfolded, setIsUnfolded] = useState(false);
  const hasSettled = useHasSettled(position);
  const canExpire = card.status === 'PENDING' || card.status === 'APPROVED';
  const status = canExpire && hasPassed(card.expiresAt) ? 'EXPIRED' : card.status;
  const isPending = status === 'PENDING';

  // An approval covers the command, or the arguments where there is no command.
  const call = card.command ?? card.arguments ?? '';
  const shown = isUnfolded ? call : startOf(call);
  const hiddenCount = useMemo(
    () => revealInvisible(`${card.tool}${card.cwd ?? ''}${shown}`).filter((run) => run.isRevealed).length,
    [card.tool, card.cwd, shown],
  );

  return (
    <article class="card" data-row data-pending={isPending} tabIndex={-1} aria-label="Approval card">
      <header>
        {!isPending && <Badge label={status} />}
        <ThreadLink id={card.threadId} />
        <span class="when">
          {isPending ? (
            <>
              expires in <Countdown until={card.expiresAt} />
            </>
          ) : (
            <Ago at={card.decidedAt ?? card.createdAt} />
          )}
        </span>
      </header>
      {call && <Call label={card.command ? 'Command' : 'Arguments'} text={shown} />}
      {shown !== call && (
        <button type="button" class="more" onClick={() => setIsUnfolded(true)}>
          {isPending ? 'Read the whole call before approving' : 'Show the whole call'}
        </button>
      )}
      {hiddenCount > 0 && (
        <p class="warning">This call holds {counted(hiddenCount, 'hidden character')}, marked in red.</p>
      )}
      <dl class="facts">
        <dt>Why</dt>
        <dd>
          <Revealed text={card.reason} />
        </dd>
        <dt>Tool</dt>
        <dd>
          <code>
            <Revealed text={card.tool} isCode />
          </code>
          {card.cwd && (
            <>
              {' in '}
              <code>
                <Revealed text={card.cwd} isCode />
              </code>
            </>
          )}
        </dd>
        <dt>From</dt>
        <dd>
          <Revealed text={card.agent ? `${card.agent} (${card.requestedBy})` : card.requestedBy} />
        </dd>
        {card.decidedBy && (
          <>
            <dt>Decided</dt>
            <dd>
              by <bdi>{card.decidedBy}</bdi>
              {card.note && <Text text={card.note} />}
            </dd>
          </>
        )}
      </dl>
      {isPending && <Decision id={card.id} mayApprove={hasSettled && shown === call} />}
    </article>
  );
}
