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
import { limitExceeded } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import type { Services } from '../services/services.ts';
import { prepare } from './execution/documents.ts';
import { fromRefusal, presented } from './execution/errors.ts';
import type { Executor } from './execution/executor.ts';
import { Subscription } from './execution/subscription.ts';
import { schema } from './schema/index.ts';

const GOING_AWAY = 1001;
const POLL_MS = 20;

/** Serves the graphql-ws protocol: accepts sockets, pings them, and closes them at shutdown. */
export function createWebsocketTransport(options: SessionOptions & { heartbeatMs: number }) {
  const sessions = new Set<Session>();
  // The payload limit is above ours, so that an oversized message can be refused by its id, with a reason.
  const server = new WebSocketServer({
    noServer: true,
    handleProtocols,
    maxPayload: 2 * LIMITS.requestBytes,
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

const MESSAGE_TOO_BIG = 1009;
/** When a key lapses, this lets each subscription send its error before the socket closes. */
const LAPSE_GRACE_MS = 100;

interface SessionOptions {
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

/** One websocket's caller and operations. A bad key fails each operation, so that the client learns why. */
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
      if (stream instanceof Subscription) stream.close();
      return { done: true, value: undefined } as const;
    };
    if (!(stream instanceof Subscription)) return end().then(() => stream);

    // graphql-ws needs an iterator to cancel. This one yields nothing, as the pump sends the results.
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

const BATCH_BYTES = 64 * 1024;

/** One websocket's sending side, with backpressure: little is buffered for a client that stops reading. */
class Peer {
  readonly #socket: WebSocket;
  readonly #wire: Duplex;
  #drained: { promise: Promise<void>; resolve: () => void } | null = null;
  #showedLife = true;

  constructor(socket: WebSocket, wire: Duplex) {
    this.#socket = socket;
    this.#wire = wire;
    const onProgress = () => {
      this.#showedLife = true;
      this.#drained?.resolve();
      this.#drained = null;
      if (socket.isPaused) socket.resume();
    };
    wire.on('drain', onProgress);
    socket.once('close', onProgress);
    socket.on('pong', () => {
      this.#showedLife = true;
    });
  }

  send(text: string): void {
    this.#socket.send(text);
    // Stop reading requests from a client that is not reading its replies.
    if (this.#wire.writableLength > LIMITS.requestBytes) this.#socket.pause();
  }

  /**
   * Sends a subscription's results until it ends. It writes the `next` messages itself, as graphql-ws would
   * serialise a shared result again for every subscriber, and a batch goes out in one system call.
   */
  async pump(id: string, stream: Subscription): Promise<void> {
    const opening = `{"id":${JSON.stringify(id)},"type":"next","payload":`;
    for (let batch = await stream.nextBatch(); batch; batch = await stream.nextBatch()) {
      this.#wire.cork();
      for (const delivery of batch) {
        if (this.#wire.writableLength > BATCH_BYTES) {
          this.#wire.uncork();
          await this.#whenDrained();
          this.#wire.cork();
        }
        if (!stream.isClosed) this.#socket.send(`${opening}${delivery.json}}`);
      }
      this.#wire.uncork();
      if (this.#wire.writableLength > 0) await this.#whenDrained();
    }
  }

  /** Drops a peer that has neither answered a ping nor read anything since the last beat. */
  beat(): void {
    if (!this.#showedLife) {
      this.#socket.terminate();
      return;
    }
    this.#showedLife = false;
    this.#socket.ping();
  }

  #whenDrained(): Promise<void> | undefined {
    if (!this.#wire.writableNeedDrain || this.#wire.destroyed) return undefined;
    if (!this.#drained) {
      let resolve = () => {};
      const promise = new Promise<void>((settle) => {
        resolve = settle;
      });
      this.#drained = { promise, resolve };
    }
    return this.#drained.promise;
  }
}
