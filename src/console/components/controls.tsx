import type { PageEndFragment } from '../generated/graphql.ts';
import { hrefWith, param } from '../state/route.ts';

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
        href={hrefWith({ [name]: index === 0 ? null : value, after: null })}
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
