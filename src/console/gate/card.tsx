import type { ComponentChildren } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../domain/text.ts';
import { revealInvisible } from '../../domain/visible-text.ts';
import { Badge, nameOf, ThreadLink, threadName } from '../components/labels.tsx';
import { opening, Revealed, Text } from '../components/text.tsx';
import { Ago, Countdown } from '../components/time.tsx';
import type { CardFragment } from '../generated/graphql.ts';
import { hrefOf } from '../state/route.ts';
import { Decision, Outcome } from './decision.tsx';
import { statusOf } from './desk.ts';
import { Report, Risks } from './findings.tsx';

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

/** A request can be a pasted log. */
function Excerpt({ text }: { text: string }) {
  const [isWhole, setIsWhole] = useState(false);
  const start = opening(text, 2, 200);
  return (
    <>
      <Text text={isWhole ? text : start} />
      {start !== text && (
        <button type="button" class="more" aria-expanded={isWhole} onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? 'Show less' : 'Show all'}
        </button>
      )}
    </>
  );
}

function Facts({ card, name }: { card: CardFragment; name: string }) {
  const { request, writes, subagent, requestedBy, cwd, command, thread } = card;
  // The hook names its harness here, and its conversation too on the thread.
  const agent = thread?.agent?.startsWith(`${card.agent}/`) ? thread.agent : card.agent;
  return (
    <dl class="facts">
      <ExactFact name="Tests" text={card.tests} />
      {request && request !== name && (
        <Fact name="Request">
          <Excerpt text={request} />
        </Fact>
      )}
      {writes.length > 0 && writes.join(' && ') !== command && (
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

/** Its thread may have gone on to another task since. */
const nameOfTask = ({ thread, task, threadId }: CardFragment) =>
  thread && (!task || task === thread.title) ? threadName(thread) : nameOf(threadId, task);

/** A card that is decided does not shrink, or the next one would slide under the pointer. */
function useKeptHeight(isPending: boolean) {
  const ref = useRef<HTMLElement>(null);
  const height = useRef<number>(undefined);
  const wasPending = useRef(false);
  if (wasPending.current) height.current = ref.current?.getBoundingClientRect().height;
  wasPending.current = isPending;
  return [ref, isPending || !height.current ? undefined : `${height.current}px`] as const;
}

/** One tool call, exactly as it will run. A card that is not on a desk is a record, and has no buttons. */
export function Card({ card, isOnDesk }: { card: CardFragment; isOnDesk?: boolean }) {
  const [isUnfolded, setIsUnfolded] = useState(false);
  const status = statusOf(card);
  const isPending = status === 'PENDING';
  const link = hrefOf('approvals', { id: card.id });
  const name = nameOfTask(card);
  const [ref, minHeight] = useKeptHeight(isPending);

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
      ref={ref}
      class="card"
      style={{ minHeight }}
      data-risk={card.risk}
      data-row={card.id}
      data-pending={isPending}
      tabIndex={-1}
      aria-label="Approval card"
    >
      <header>
        <ThreadLink id={card.threadId} name={name} />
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
      <Risks card={card} isPending={isPending} />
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
      {card.report && <Report report={card.report} />}
      <Facts card={card} name={name} />
      {isOnDesk ? (
        <Decision card={card} isReadWhole={isReadWhole} />
      ) : isPending ? (
        <a href={link}>Waiting for a decision</a>
      ) : (
        <Outcome card={card} />
      )}
    </article>
  );
}
