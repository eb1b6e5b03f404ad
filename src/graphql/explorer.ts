import { EXAMPLES } from './examples.ts';

/**
 * Takes the key from `#key=…`, which no server or log ever sees, and adds it to GraphiQL's requests.
 * A key under Headers wins. It is kept for the browser tab alone.
 */
const SIGN_IN = `<script>
(() => {
  const takeKey = () => {
    const key = new URLSearchParams(location.hash.slice(1)).get('key');
    if (!key) return;
    sessionStorage.setItem('worklog.graphiql.key', key);
    history.replaceState(null, '', location.pathname + location.search);
  };
  takeKey();
  addEventListener('hashchange', takeKey);
  const send = fetch;
  window.fetch = (url, init) => {
    const key = sessionStorage.getItem('worklog.graphiql.key');
    const headers = new Headers(init?.headers);
    const isOurs = !(url instanceof Request) && new URL(url, location.href).origin === location.origin;
    if (!key || !isOurs || headers.has('authorization')) return send(url, init);
    headers.set('authorization', 'Bearer ' + key);
    return send(url, { ...init, headers });
  };
})();
</script>`;

/** A tab that gets the focus shifts under the pointer, and a quick first click on it is lost. */
const STEADY_TABS = '<style>.graphiql-tab { transform: none !important }</style>';

/** GraphiQL as one page with nothing from a CDN. Its 9 MB are loaded when someone first opens it. */
export async function renderExplorer(): Promise<string> {
  const { renderGraphiQL } = await import('@graphql-yoga/render-graphiql');
  const page = renderGraphiQL({
    title: 'Worklog Ledger',
    defaultTabs: EXAMPLES.map((query) => ({ query })),
  });
  return page.replace('<head>', () => `<head>${SIGN_IN}${STEADY_TABS}`);
}
