import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../domain/text.ts';
import { revealInvisible } from '../../domain/visible-text.ts';
import { Badge, Tagged, ThreadLink } from '../components/labels.tsx';
import { opening, Revealed, Text } from '../components/text.tsx';
import { Ago, Countdown } from '../components/time.tsx';
import type { CardFragment } from '../generated/graphql.ts';
import { hrefOf } from '../state/route.ts';
import { Decision, Outcome } from './decision.tsx';
import { statusOf } from './desk.ts';

const startOf = (text: string) => opening(text, 12, 1200);

function Block({ label, text }: { label: string; text: string }) {
  const revealed = useMemo(() => <Revealed text={text} isCode />, [text]);
  return (
    <figure class="call" aria-label={label}>
      <pre dir="ltr">{revealed}</pre>
    </figure>
  );
}

const Code = ({ text }: { text: string }) => (
  <code dir="ltr">
    <Revealed text={text} isCode />
  </code>
);

const Fact = ({ name, children }: { name: string; children: ComponentChildren }) => (
  <>
    <dt>{name}</dt>
    <dd>{children}</dd>
  </>
);

const ExactFact = ({ name, text }: { name: string; text: string | null | undefined }) =>
  text ? (
    <Fact name={name}>
      <bdi class="text">
        <Revealed text={text} />
      </bdi>
    </Fact>
  ) : null;

function Facts({ card }: { card: CardFragment }) {
  const { task, request, writes, agent, subagent, requestedBy, cwd } = card;
  return (
    <dl class="facts">
      {task && (
        <Fact name="Task">
          <Text text={task} />
        </Fact>
      )}
      {request && request !== task && (
        <Fact name="Request">
          <Text text={request} />
        </Fact>
      )}
      <ExactFact name="Why" text={card.reason} />
      {writes.length > 0 && (
        <Fact name="Writes">
          {writes.map((write, index) => (
            <p key={index}>
              <Code text={write} />
            </p>
          ))}
        </Fact>
      )}
      <Fact name="Tool">
        <Code text={card.tool} />
        {cwd && ' in '}
        {cwd && <Code text={cwd} />}
      </Fact>
      <ExactFact name="From" text={agent ? `${agent} (${requestedBy})` : requestedBy} />
      <ExactFact name="Subagent" text={subagent} />
    </dl>
  );
}

/** The server cannot check any of this, so it stands apart from what the server found. */
const Report = ({ report }: { report: NonNullable<CardFragment['report']> }) => (
  <section class="report" aria-label="Report">
    <h3>Reported by the agent’s machine</h3>
    <p class="meta">
      <Tagged icon="repository" text={report.repository} />
      <Tagged icon="branch" text={report.branch} />
    </p>
    {report.diffstat && <Block label="Changes to commit" text={report.diffstat} />}
    {report.commits && <Block label="Commits to push" text={report.commits} />}
  </section>
);

interface CardProps {
  readonly card: CardFragment;
  /** Its place on a desk. A card with none is a record, and has no buttons. */
  readonly position?: number;
}

/** One tool call, exactly as it will run. */
export function Card({ card, position }: CardProps) {
  const [isUnfolded, setIsUnfolded] = useState(false);
  const status = statusOf(card);
  const isPending = status === 'PENDING';
  const link = hrefOf('approvals', { id: card.id });

  const whole = [card.command ?? '', card.arguments ?? ''];
  const [command = '', rest = ''] = isUnfolded ? whole : whole.map(startOf);
  const isReadWhole = command === whole[0] && rest === whole[1];
  const hiddenCount = useMemo(
    () =>
      revealInvisible(`${card.tool}${card.cwd ?? ''}${command}${rest}`).filter((run) => run.isRevealed)
        .length,
    [card.tool, card.cwd, command, rest],
  );

  return (
    <article
      class="card"
      data-row={card.id}
      data-pending={isPending}
      tabIndex={-1}
      aria-label="Approval card"
    >
      <header>
        <ThreadLink id={card.threadId} title={card.thread?.title} />
        {!isPending && <Badge label={status === 'USED' ? 'APPROVED' : status} />}
        <a class="when" href={link} title="This card’s own link">
          {isPending ? (
            <>
              expires in <Countdown until={card.expiresAt} />
            </>
          ) : (
            <Ago at={card.decidedAt ?? card.createdAt} />
          )}
        </a>
      </header>
      {command && <Block label="Command" text={command} />}
      {command && rest && <h3>With these arguments</h3>}
      {rest && <Block label="Arguments" text={rest} />}
      {!isReadWhole && (
        <button type="button" class="more" onClick={() => setIsUnfolded(true)}>
          {isPending ? 'Read the whole call before approving' : 'Show the whole call'}
        </button>
      )}
      {hiddenCount > 0 && (
        <p class="warning">This call holds {counted(hiddenCount, 'hidden character')}, marked in red.</p>
      )}
      <Facts card={card} />
      {card.report && <Report report={card.report} />}
      {position !== undefined ? (
        <Decision card={card} position={position} isReadWhole={isReadWhole} />
      ) : isPending ? (
        <a href={link}>Waiting for a decision</a>
      ) : (
        <div>
          <Outcome card={card} />
          {card.note && <Text text={card.note} />}
        </div>
      )}
    </article>
  );
}
