import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../api/api-error.ts';
import { largestPage, type Operation } from '../api/http.ts';
import { startRefresher } from '../api/refresher.ts';
import type { Change } from '../api/session.ts';
import { useSession } from './sign-in.ts';

export interface LiveQuery<Result> {
  readonly data?: Result;
  readonly error?: string;
  readonly refresh: () => void;
}

/** A query's result, read again after each change that concerns it. A `size` shrinks until the page fits. */
export function useLiveQuery<Result, Variables extends object>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  concerns: (change: Change) => boolean,
): LiveQuery<Result> {
  const session = useSession();
  const question = JSON.stringify(variables);
  const [answer, setAnswer] = useState<{ question: string; data?: Result; error?: string }>();
  const refresher = useRef<ReturnType<typeof startRefresher>>(null);

  useEffect(() => {
    let isCurrent = true;
    let data: Result | undefined;
    const read = async () => {
      data = await ('size' in variables
        ? largestPage(Number(variables.size), (size) => session.request(operation, { ...variables, size }))
        : session.request(operation, variables));
      if (isCurrent) setAnswer({ question, data });
    };
    const started = startRefresher(read, (error) => setAnswer({ question, data, error: messageOf(error) }));
    const unwatch = session.watch((change) => concerns(change) && started.refresh());
    refresher.current = started;
    return () => {
      isCurrent = false;
      unwatch();
      started.stop();
    };
  }, [session, operation, question]);

  return { ...(answer?.question === question && answer), refresh: () => refresher.current?.refresh() };
}

/** The progress of something that a person asked for. */
export function useAction<Result>() {
  const [state, setState] = useState<{ isBusy: boolean; result?: Result; error?: string }>({ isBusy: false });

  async function run(work: () => Promise<Result>): Promise<void> {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      setState({ isBusy: false, result: await work() });
    } catch (error) {
      setState({ isBusy: false, error: messageOf(error) });
    }
  }

  return { ...state, run };
}
