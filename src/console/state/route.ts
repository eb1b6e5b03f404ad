import { signal } from '@preact/signals';
import { currentScrollPosition, type ScrollPosition } from './place.ts';

/** The address lives in the fragment, so that the server needs no route for it and logs no id. */
export interface Route {
  readonly section: string;
  /** The worklog, thread or card that is open. */
  readonly id: string | null;
  readonly params: URLSearchParams;
  /** Names the entry in the browser's history. */
  readonly visit: number;
  /** Where the reader was, if they have come Back or Forward. */
  readonly place?: ScrollPosition;
}

type Params = Record<string, string | null | undefined>;

const places = new Map<number, ScrollPosition>();

function readRoute(): Route {
  const [, section, query] = /^#\/(\w*)\??(.*)/s.exec(location.hash) ?? [];
  const params = new URLSearchParams(query);
  const visit: number = history.state?.visit ?? Math.random();
  history.replaceState({ visit }, '');
  return { section: section || 'fleet', id: params.get('id'), params, visit, place: places.get(visit) };
}

export const route = signal(readRoute());

history.scrollRestoration = 'manual';
addEventListener('hashchange', () => {
  places.set(route.peek().visit, currentScrollPosition());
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
