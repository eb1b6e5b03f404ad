import { useState } from 'preact/hooks';
import { chosen, Field, SearchField, Tabs } from '../components/controls.tsx';
import { Feed } from '../feed/feed.tsx';
import { entryFilter, KindAndAgent } from '../feed/filters.tsx';
import { type FeedFilter, isForEntries } from '../feed/sources.ts';
import { hrefOf, param } from '../state/route.ts';

type Choices = Record<string, FeedFilter & { label: string }>;

const ENTRY_CHOICES: Choices = {
  all: { label: 'All' },
  entries: { label: 'Entries', types: ['ENTRY_ADDED'] },
  errors: { label: 'Errors', kind: 'ERROR' },
};

const CHOICES: Choices = {
  ...ENTRY_CHOICES,
  turns: { label: 'Turns', types: ['TURN_RESOLVED'] },
  ledgers: { label: 'Ledgers', types: ['LEDGER_CHANGED'] },
  gate: { label: 'Gate', types: ['APPROVAL_CHANGED', 'YOLO_CHANGED', 'GATE_POLICY_CHANGED'] },
};

export function Activity() {
  const [isPaused, setIsPaused] = useState(false);
  const typed = { ...entryFilter(), taskId: param('worklog') };
  const choices = isForEntries(typed) ? ENTRY_CHOICES : CHOICES;
  const choice = chosen('show', choices);
  const isThreadless = isForEntries({ ...typed, ...choice });
  const filter = { ...typed, ...choice, threadId: isThreadless ? undefined : param('thread') };
  const isFiltered = choice !== CHOICES.all || Boolean(filter.taskId ?? filter.threadId) || isThreadless;

  return (
    <>
      <header class="heading">
        <h1>Activity</h1>
        <Tabs label="Types of event" name="show" choices={choices} />
        <button type="button" onClick={() => setIsPaused(!isPaused)}>
          {isPaused ? 'Resume' : 'Pause'}
        </button>
      </header>
      <search class="filters">
        <SearchField label="Search entries" />
        <KindAndAgent kind={filter.kind} />
        <Field name="worklog" label="Worklog id" />
        <Field name="thread" label="Thread id" isDisabled={isThreadless} />
      </search>
      <Feed label="Activity" filter={filter} isPaused={isPaused} onResume={() => setIsPaused(false)}>
        {isFiltered ? (
          <p>
            Nothing matches yet. Search finds whole words, and ids must be exact.{' '}
            <a href={hrefOf('activity')}>Clear the filters</a>
          </p>
        ) : (
          <p>
            No activity yet. <a href={hrefOf('fleet')}>Connect an agent</a>, and its work appears here at
            once.
          </p>
        )}
      </Feed>
    </>
  );
}
