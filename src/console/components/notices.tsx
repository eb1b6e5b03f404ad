import type { ComponentChildren } from 'preact';
import type { Live } from '../state/requests.ts';

export const Problem = ({ message, onRetry }: { message?: string | null; onRetry?: () => void }) =>
  message ? (
    <p class="problem" role="alert">
      {message}
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
    </p>
  ) : null;

export const Empty = ({ children }: { children: ComponentChildren }) => <div class="empty">{children}</div>;

interface LoadedProps<Result> {
  readonly query: Live<Result>;
  readonly children: (data: Result) => ComponentChildren;
}

/** What was last read stays on screen beside an error. */
export const Loaded = <Result,>({ query: { data, error }, children }: LoadedProps<Result>) => (
  <>
    <Problem message={error} />
    {data ? children(data) : !error && <p class="loading">Loading…</p>}
  </>
);
