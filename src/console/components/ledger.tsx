import type { LedgerDetailFragment, LedgerSummaryFragment } from '../generated/graphql.ts';
import { hrefOf } from '../state/route.ts';
import { Icon } from './icon.tsx';
import { Badge, nameOf, toneOf } from './labels.tsx';
import { Text } from './text.tsx';
import { Ago } from './time.tsx';

export const ledgerName = ({ goal, worklog }: LedgerSummaryFragment) =>
  nameOf(worklog?.taskId ?? 'No goal yet', worklog?.title ?? goal);

export function Progress({ steps }: Pick<LedgerSummaryFragment, 'steps'>) {
  if (steps.length === 0) return null;
  const done = steps.filter((step) => step.status === 'DONE').length;
  return (
    <span class="progress">
      <progress value={done} max={steps.length} aria-label="Steps done" />
      {done} of {steps.length} steps
    </span>
  );
}

export const Next = ({ action }: { action: string | null | undefined }) =>
  action ? (
    <span class="quote" title={action}>
      Next: <bdi>{action}</bdi>
    </span>
  ) : null;

export const LedgerRow = ({ ledger }: { ledger: LedgerSummaryFragment }) => (
  <a
    class="item"
    data-row={ledger.id}
    href={hrefOf('threads', { id: ledger.threadId, task: ledger.status === 'ACTIVE' ? null : ledger.id })}
  >
    <div>
      <p class="text strong" dir="auto">
        {ledgerName(ledger)}
      </p>
      <p class="meta">
        <Progress steps={ledger.steps} />
        <Next action={ledger.nextAction} />
      </p>
    </div>
    <Badge label={ledger.clarificationPending ? 'CLARIFY' : ledger.status} />
    <Ago at={ledger.updatedAt} />
  </a>
);

const NextAction = ({ ledger: { nextAction } }: { ledger: LedgerDetailFragment }) =>
  nextAction ? (
    <div class="next-action" data-tone="good">
      <h3>Next action</h3>
      <Text text={nextAction} />
    </div>
  ) : null;

const Notes = ({ heading, notes }: { heading: string; notes: readonly string[] }) =>
  notes.length > 0 && (
    <div>
      <h3>{heading}</h3>
      <ul class="notes">
        {notes.map((note) => (
          <li key={note} dir="auto">
            {note}
          </li>
        ))}
      </ul>
    </div>
  );

const Steps = ({ steps }: Pick<LedgerDetailFragment, 'steps'>) =>
  steps.length > 0 && (
    <ol class="steps">
      {steps.map(({ number, text, status, result }) => (
        <li
          key={number}
          dir="auto"
          data-status={status}
          data-tone={status === 'PENDING' ? 'plain' : toneOf(status)}
        >
          <span role="img" aria-label={status.toLowerCase()} title={status.toLowerCase()}>
            <Icon name={status} />
          </span>
          <div>
            <p class="text">{text}</p>
            {result && <p class="text hint">{result}</p>}
          </div>
        </li>
      ))}
    </ol>
  );

export function Ledger({ ledger }: { ledger: LedgerDetailFragment }) {
  const { steps, findings, openQuestions, nextAction } = ledger;
  // The page's heading is usually the goal.
  const goals = ledger.goal && ledger.goal !== ledgerName(ledger) ? [ledger.goal] : [];
  if (!nextAction && [goals, steps, findings, openQuestions].every(({ length }) => length === 0)) return null;
  return (
    <article class="panel ledger" aria-label="Ledger">
      <header class="meta">
        <h2>Ledger</h2>
        <Progress steps={steps} />
        <span>
          version {ledger.version}, <Ago at={ledger.updatedAt} />
        </span>
      </header>
      <Notes heading="Goal" notes={goals} />
      {ledger.status === 'ACTIVE' && <NextAction ledger={ledger} />}
      <Steps steps={steps} />
      <Notes heading="Findings" notes={findings} />
      <Notes heading="Open questions" notes={openQuestions} />
    </article>
  );
}
