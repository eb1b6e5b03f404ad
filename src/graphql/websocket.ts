import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ExecutionArgs, ExecutionResult } from 'graphql';
import {
  CloseCode,
  handleProtocols,
  MessageType,
  makeServer,
  parseMessage,
  stringifyMessage,
} from 'graphql-ws';
import type { Logger } from 'pino';
import { type WebSocket, WebSocketServer } from 'ws';
import { badInput, limitExceeded, type Refusal } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import { Lease, type MemoryInFlight } from '../http/in-flight.ts';
import { SMALL_REQUEST_BYTES } from '../http/request.ts';
import { drained } from '../http/response.ts';
import type { Services } from '../services/services.ts';
import { prepare, queryOf } from './execution/documents.ts';
import { fromRefusal, presented } from './execution/errors.ts';
import type { Executor, Resumption } from './execution/executor.ts';
import { Subscription } from './execution/subscription.ts';
import { schema } from './schema/index.ts';

const GOING_AWAY = 1001;
const MESSAGE_TOO_BIG = 1009;
const TRY_AGAIN_LATER = 1013;
const POLL_MS = 20;
/** Lets the errors and the closing frame that were just sent go out. */
const CLOSING_GRACE_MS = 100;
/** How long a socket may stay open without sending a key. */
const KEYLESS_MS = 10_000;
/** Above our limit, so that an oversized message can be refused by its id, with a reason. */
const LARGEST_MESSAGE = 2 * LIMITS.requestBytes;
const CONTROL_HEADER_BYTES = 6;

/** Serves the graphql-ws protocol: accepts sockets, pings them, and closes them at shutdown. */
export function createWebsocketTransport(options: SessionOptions) {
  const sessions = new Set<Session>();
  const server = new WebSocketServer({
    noServer: true,
    handleProtocols,
    maxPayload: LARGEST_MESSAGE,
  });
  const heartbeat = setInterval(() => {
    for (const session of sessions) session.peer.beat();
  }, options.heartbeatMs).unref();

  return {
    upgrade(request: IncomingMessage, wire: Duplex, head: Buffer): void {
      server.handleUpgrade(request, wire, head, (socket) => {
        const session = new Session(socket, wire, request.headers.authorization, options);
        sessions.add(session);
        socket.once('close', () => sessions.delete(session));
      });
    },

    /** Answers the calls in flight, then closes with the code on which clients reconnect. */
    async close(deadline: AbortSignal): Promise<void> {
      clearInterval(heartbeat);
      server.close();
      while (sessions.size > 0 && !deadline.aborted) {
        for (const session of sessions)
          if (session.isIdle) session.close(GOING_AWAY, 'The server is shutting down.');
        await sleep(POLL_MS);
      }
      for (const socket of server.clients) socket.terminate();
    },
  };
}

interface SessionOptions {
  readonly executor: Executor;
  readonly authentication: Services['authentication'];
  readonly memory: MemoryInFlight;
  readonly log: Logger;
  readonly heartbeatMs: number;
}

interface Call {
  readonly session: Session;
  readonly id: string;
  readonly extensions: Resumption['extensions'];
}

const callOf = (args: ExecutionArgs) => args.contextValue as Call;

const protocol = makeServer<Record<string, unknown>, Session>({
  connectionInitWaitTimeout: KEYLESS_MS,
  onConnect: ({ extra, connectionParams }) => extra.identify(connectionParams ?? {}),
  onSubscribe({ extra: session }, id, { query, operationName, variables, extensions }) {
    const text = queryOf(query, extensions);
    if (typeof text !== 'string') return [text];
    const prepared = prepare(text);
    if ('errors' in prepared) return prepared.errors;
    return {
      schema,
      ...prepared,
      operationName,
      variableValues: variables,
      contextValue: { session, id, extensions },
    };
  },
  execute: (args) => callOf(args).session.execute(args),
  subscribe: (args) => callOf(args).session.subscribe(args),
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

/** One websocket's caller and operations. A bad key fails each operation, so that the client learns why. */
export class Session {
  readonly peer: Peer;
  readonly #socket: WebSocket;
  readonly #wire: Duplex;
  readonly #options: SessionOptions;
  #authorization: string | undefined;
  #stopWatching: (() => void) | undefined;
  #operations = 0;
  #subscriptions = 0;

  constructor(socket: WebSocket, wire: Duplex, authorization: string | undefined, options: SessionOptions) {
    const mindId = async () => (await options.authentication.authenticate(this.#authorization)).mind.id;
    this.peer = new Peer(socket, wire, options.memory, mindId);
    this.#socket = socket;
    this.#wire = wire;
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
    if (this.#authorization === undefined) {
      // Such a socket can read the schema, and learns from its other operations that a key is needed.
      const timer = setTimeout(
        () => this.close(CloseCode.Forbidden, 'UNAUTHENTICATED: no key was sent.'),
        Math.min(KEYLESS_MS, this.#options.heartbeatMs),
      );
      this.#stopWatching = () => clearTimeout(timer);
      return;
    }
    this.#stopWatching = this.#options.authentication.watch(this.#authorization, ({ code }) => {
      setTimeout(
        () => this.close(CloseCode.Forbidden, `${code}: the key or token does not work.`),
        CLOSING_GRACE_MS,
      );
    });
  }

  async execute(args: ExecutionArgs): Promise<ExecutionResult> {
    if (this.#operations >= LIMITS.operationsPerSocket)
      return overLimit('operationsPerSocket', 'calls in flight');
    // A client that resumes sends its operation again, which for a mutation would be a second write.
    if (callOf(args).extensions?.resumeAfter !== undefined) {
      return { errors: [fromRefusal(badInput('Only a subscription can resume. Send this over HTTP.'))] };
    }
    this.#operations += 1;
    const lease = new Lease(this.#options.memory, this.#wire);
    try {
      return await this.#options.executor.execute(args, this.#authorization, lease);
    } finally {
      this.#operations -= 1;
      // By the next tick graphql-ws has written the reply.
      setImmediate(async () => {
        await drained(this.#wire);
        lease.release();
      });
    }
  }

  async subscribe(args: ExecutionArgs): Promise<AsyncIterable<ExecutionResult> | ExecutionResult> {
    if (this.#subscriptions >= LIMITS.subscriptionsPerSocket)
      return overLimit('subscriptionsPerSocket', 'subscriptions');
    this.#subscriptions += 1;
    const { id, extensions } = callOf(args);
    const lease = new Lease(this.#options.memory, this.#wire);
    const subscription = await this.#options.executor.subscribe(args, this.#authorization, lease, {
      extensions,
    });
    let isCounted = true;
    const end = async () => {
      if (isCounted) this.#subscriptions -= 1;
      isCounted = false;
      if (subscription instanceof Subscription) subscription.close();
      return { done: true, value: undefined } as const;
    };
    if (!(subscription instanceof Subscription)) return end().then(() => subscription);

    // graphql-ws would serialise a shared result again for every subscriber, so the pump writes the `next`
    // messages. The iterator yields nothing: it is what graphql-ws waits for and cancels.
    const opening = `{"id":${JSON.stringify(id)},"type":"next","payload":`;
    const fail = (error: unknown): Promise<never> =>
      end().then(() => Promise.reject(presented(error, this.#options.log)));
    const iterator: AsyncIterableIterator<ExecutionResult> = {
      [Symbol.asyncIterator]: () => iterator,
      next: () =>
        subscription.pump(this.#wire, (json) => this.#socket.send(`${opening}${json}}`)).then(end, fail),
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

/** One websocket's flow control: it bounds what is buffered in each direction, and notices a dead peer. */
class Peer {
  readonly #socket: WebSocket;
  readonly #wire: Duplex;
  readonly #upload: Lease;
  readonly #mindId: () => Promise<number>;
  /** Of the message that is arriving, to within one read from the socket. */
  #receivedBytes = 0;
  #uploadState: 'small' | 'waiting' | 'admitted' = 'small';
  #showedLife = true;

  /** `mindId` rejects if the socket has no valid key. */
  constructor(socket: WebSocket, wire: Duplex, memory: MemoryInFlight, mindId: () => Promise<number>) {
    this.#socket = socket;
    // Each subscription and each large reply may wait for "drain" or "close".
    this.#wire = wire.setMaxListeners(0);
    this.#upload = new Lease(memory, wire);
    this.#mindId = mindId;
    wire.on('drain', () => {
      this.#showedLife = true;
      this.#updateReading();
    });
    // ws buffers a message until it is whole and tells nothing of its progress, so the bytes are counted here.
    wire.prependListener('data', (chunk: Buffer) => {
      this.#receivedBytes += chunk.length;
      if (this.#receivedBytes > SMALL_REQUEST_BYTES && this.#uploadState === 'small')
        void this.#admitUpload();
    });
    const onControlFrame = (payload: Buffer) => {
      this.#showedLife = true;
      this.#receivedBytes = Math.max(this.#receivedBytes - payload.length - CONTROL_HEADER_BYTES, 0);
    };
    socket.on('pong', onControlFrame).on('ping', onControlFrame);
    socket.on('message', () => {
      this.#receivedBytes = 0;
      if (this.#uploadState === 'admitted') this.#endUpload();
    });
  }

  send(text: string): void {
    this.#socket.send(text);
    this.#updateReading();
  }

  /** Drops a peer that has neither answered a ping nor read anything since the last beat. */
  beat(): void {
    // Its answer cannot be read while its upload waits.
    if (this.#uploadState === 'waiting') return;
    if (this.#showedLife) this.#socket.ping();
    else this.#socket.terminate();
    this.#showedLife = false;
  }

  async #admitUpload(): Promise<void> {
    this.#uploadState = 'waiting';
    this.#updateReading();
    try {
      await this.#upload.acquire(await this.#mindId(), LARGEST_MESSAGE);
    } catch (error) {
      const { code, details } = error as Refusal;
      this.#socket.close(
        details.retryable ? TRY_AGAIN_LATER : CloseCode.Forbidden,
        `${code}: a large message was refused.`,
      );
      // The client's closing frame is behind the rest of its message, which will not be read.
      setTimeout(() => this.#socket.terminate(), CLOSING_GRACE_MS);
      return;
    }
    this.#uploadState = 'admitted';
    if (this.#receivedBytes <= SMALL_REQUEST_BYTES) this.#endUpload();
    this.#updateReading();
  }

  #endUpload(): void {
    this.#uploadState = 'small';
    this.#upload.release();
  }

  /** Backpressure: nothing is read while an upload waits for memory, or from a client that reads no replies. */
  #updateReading(): void {
    if (this.#uploadState === 'waiting' || this.#wire.writableLength > LIMITS.requestBytes)
      this.#socket.pause();
    else if (this.#socket.isPaused) this.#socket.resume();
  }
}
