import { signal } from '@preact/signals';

/** The address lives in the fragment, so that the server needs no route for it and logs no id. */
export interface Route {
  readonly section: string;
  /** The worklog or thread that is open. */
  readonly id: string | null;
  readonly params: URLSearchParams;
}

type Params = Record<string, string | null | undefined>;

function readRoute(): Route {
  const [, section, query] = /^#\/(\w*)\??(.*)/s.exec(location.hash) ?? [];
  const params = new URLSearchParams(query);
  return { section: section || 'activity', id: params.get('id'), params };
}

export const route = signal(readRoute());

addEventListener('hashchange', () => {
  route.value = readRoute();
});

export function hrefOf(section: string, params: Params = {}): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `#/${section}?${new URLSearchParams(given)}` : `#/${section}`;
}

export const param = (name: string) => route.value.params.get(name) || undefined;

/** The present address with some parameters changed. */
export function hrefWith(changes: Params): string {
  const { section, params } = route.value;
  return hrefOf(section, { ...Object.fromEntries(params), ...changes });
}

/** Changes parameters without adding to the browser's history. */
export const setParams = (changes: Params) => location.replace(hrefWith(changes));
