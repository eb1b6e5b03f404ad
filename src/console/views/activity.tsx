import { useEffect, useState } from 'preact/hooks';
import { chosen, Tabs } from '../components/controls.tsx';
import { Icon } from '../components/icon.tsx';
import { Feed } from '../feed/feed.tsx';
import { type FeedFilter, isForEntries } from '../feed/sources.ts';
import { hrefOf, param, setParams } from '../state/route.ts';

const TYPING_PAUSE_MS = 250;

type Choices = Record<string, FeedFilter & { label: string }>;

const ENTRY_CHOICES: Choices = {
  all: { label: 'All' },
  entries: { label: 'Entries', types: ['ENTRY_ADDED'] },
  errors: { label: 'Errors', onlyErrors: true },
};

const CHOICES: Choices = {
  ...ENTRY_CHOICES,
  turns: { label: 'Turns', types: ['TURN_RESOLVED'] },
  ledgers: { label: 'Ledgers', types: ['LEDGER_CHANGED'] },
  gate: { label: 'Gate', types: ['APPROVAL_CHANGED', 'YOLO_CHANGED'] },
};

const FIRST_PUSH = `export WORKLOG_URL=${new URL('.', location.href).href.replace(/\/$/, '')} WORKLOG_KEY=<agent key>
worklog push first-task "Started on the first task"`;

/** A field that keeps its text in the address, so that a filtered feed can be bookmarked. */
function Field({ name, label, isDisabled }: { name: string; label: string; isDisabled?: boolean }) {
  const applied = param(name) ?? '';
  const [typed, setTyped] = useState(applied);
  useEffect(() => setTyped((text) => (text.trim() === applied ? text : applied)), [applied]);
  useEffect(() => {
    if (typed.trim() === applied) return;
    const timer = setTimeout(() => setParams({ [name]: typed.trim() }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      id={name}
      type="search"
      dir="auto"
      autocomplete="off"
      aria-label={label}
      placeholder={label}
      disabled={isDisabled}
      value={typed}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
}

export function Activity() {
  const [isPaused, setIsPaused] = useState(false);
  const typed = { text: param('search'), agent: param('agent'), taskId: param('worklog') };
  const choices = isForEntries(typed) ? ENTRY_CHOICES : CHOICES;
  const choice = chosen('show', choices);
  const isThreadless = isForEntries({ ...typed, ...choice });
  const filter = { ...typed, ...choice, threadId: isThreadless ? undefined : param('thread') };
  const isFiltered = choice !== CHOICES.all || Boolean(filter.taskId ?? filter.threadId) || isThreadless;

  return (
    <>
      <header class="heading">
        <h1>Activity</h1>
        <Tabs label="Kinds of event" name="show" choices={choices} />
        <button type="button" onClick={() => setIsPaused(!isPaused)}>
          {isPaused ? 'Resume' : 'Pause'}
        </button>
      </header>
      <search class="filters">
        <div class="search">
          <Icon name="search" />
          <Field name="search" label="Search entries" />
        </div>
        <Field name="worklog" label="Worklog id" />
        <Field name="thread" label="Thread id" isDisabled={isThreadless} />
        <Field name="agent" label="Agent" />
      </search>
      <Feed label="Activity" filter={filter} isPaused={isPaused} onResume={() => setIsPaused(false)}>
        {isFiltered ? (
          <p>
            Nothing matches yet. Search finds whole words, and ids must be exact.{' '}
            <a href={hrefOf('activity')}>Clear the filters</a>
          </p>
        ) : (
          <>
            <p>No activity yet. Push an entry, and it appears here at once:</p>
            <pre class="snippet">{FIRST_PUSH}</pre>
          </>
        )}
      </Feed>
    </>
  );
}
