import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { PageEndFragment } from '../generated/graphql.ts';
import { hrefWith, param, setParams } from '../state/route.ts';
import { Icon } from './icon.tsx';

const TYPING_PAUSE_MS = 250;
const SETTLE_MS = 600;
const COPIED_MS = 2000;

interface TabsProps {
  readonly label: string;
  /** The address parameter that holds the choice. */
  readonly name: string;
  /** By parameter value. The first is the default. */
  readonly choices: Record<string, { readonly label: string }>;
}

/** The choice that the address names, or the first. */
export function chosen<Choice>(name: string, choices: Record<string, Choice>): Choice | undefined {
  const entries = Object.entries(choices);
  return (entries.find(([value]) => value === param(name)) ?? entries[0])?.[1];
}

export const Tabs = ({ label, name, choices }: TabsProps) => (
  <nav class="tabs" aria-label={label}>
    {Object.entries(choices).map(([value, choice], index) => (
      <a
        key={value}
        href={hrefWith({ [name]: index === 0 ? null : value, after: null, at: null })}
        aria-current={choice === chosen(name, choices)}
      >
        {choice.label}
      </a>
    ))}
  </nav>
);

export const Pager = ({ pageInfo }: { pageInfo: PageEndFragment }) => (
  <p class="pager">
    {param('after') && <a href={hrefWith({ after: null })}>Back to the newest</a>}
    {pageInfo.hasNextPage && <a href={hrefWith({ after: pageInfo.endCursor })}>Older</a>}
  </p>
);

/** Handles a form in the page, and gives the text of one of its fields. */
export const onSubmitOf = (field: string, handle: (text: string) => void) => (event: SubmitEvent) => {
  event.preventDefault();
  handle(String(new FormData(event.target as HTMLFormElement).get(field)));
};

interface FieldProps {
  /** The address parameter that holds the text. */
  readonly name: string;
  readonly label: string;
  readonly isDisabled?: boolean;
}

/** A field that keeps its text in the address, so that a filtered view can be bookmarked. */
export function Field({ name, label, isDisabled }: FieldProps) {
  const applied = param(name) ?? '';
  const [typed, setTyped] = useState(applied);
  useEffect(() => setTyped((text) => (text.trim() === applied ? text : applied)), [applied]);
  useEffect(() => {
    if (typed.trim() === applied) return;
    const timer = setTimeout(
      () => setParams({ [name]: typed.trim(), after: null, at: null }),
      TYPING_PAUSE_MS,
    );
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

export const SearchField = (props: Omit<FieldProps, 'name'>) => (
  <div class="search">
    <Icon name="search" />
    <Field name="search" {...props} />
  </div>
);

/**
 * The props of a button that acts only on a click that was meant for it. It ignores the second click of a
 * double click, and any click just after it appeared or `situation` changed, such as its place in a list.
 */
export function useDeliberateClick(situation: unknown) {
  const [settled, setSettled] = useState<{ situation: unknown }>();
  useLayoutEffect(() => {
    setSettled(undefined);
    const timer = setTimeout(() => setSettled({ situation }), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [situation]);
  const hasSettled = settled !== undefined && settled.situation === situation;

  return (isEnabled: boolean, act: () => void) => ({
    'aria-disabled': !(isEnabled && hasSettled),
    onClick: ({ detail: clickCount }: MouseEvent) => {
      if (isEnabled && hasSettled && clickCount < 2) act();
    },
  });
}

/** A page that is served over plain HTTP has no Clipboard API. */
async function copy(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent) => {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  };
  document.addEventListener('copy', fill, { once: true });
  document.execCommand('copy');
}

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }) {
  const [outcome, setOutcome] = useState<string>();
  const onClick = async () => {
    setOutcome(
      await copy(text).then(
        () => 'Copied',
        () => 'Not allowed',
      ),
    );
    setTimeout(() => setOutcome(undefined), COPIED_MS);
  };
  return (
    <button type="button" aria-live="polite" onClick={onClick}>
      {outcome ?? label}
    </button>
  );
}

/** Text to paste elsewhere. */
export const Snippet = ({ text }: { text: string }) => (
  <div class="snippet">
    <pre dir="ltr">{text}</pre>
    <CopyButton text={text} />
  </div>
);
