import { EXAMPLES } from './examples.ts';

const STOCK_START = 'YogaGraphiQL.renderYogaGraphiQL(';

/**
 * Yoga passes GraphiQL's options as JSON, which cannot hold a fetcher or a storage. So the page starts through
 * src/console/explorer, which adds them. The path is relative, as a proxy may serve us under a prefix.
 */
const OUR_START = `((root, options) =>
  import(location.origin + location.pathname.replace(/graphql\\/?$/, 'explorer.js')).then(
    () => startExplorer(root, options),
    () => root.append('GraphiQL needs the console. Run "npm run build" and restart.'),
  ))(`;

/** GraphiQL as one page with nothing from a CDN. Its 9 MB are loaded when someone first opens it. */
export async function renderExplorer(): Promise<string> {
  const { renderGraphiQL } = await import('@graphql-yoga/render-graphiql');
  const page = renderGraphiQL({
    title: 'Worklog Ledger',
    defaultTabs: EXAMPLES.map((query) => ({ query })),
  });
  return page.replace(STOCK_START, () => OUR_START);
}
