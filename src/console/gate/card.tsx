import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../domain/text.ts';
import { revealInvisible } from '../../domain/visible-text.ts';
import { Badge, ThreadLink } from '../components/labels.tsx';
import { opening, Revealed, Text } from '../components/text.tsx';
import { Ago, Countdown } from '../components/time.tsx';
import type { CardFragment } from '../generated/graphql.ts';
import { hasPassed } from '../state/clock.ts';
import { Decision } from './decision.tsx';

function Call({ label, text }: { label: string; text: string }) {
  const revealed = useMemo(() => <Revealed text={text} isCode />, [text]);
  return (
    <figure class="call" aria-label={label}>
      <pre dir="ltr">{revealed}</pre>
    </figure>
  );
}

/** An approval covers the command alone, so arguments sent beside one are only background. */
function OtherArguments({ text }: { text: string }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary class="hint">Other arguments</summary>
      {isOpen && <Call label="Arguments" text={text} />}
    </details>
  );
}

const startOf = (text: string) => opening(text, 12, 1200);

/** One tool call, exactly as it will run. `position` is its place in the list that shows it. */
export function Card({ card, position = 0 }: { card: CardFragment; position?: number }) {
  const [isUnfolded, setIsUnfolded] = useState(false);
  const canExpire = card.status === 'PENDING' || card.status === 'APPROVED';
  const status = canExpire && hasPassed(card.expiresAt) ? 'EXPIRED' : card.status;
  const isPending = status === 'PENDING';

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
      {card.command && card.arguments && <OtherArguments text={card.arguments} />}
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
      {isPending && <Decision id={card.id} position={position} isReadWhole={shown === call} />}
    </article>
  );
}
