import type { LedgerDetailFragment, LedgerSummaryFragment } from '../generated/graphql.ts';
import { hrefOf } from '../state/route.ts';
import { Icon } from './icon.tsx';
import { Badge, toneOf, WorklogLink } from './labels.tsx';
import { Text } from './text.tsx';
import { Ago } from './time.tsx';

const NO_GOAL = 'No goal yet';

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
  <a class="item" data-row={ledger.id} href={hrefOf('threads', { id: ledger.threadId })}>
    <div>
      <p class="text strong" dir="auto">
        {ledger.goal ?? NO_GOAL}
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

function NextAction({ ledger: { nextAction, clarificationPending } }: { ledger: LedgerDetailFragment }) {
  const without = clarificationPending
    ? 'None. The agent has asked what to do, and waits for the answer.'
    : 'None is declared, so “continue” gets a question.';
  return (
    <div class="next-action" data-tone={nextAction ? 'good' : clarificationPending ? 'waiting' : 'plain'}>
      <h3>Next action</h3>
      <Text text={nextAction ?? without} />
    </div>
  );
}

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

export const Ledger = ({ ledger }: { ledger: LedgerDetailFragment }) => (
  <article class="panel ledger" aria-label="Ledger">
    <header>
      <h2 dir="auto">{ledger.goal ?? NO_GOAL}</h2>
      <p class="meta">
        <Badge label={ledger.status} />
        <Progress steps={ledger.steps} />
        {ledger.worklog && <WorklogLink id={ledger.worklog.taskId} title={ledger.worklog.title} />}
        <span>
          version {ledger.version}, <Ago at={ledger.updatedAt} />
        </span>
      </p>
    </header>
    {ledger.status === 'ACTIVE' && <NextAction ledger={ledger} />}
    <Steps steps={ledger.steps} />
    <Notes heading="Findings" notes={ledger.findings} />
    <Notes heading="Open questions" notes={ledger.openQuestions} />
  </article>
);
