import { type FormattedExecutionResult, getOperationAST, parse } from 'graphql';
import { MessageType } from 'graphql-ws/client';
import { counted } from '../../domain/text.ts';
import { clientFor } from '../api/client.ts';
import { identify } from '../api/session.ts';
import { caller, keyIn, ROOT, signIn } from '../state/sign-in.ts';

const LISTED_EVENTS = 200;

type Params = {
  readonly query: string;
  readonly operationName?: string;
  readonly variables?: Record<string, unknown>;
};

interface Observer {
  next(result: object): void;
  error(error: unknown): void;
  complete(): void;
}

function isSubscription({ query, operationName }: Params): boolean {
  try {
    return getOperationAST(parse(query), operationName)?.operation === 'subscription';
  } catch {
    // The server explains what is wrong with it.
    return false;
  }
}

async function post(params: Params, headers: Headers): Promise<object> {
  headers.set('content-type', 'application/json');
  const key = caller.peek()?.key;
  if (key) headers.set('authorization', `Bearer ${key}`);
  const response = await fetch(new URL('graphql', ROOT), {
    method: 'POST',
    headers,
    body: JSON.stringify(params),
  });
  return response.json();
}

/** GraphiQL shows only the latest result, so each result here is the whole list so far. */
function listEvents(params: Params, observer: Observer): () => void {
  const signedIn = caller.peek();
  if (!signedIn) throw new Error('Sign in first, in the bar above.');
  let events: FormattedExecutionResult[] = [];
  let count = 0;
  let isOpen = false;
  const show = (status: string, errors?: unknown) => {
    const listed =
      count > events.length ? `the newest ${events.length} of ${count} events` : counted(count, 'event');
    observer.next({ status, ...(count > 0 && { showing: `${listed}, newest first` }), errors, events });
  };

  const client = clientFor(signedIn, (status) => {
    if (status !== 'disconnected') return;
    isOpen = false;
    show('Disconnected. Reconnecting…');
  });
  // The server's first message holds no event. It says that the subscription is open.
  client.on('message', ({ type }) => {
    if (isOpen || type !== MessageType.Next) return;
    isOpen = true;
    show('Waiting for events…');
  });
  show('Connecting…');
  client.subscribe(params, {
    next({ data, errors }) {
      count++;
      events = [{ data, errors }, ...events].slice(0, LISTED_EVENTS);
      show('Waiting for events…');
    },
    error(errors) {
      show('Ended', errors);
      observer.complete();
    },
    complete: () => show('Stopped'),
  });
  return () => void client.dispose();
}

/** Runs GraphiQL's operations as the page's one caller. */
export class Fetcher {
  /** The key that was last found under Headers. */
  pastedKey: string | undefined;
  #stop = () => {};

  /** GraphiQL takes an observable for any kind of operation. */
  readonly fetch = async (params: Params, options?: { headers?: Record<string, string> }) => {
    const headers = new Headers(options?.headers);
    await this.#signInWith(headers.get('authorization'));
    if (params.operationName === 'IntrospectionQuery') return post(params, headers);
    return { subscribe: (observer: Observer) => this.#run(params, headers, observer) };
  };

  /** Ends what is running, so that its results reach no other tab. */
  stop(): void {
    this.#stop();
  }

  /** A key under Headers signs in like any other, so the bar never names one caller while another acts. */
  async #signInWith(header: string | null): Promise<void> {
    if (header === null || keyIn(header) === caller.peek()?.key) return;
    // A wrong key fails this operation, and signs nobody out.
    this.pastedKey = (await identify({ url: ROOT, key: keyIn(header) })).key;
    await signIn(this.pastedKey);
  }

  #run(params: Params, headers: Headers, observer: Observer) {
    this.#stop();
    let isOver = false;
    let close = () => {};
    const unsubscribe = () => {
      close();
      isOver = true;
    };
    const guarded: Observer = {
      next: (result) => isOver || observer.next(result),
      error: (error) => isOver || observer.error(error),
      complete() {
        if (isOver) return;
        isOver = true;
        close();
        observer.complete();
      },
    };
    this.#stop = guarded.complete;
    if (isSubscription(params)) close = listEvents(params, guarded);
    else post(params, headers).then(guarded.next, guarded.error).finally(guarded.complete);
    return { unsubscribe };
  }
}
