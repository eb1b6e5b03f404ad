// What a card says beside the call: first what could go wrong, then what git would do.
import { useState } from 'preact/hooks';
import { updateLine } from '../../domain/gate/report.ts';
import { Badge, Tagged } from '../components/labels.tsx';
import { Revealed } from '../components/text.tsx';
import type { CardFragment } from '../generated/graphql.ts';

const UNFOLDED_ITEMS = 12;

/** The server's sentences put commands between backticks. */
const Sentence = ({ text }: { text: string }) =>
  text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 === 0 ? (
      <Revealed text={part} />
    ) : (
      <code dir="ltr">
        <Revealed text={part} isCode />
      </code>
    ),
  );

function Items({ lines, canFold }: { lines: readonly string[]; canFold: boolean }) {
  const [isWhole, setIsWhole] = useState(!canFold);
  const shown = isWhole ? lines : lines.slice(0, UNFOLDED_ITEMS);
  return (
    <>
      <ul dir="ltr">
        {shown.map((line, index) => (
          <li key={index}>
            <Revealed text={line} isCode />
          </li>
        ))}
      </ul>
      {shown.length < lines.length && (
        <button type="button" class="more" onClick={() => setIsWhole(true)}>
          Show {lines.length - shown.length} more lines
        </button>
      )}
    </>
  );
}

/** A report's text is headings with totals, each followed by indented items. */
const Listing = ({ text, canFold }: { text: string; canFold: boolean }) =>
  text.split(/\n(?=\S)/).map((group, index) => {
    const [heading = '', ...items] = group.split('\n');
    return (
      <div key={index} class="listing">
        <p class="strong">
          <Sentence text={heading} />
        </p>
        <Items lines={items.map((item) => item.trim())} canFold={canFold} />
      </div>
    );
  });

export function Risks({ card, isPending }: { card: CardFragment; isPending: boolean }) {
  const { risk, reason, report, warnings, forbidden, callerGone, atPrompt } = card;
  const restores = report?.updates.flatMap(({ restore }) => restore ?? []) ?? [];
  return (
    <>
      <p class="risk">
        <Badge label={risk} /> <Sentence text={reason} />
      </p>
      {report?.loses && (
        <section class="loses" aria-label="What would be lost">
          <h3>Would be lost, as the agent’s machine reports</h3>
          <Listing text={report.loses} canFold={false} />
          {report.snapshot && (
            <p class="undo">
              <Sentence text={report.snapshot} />
            </p>
          )}
        </section>
      )}
      {restores.length > 0 && (
        <div class="listing">
          <h3>To undo it afterwards</h3>
          <Items lines={restores} canFold={false} />
        </div>
      )}
      {warnings.map((warning) => (
        <p key={warning} class="caution">
          <Sentence text={warning} />
        </p>
      ))}
      {isPending && forbidden && (
        <p class="caution" data-tone="bad">
          <strong>This cannot be approved.</strong> <Sentence text={forbidden} />
        </p>
      )}
      {isPending && atPrompt && (
        <p class="caution">The agent’s own prompt shows this card. Only an answer there runs the call.</p>
      )}
      {isPending && callerGone && (
        <p class="caution">
          The agent no longer waits. If you approve, the call runs only when it asks again.
        </p>
      )}
    </>
  );
}

/** The server cannot check any of this, so it stands apart from what the server found. */
export const Report = ({ report }: { report: NonNullable<CardFragment['report']> }) => (
  <section class="report" aria-label="Report">
    <h3>Reported by the agent’s machine</h3>
    <p class="meta">
      <Tagged icon="repository" text={report.repository} />
      <Tagged icon="branch" text={report.branch} />
    </p>
    {report.diffstat && <Listing text={report.diffstat} canFold />}
    {report.commits && (
      <div class="listing">
        <p class="strong">Commits to push</p>
        <Items lines={report.commits.split('\n')} canFold />
      </div>
    )}
    {report.updates.length > 0 && (
      <div class="listing">
        <p class="strong">Branches and tags that move</p>
        <Items lines={report.updates.map(updateLine)} canFold />
      </div>
    )}
  </section>
);
