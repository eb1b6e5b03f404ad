import { AgentsDocument, type EntryKind } from '../generated/graphql.ts';
import { useLiveQuery } from '../state/requests.ts';
import { param, setParams } from '../state/route.ts';
import type { FeedFilter } from './sources.ts';

const KIND_NAMES: Record<EntryKind, string> = {
  START: 'Start',
  PROGRESS: 'Progress',
  NOTE: 'Note',
  ERROR: 'Error',
  SUMMARY: 'Summary',
  CLOSE: 'Close',
};

const KINDS = Object.keys(KIND_NAMES) as EntryKind[];

/** What the address says about entries. */
export const entryFilter = (): FeedFilter => ({
  text: param('search'),
  agent: param('agent'),
  kind: KINDS.find((kind) => kind === param('kind')?.toUpperCase()),
});

const choose = (name: string) => (event: { currentTarget: HTMLSelectElement }) =>
  setParams({ [name]: event.currentTarget.value, at: null, ...(name === 'kind' && { show: null }) });

export function KindAndAgent({ kind }: Pick<FeedFilter, 'kind'>) {
  const { data } = useLiveQuery(AgentsDocument, {}, ({ type }) => type === 'ENTRY_ADDED');
  const agent = param('agent');
  const names = new Set([...(data?.agents.nodes ?? []).map(({ name }) => name), ...(agent ? [agent] : [])]);
  return (
    <>
      <select aria-label="Kind" value={kind ?? ''} onChange={choose('kind')}>
        <option value="">Any kind</option>
        {KINDS.map((value) => (
          <option key={value} value={value}>
            {KIND_NAMES[value]}
          </option>
        ))}
      </select>
      <select aria-label="Agent" value={agent ?? ''} onChange={choose('agent')}>
        <option value="">Any agent</option>
        {[...names].sort().map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </>
  );
}
