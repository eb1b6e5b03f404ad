// What GraphiQL keeps between visits. Each browser tab has its own query tabs, and a new one starts from
// those that were edited last. Headers are never stored, as they may hold a key.

const PREFIX = 'graphiql:';
const TABS = `${PREFIX}tabState`;
const WITH_HEADERS = [TABS, `${PREFIX}queries`, `${PREFIX}favorites`];
/** GraphiQL stores the open tab's editors a second time, and adds an empty tab when the two copies differ. */
const EDITORS = ['query', 'variables', 'headers'].map((editor) => PREFIX + editor);

export interface TabState {
  readonly activeTabIndex: number;
  readonly tabs: readonly Record<string, string | null>[];
}

const withoutSecrets = (state: unknown) =>
  JSON.stringify(state, (name, value) => (['headers', 'response', 'hash'].includes(name) ? null : value));

export function saveTabs(state: TabState): void {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(TABS, withoutSecrets(state));
}

function setItem(name: string, value: string): void {
  localStorage.setItem(name, WITH_HEADERS.includes(name) ? withoutSecrets(JSON.parse(value)) : value);
}

function getItem(name: string): string | null {
  if (name === TABS) return sessionStorage.getItem(TABS);
  if (!EDITORS.includes(name)) return localStorage.getItem(name);
  const state: TabState | null = JSON.parse(sessionStorage.getItem(TABS) || 'null');
  return state?.tabs[state.activeTabIndex]?.[name.slice(PREFIX.length)] ?? null;
}

export function openStorage() {
  // Version 0.1 stored headers.
  for (const name of EDITORS) localStorage.removeItem(name);
  for (const name of WITH_HEADERS) {
    const stored = localStorage.getItem(name);
    if (stored) setItem(name, stored);
  }
  sessionStorage.setItem(TABS, sessionStorage.getItem(TABS) ?? localStorage.getItem(TABS) ?? '');

  return {
    getItem,
    // The tabs are saved by `saveTabs`, at once. GraphiQL's own writes come half a second late.
    setItem: (name: string, value: string) => [TABS, ...EDITORS].includes(name) || setItem(name, value),
    removeItem: (name: string) => localStorage.removeItem(name),
    clear() {
      for (const name of Object.keys(localStorage))
        if (name.startsWith(PREFIX)) localStorage.removeItem(name);
      sessionStorage.removeItem(TABS);
    },
  };
}
