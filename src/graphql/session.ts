import type { Duplex } from 'node:stream';
import type { ExecutionArgs, ExecutionResult } from 'graphql';
import { CloseCode, MessageType, makeServer, parseMessage, stringifyMessage } from 'graphql-ws';
import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import { limitExceeded } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import type { Services } from '../services/services.ts';
import { prepare } from './execution/documents.ts';
import { fromRefusal, presented } from './execution/errors.ts';
import type { Executor } from './execution/executor.ts';
import { ResultStream } from './execution/result-stream.ts';
import { Peer } from './peer.ts';
import { schema } from './schema/index.ts';

const MESSAGE_TOO_BIG = 1009;
/** Lets the streams' own errors go out before the socket closes. */
const LAPSE_GRACE_MS = 100;

export interface SessionOptions {
  readonly executor: Executor;
  readonly authentication: Services['authentication'];
  readonly log: Logger;
}

interface Call {
  readonly session: Session;
  readonly id: string;
}

const callOf = (args: ExecutionArgs) => args.contextValue as Call;

const protocol = makeServer<Record<string, unknown>, Session>({
  connectionInitWaitTimeout: 10_000,
  onConnect: ({ extra, connectionParams }) => extra.identify(connectionParams ?? {}),
  onSubscribe({ extra: session }, id, { query, operationName, variables }) {
    const prepared = prepare(query);
    if ('errors' in prepared) return prepared.errors;
    return { schema, ...prepared, operationName, variableValues: variables, contextValue: { session, id } };
  },
  execute: (args) => callOf(args).session.execute(args),
  subscribe: (args) => callOf(args).session.subscribe(callOf(args).id, args),
});

const overLimit = (
  limit: 'subscriptionsPerSocket' | 'operationsPerSocket',
  what: string,
): ExecutionResult => ({
  errors: [
    fromRefusal(
      limitExceeded(limit, `This socket has reached the limit of ${LIMITS[limit]} ${what}. Open another.`),
    ),
  ],
});

/** One websocket: who is on it and what it has under way. A bad key fails each operation, with its reason. */
export class Session {
  readonly peer: Peer;
  readonly #socket: WebSocket;
  readonly #options: SessionOptions;
  #authorization: string | undefined;
  #stopWatching: (() => void) | undefined;
  #operations = 0;
  #subscriptions = 0;

  constructor(socket: WebSocket, wire: Duplex, authorization: string | undefined, options: SessionOptions) {
    this.peer = new Peer(socket, wire);
    this.#socket = socket;
    this.#options = options;
    this.#authorization = authorization;
    const closed = protocol.opened(
      {
        protocol: socket.protocol,
        send: (text) => this.peer.send(text),
        close: (code, reason) => this.close(code, reason),
        onMessage: (handle) => socket.on('message', (data: Buffer) => void this.#receive(data, handle)),
      },
      this,
    );
    // ws closes the socket itself after a protocol error.
    socket.on('error', (error) => options.log.debug({ err: error }, 'A websocket failed'));
    socket.once('close', (code, reason) => {
      this.#stopWatching?.();
      void closed(code, String(reason));
    });
  }

  get isIdle(): boolean {
    return this.#operations === 0;
  }

  close(code?: number, reason = ''): void {
    // A close frame has room for 123 bytes, and a reason may quote the client's own id.
    this.#socket.close(code, Buffer.byteLength(reason) > 123 ? undefined : reason);
  }

  identify(params: Record<string, unknown>): void {
    const sent = Object.entries(params).find(([name]) => name.toLowerCase() === 'authorization')?.[1];
    if (typeof sent === 'string') this.#authorization = sent;
    if (this.#authorization === undefined) return;
    this.#stopWatching = this.#options.authentication.watch(this.#authorization, ({ code }) => {
      setTimeout(
        () => this.close(CloseCode.Forbidden, `${code}: the key or token does not work.`),
        LAPSE_GRACE_MS,
      );
    });
  }

  async execute(args: ExecutionArgs): Promise<ExecutionResult> {
    if (this.#operations >= LIMITS.operationsPerSocket)
      return overLimit('operationsPerSocket', 'calls in flight');
    this.#operations += 1;
    try {
      return await this.#options.executor.execute(args, this.#authorization);
    } finally {
      this.#operations -= 1;
    }
  }

  async subscribe(
    id: string,
    args: ExecutionArgs,
  ): Promise<AsyncIterable<ExecutionResult> | ExecutionResult> {
    if (this.#subscriptions >= LIMITS.subscriptionsPerSocket)
      return overLimit('subscriptionsPerSocket', 'subscriptions');
    this.#subscriptions += 1;
    const stream = await this.#options.executor.subscribe(args, this.#authorization);
    let isCounted = true;
    const end = async () => {
      if (isCounted) this.#subscriptions -= 1;
      isCounted = false;
      if (stream instanceof ResultStream) stream.close();
      return { done: true, value: undefined } as const;
    };
    if (!(stream instanceof ResultStream)) return end().then(() => stream);

    // To graphql-ws the subscription is an iterator that ends when the pump does, and that it can stop.
    const fail = (error: unknown): Promise<never> =>
      end().then(() => Promise.reject(presented(error, this.#options.log)));
    const iterator: AsyncIterableIterator<ExecutionResult> = {
      [Symbol.asyncIterator]: () => iterator,
      next: () => this.peer.pump(id, stream).then(end, fail),
      return: end,
    };
    return iterator;
  }

  async #receive(data: Buffer, handle: (text: string) => Promise<void>): Promise<void> {
    try {
      if (data.length > LIMITS.requestBytes) this.#refuseOversized(String(data));
      else await handle(String(data));
    } catch (error) {
      this.#options.log.error({ err: error }, 'A websocket message failed');
      this.close(CloseCode.InternalServerError, 'Internal server error');
    }
  }

  #refuseOversized(text: string): void {
    const refusal = limitExceeded(
      'requestBytes',
      `The message is over the limit of ${LIMITS.requestBytes} bytes. Split it.`,
    );
    const id = idOf(text);
    const payload = [fromRefusal(refusal)];
    if (id !== undefined) this.peer.send(stringifyMessage({ id, type: MessageType.Error, payload }));
    this.close(MESSAGE_TOO_BIG, `${refusal.code}: ${refusal.message}`);
  }
}

function idOf(text: string): string | undefined {
  try {
    const message = parseMessage(text);
    return 'id' in message ? message.id : undefined;
  } catch {
    return undefined;
  }
}
