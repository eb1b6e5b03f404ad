import { counted } from '../../domain/text.ts';
import { openCommand } from '../state/commands.ts';
import { caller, ROOT, signIn, signInProblem, signOut } from '../state/sign-in.ts';
import styles from './explorer.css?inline';
import type { QueryTabs } from './query-tabs.ts';
import type { Run } from './run.ts';

function SignInForm() {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    void signIn(String(new FormData(event.target as HTMLFormElement).get('key')));
  };
  return (
    <form onSubmit={submit}>
      <span>
        Not signed in. Run <code>{openCommand.value}</code> for a link, or paste a key.
      </span>
      <input name="key" type="password" required aria-label="Key or token" placeholder="Key or token" />
      <button type="submit">Sign in</button>
    </form>
  );
}

function Listening({ run }: { run: Run }) {
  if (run.progress.value.isOver) return null;
  return (
    <p class="listening">
      <span>
        <bdi>{run.name}</bdi> {counted(run.eventCount, 'event')}
      </span>
      <button type="button" aria-label={`Stop ${run.name}`} onClick={() => run.stop()}>
        Stop
      </button>
    </p>
  );
}

/** Says who the page acts as, and which subscriptions run in any query tab. */
export function Bar({ tabs }: { tabs: QueryTabs }) {
  const viewer = caller.value?.viewer;
  return (
    <>
      <style>{styles}</style>
      <a href={ROOT.href}>‹ Console</a>
      {[...tabs.runs.value].map(([id, run]) => run.isSubscription && <Listening key={id} run={run} />)}
      {signInProblem.value && (
        <p>
          <span role="alert">{signInProblem.value}</span>
          {viewer && (
            <button type="button" onClick={() => (signInProblem.value = null)}>
              Dismiss
            </button>
          )}
        </p>
      )}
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
