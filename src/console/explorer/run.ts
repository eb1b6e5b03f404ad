import { signal } from '@preact/signals';
import { type FormattedExecutionResult, type OperationDefinitionNode, parse } from 'graphql';
import { MessageType } from 'graphql-ws/client';
import { messageOf } from '../../client/errors.ts';
import { counted } from '../../domain/text.ts';
import { clientFor } from '../api/client.ts';
import type { Caller } from '../api/session.ts';
import { caller, ROOT, refuse, signIn, signInProblem } from '../state/sign-in.ts';

// The result's editor lays out its whole text at each change, so changes are few and the text is bounded.
const REDRAW_MS = 250;
const LISTED_EVENTS = 200;
const LISTED_CHARACTERS = 200_000;

export type Params = {
  readonly query: string;
  readonly operationName?: string;
  readonly variables?: Record<string, unknown>;
};

export async function post(params: Params, headers = new Headers()): Promise<FormattedExecutionResult> {
  headers.set('content-type', 'application/json');
  try {
    const request = { method: 'POST', headers, body: JSON.stringify(params) };
    return await (await fetch(new URL('graphql', ROOT), request)).json();
  } catch {
    throw new Error(`No answer from ${ROOT.href}. Check the server and your connection.`);
  }
}

/** The name is ignored for a lone operation: just after a change of tab, GraphiQL still sends the last tab's. */
function operationOf({ query, operationName }: Params): OperationDefinitionNode | undefined {
  try {
    const operations = parse(query).definitions.filter((node) => node.kind === 'OperationDefinition');
    return operations.length === 1
      ? operations[0]
      : operations.find(({ name }) => name?.value === operationName);
  } catch {
    // The server explains what is wrong with it.
    return undefined;
  }
}

/** One press of the play button. It goes on whether or not its query tab is open. */
export class Run {
  readonly name: string;
  readonly isSubscription: boolean;
  /** For a subscription, this is the whole list of events so far. */
  readonly progress = signal<{ result?: object; isOver: boolean }>({ isOver: false });
  eventCount = 0;
  /** Undefined until the operation is sent. */
  caller: Caller | undefined;
  readonly #params: Params;
  readonly #isMutation: boolean;
  #close = () => {};

  constructor(params: Params, headers: Record<string, string>, pastedKey: string | undefined) {
    const operation = operationOf(params);
    this.#params = operation ? { ...params, operationName: operation.name?.value } : params;
    this.name = this.#params.operationName ?? 'Subscription';
    this.isSubscription = operation?.operation === 'subscription';
    this.#isMutation = operation?.operation === 'mutation';
    this.#start(headers, pastedKey).catch((error) => this.fail(messageOf(error)));
  }

  get isOver(): boolean {
    return this.progress.peek().isOver;
  }

  stop(): void {
    this.#close();
    this.#show(this.progress.peek().result, true);
  }

  fail(message: string): void {
    const doubt = this.#isMutation && this.caller ? ' The write may have been stored.' : '';
    this.#show({ errors: [{ message: message + doubt }] }, true);
    this.#close();
  }

  #show(result: object | undefined, isOver: boolean): void {
    if (!this.isOver) this.progress.value = { result, isOver };
  }

  async #start(given: Record<string, string>, pastedKey: string | undefined): Promise<void> {
    const headers = new Headers(given);
    if (pastedKey !== undefined && !(await signIn(pastedKey))) {
      throw new Error(
        `The key under Headers was not accepted, so nothing ran. ${signInProblem.peek() ?? ''}`,
      );
    }
    const signedIn = caller.peek();
    if (!signedIn) throw new Error(`${signInProblem.peek() ?? 'You are not signed in.'} See the bar above.`);
    if (this.isOver) return;
    this.caller = signedIn;
    if (this.isSubscription) return this.#listEvents(signedIn);

    headers.set('authorization', `Bearer ${signedIn.key}`);
    const result = await post(this.#params, headers);
    const refusal = result.errors?.find(
      ({ extensions, path }) => extensions?.code === 'UNAUTHENTICATED' && !path,
    );
    if (refusal && caller.peek()?.key === signedIn.key) {
      this.caller = undefined;
      refuse(signedIn.key, refusal.message);
    }
    this.#show(result, true);
  }

  #listEvents(signedIn: Caller): void {
    const listed: { event: FormattedExecutionResult; size: number }[] = [];
    let listedSize = 0;
    let status = 'Connecting…';
    let redraw: ReturnType<typeof setTimeout> | undefined;

    const draw = (isOver: boolean, errors?: unknown) => {
      clearTimeout(redraw);
      redraw = undefined;
      const all = counted(this.eventCount, 'event');
      const some = this.eventCount > listed.length ? `the newest ${listed.length} of ${all}` : all;
      const showing = listed.length > 0 ? `${some}, newest first` : undefined;
      this.#show({ status, showing, errors, events: listed.map(({ event }) => event) }, isOver);
    };
    const update = (next: string) => {
      status = next;
      redraw ??= setTimeout(draw, REDRAW_MS, false);
    };
    const end = (next: string, errors?: unknown) => {
      status = next;
      draw(true, errors);
      void client.dispose();
    };

    const client = clientFor(signedIn, (connection) => {
      if (connection === 'disconnected') update('Disconnected. Reconnecting…');
    });
    // The server's first message holds no event. It says that the subscription is open.
    client.on('message', ({ type }) => type === MessageType.Next && update('Waiting for events…'));
    this.#close = client.subscribe(this.#params, {
      next: ({ data, errors }) => {
        this.eventCount++;
        const event = { data, errors };
        const size = JSON.stringify(event).length;
        listed.unshift({ event, size });
        listedSize += size;
        while (listed.length > LISTED_EVENTS || (listedSize > LISTED_CHARACTERS && listed.length > 1)) {
          listedSize -= listed.pop()?.size ?? 0;
        }
      },
      error: (cause) =>
        end('Ended', Array.isArray(cause) ? cause : [{ message: (cause as CloseEvent).reason }]),
      complete: () => end('Stopped'),
    });
    draw(false);
  }
}
