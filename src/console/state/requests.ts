import { createContext } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../client/errors.ts';
import { largestPage } from '../api/client.ts';
import { startRefresher } from '../api/refresher.ts';
import { type Change, isDeletion, type Operation, type Session } from '../api/session.ts';

/** Time alone changes some answers, with no event: claims lapse, and worklogs go quiet. */
const REREAD_MS = 60_000;
const REMEMBERED_ANSWERS = 20;

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('This component is shown only while signed in.');
  return session;
}

type Concern = (change: Change) => boolean;

/** Runs `read` now, after each change that concerns it and after any deletion. `name` says what it reads. */
export function useRefresher(name: string, read: () => Promise<void>, concerns: Concern) {
  const session = useSession();
  const [failure, setFailure] = useState<{ name: string; message: string }>();
  const refresher = useRef<ReturnType<typeof startRefresher>>(null);

  useEffect(() => {
    const started = startRefresher(
      () => read().then(() => setFailure(undefined)),
      (error) => setFailure({ name, message: messageOf(error) }),
    );
    const unwatch = session.watch((change) => (isDeletion(change) || concerns(change)) && started.refresh());
    const timer = setInterval(started.refresh, REREAD_MS);
    refresher.current = started;
    return () => {
      clearInterval(timer);
      unwatch();
      started.stop();
    };
  }, [name]);

  return {
    error: failure?.name === name ? failure.message : undefined,
    refresh: () => refresher.current?.refresh(),
  };
}

interface Memory {
  /** The latest answers, so that Back finds its view at once. A deletion empties it. */
  readonly answers: Map<string, unknown>;
  deletions: number;
}

const memories = new WeakMap<Session, Memory>();

/** It starts to watch before any refresher does, so it has counted a deletion by the time that one reads. */
function memoryOf(session: Session): Memory {
  const known = memories.get(session);
  if (known) return known;
  const memory: Memory = { answers: new Map(), deletions: 0 };
  session.watch((change) => {
    if (!isDeletion(change)) return;
    memory.answers.clear();
    memory.deletions++;
  });
  memories.set(session, memory);
  return memory;
}

export interface Live<Result> {
  readonly data?: Result;
  readonly error?: string;
}

/** What `read` gives, kept current. */
export function useLive<Result>(name: string, read: () => Promise<Result>, concerns: Concern): Live<Result> {
  const session = useSession();
  const memory = memoryOf(session);
  const { answers } = memory;
  const [answer, setAnswer] = useState<{ name: string; data: Result }>();
  const latestName = useRef(name);
  latestName.current = name;

  async function readAnswer(): Promise<void> {
    const { deletions } = memory;
    const data = await read();
    // It may hold deleted text, and another read is due.
    if (memory.deletions !== deletions) return;
    answers.delete(name);
    answers.set(name, data);
    for (const oldest of [...answers.keys()].slice(0, -REMEMBERED_ANSWERS)) answers.delete(oldest);
    if (name === latestName.current) setAnswer({ name, data });
  }

  const { error } = useRefresher(name, readAnswer, concerns);
  return { data: answer?.name === name ? answer.data : (answers.get(name) as Result | undefined), error };
}

/** One query's result, kept current. A `size` shrinks until the page fits. */
export function useLiveQuery<Result, Variables extends object>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  concerns: Concern,
): Live<Result> {
  const session = useSession();
  const read = () =>
    'size' in variables
      ? largestPage(Number(variables.size), (size) => session.request(operation, { ...variables, size }))
      : session.request(operation, variables);
  return useLive(`${operation}${JSON.stringify(variables)}`, read, concerns);
}

/** The progress of something that a person asked for. Asking again while it runs does nothing. */
export function useAction<Result>() {
  const [state, setState] = useState<{ isBusy: boolean; result?: Result; error?: string }>({ isBusy: false });
  const isRunning = useRef(false);

  async function run(work: () => Promise<Result>): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ isBusy: true });
    try {
      setState({ isBusy: false, result: await work() });
    } catch (error) {
      setState({ isBusy: false, error: messageOf(error) });
    }
    isRunning.current = false;
  }

  return { ...state, run };
}
