// Starts GraphiQL on the page that src/graphql/explorer.ts serves, with the console's sign-in.
import { render } from 'preact';
import type { Session } from '../api/session.ts';
import { readCommands } from '../state/commands.ts';
import { caller, openSession, signInProblem, startSigningIn } from '../state/sign-in.ts';
import { Bar } from './bar.tsx';
import { QueryTabs } from './query-tabs.ts';
import { openStorage, saveTabs, type TabState } from './storage.ts';

declare const YogaGraphiQL: { renderYogaGraphiQL(root: Element, options: object): void };

function followCaller(tabs: QueryTabs): void {
  let key = caller.peek()?.key;
  let session: Session | null = null;
  caller.subscribe((next) => {
    // The session is only there to notice when the key is revoked or expires.
    session?.close();
    session = next && openSession(next);
    void readCommands(next?.key);
    if (next?.key !== key) tabs.clear(signInProblem.peek() ?? 'This ended when the sign-in changed.');
    key = next?.key;
  });
}

async function startExplorer(root: Element, options: object): Promise<void> {
  await startSigningIn();
  const tabs = new QueryTabs();
  followCaller(tabs);
  const bar = Object.assign(document.createElement('header'), { className: 'caller' });
  root.before(bar);
  render(<Bar tabs={tabs} />, bar);

  YogaGraphiQL.renderYogaGraphiQL(root, {
    ...options,
    fetcher: tabs.fetch,
    storage: openStorage(),
    shouldPersistHeaders: false,
    // Yoga would copy each edit into the address.
    onEditQuery: () => history.replaceState(null, '', location.pathname),
    onTabChange(state: TabState) {
      saveTabs(state);
      tabs.onChange(state);
    },
  });
}

Object.assign(globalThis, { startExplorer });
