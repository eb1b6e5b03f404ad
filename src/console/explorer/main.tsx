// Starts GraphiQL on the page that src/graphql/explorer.ts serves, with the console's sign-in.
import { render } from 'preact';
import { caller, ROOT, signIn, signInProblem, signOut, startSigningIn } from '../state/sign-in.ts';
import styles from './explorer.css?inline';
import { Fetcher } from './fetcher.ts';
import { openStorage, saveTabs, type TabState } from './storage.ts';

declare const YogaGraphiQL: { renderYogaGraphiQL(root: Element, options: object): void };

function SignInForm() {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    void signIn(String(new FormData(event.target as HTMLFormElement).get('key')));
  };
  return (
    <form onSubmit={submit}>
      <span role="alert">{signInProblem.value ?? 'Not signed in'}</span>
      <input name="key" type="password" required aria-label="Key or token" placeholder="Key or token" />
      <button type="submit">Sign in</button>
    </form>
  );
}

function Bar() {
  const viewer = caller.value?.viewer;
  return (
    <>
      <style>{styles}</style>
      <a href={ROOT.href}>‹ Console</a>
      {viewer ? (
        <p>
          <span>
            Mind <bdi>{viewer.mind}</bdi>, role <bdi>{viewer.role.toLowerCase()}</bdi>
          </span>
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        </p>
      ) : (
        <SignInForm />
      )}
    </>
  );
}

async function startExplorer(root: Element, options: object): Promise<void> {
  await startSigningIn();
  const bar = Object.assign(document.createElement('header'), { className: 'caller' });
  root.before(bar);
  render(<Bar />, bar);

  const fetcher = new Fetcher();
  let key = caller.peek()?.key;
  // A reload ends what the last caller was running, and drops their results and headers. The queries stay.
  caller.subscribe((next) => {
    const isFromHeaders = fetcher.pastedKey !== undefined && next?.key === fetcher.pastedKey;
    if (next?.key !== key && !isFromHeaders) location.reload();
    key = next?.key;
  });

  let openTab: unknown;
  YogaGraphiQL.renderYogaGraphiQL(root, {
    ...options,
    fetcher: fetcher.fetch,
    storage: openStorage(),
    shouldPersistHeaders: false,
    // Yoga would copy each edit into the address.
    onEditQuery: () => history.replaceState(null, '', location.pathname),
    onTabChange(state: TabState) {
      saveTabs(state);
      const tab = state.tabs[state.activeTabIndex]?.id;
      if (openTab !== undefined && tab !== openTab) fetcher.stop();
      openTab = tab;
    },
  });
}

Object.assign(globalThis, { startExplorer });
