import { type IncomingMessage, request } from 'node:http';
import { json } from 'node:stream/consumers';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { isPostgres } from './database.ts';

/** A generated operation, or plain text. */
export type Operation<Data = any, Variables = any> =
  (DocumentTypeDecoration<Data, Variables> & object) | string;

export interface Reply<Data = any> {
  data?: Data | null;
  errors?: { message: string; path?: string[]; extensions: Record<string, any> }[];
}

/** A reply's first error, with its extensions as properties: `rejects.toMatchObject({ code })`. */
export class ApiError extends Error {
  declare code: string;

  constructor({ message, extensions }: NonNullable<Reply['errors']>[number]) {
    super(message);
    Object.assign(this, extensions);
  }
}

export function dataOf<Data>({ data, errors }: Reply<Data>): Data {
  if (errors?.[0]) throw new ApiError(errors[0]);
  return data as Data;
}

export interface Stream<Data> {
  /** Rejects with an ApiError on an error, and with an Error at the end. */
  next(): Promise<Data>;
  take(count: number): Promise<Data[]>;
  close(): Promise<void>;
}

function streamOf<Data>(replies: AsyncIterator<Reply<Data>>, close: () => Promise<void>): Stream<Data> {
  async function next() {
    const { value, done } = await replies.next().catch((reason) => {
      if (Array.isArray(reason)) throw new ApiError(reason[0]);
      throw reason instanceof Error
        ? reason
        : new Error(`The socket closed: ${reason.code} ${reason.reason}`);
    });
    if (done) throw new Error('The stream ended.');
    return dataOf<Data>(value);
  }
  async function take(count: number) {
    const taken: Data[] = [];
    while (taken.length < count) taken.push(await next());
    return taken;
  }
  return { next, take, close };
}

async function* serverSentReplies(response: Response) {
  let text = '';
  for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) {
    const messages = (text + chunk).split('\n\n');
    text = messages.pop()!;
    for (const message of messages) {
      if (message.startsWith('event: next\n')) yield JSON.parse(message.slice(message.indexOf('data: ') + 6));
    }
  }
}

/** One caller of the GraphQL API. */
export class Api {
  readonly key: string | undefined;
  readonly #origin: () => string;

  /** A function lets the caller follow a server that restarts on another port. */
  constructor(origin: string | (() => string), key?: string) {
    this.#origin = typeof origin === 'string' ? () => origin : origin;
    this.key = key;
  }

  get endpoint() {
    return `${this.#origin()}/graphql`;
  }

  get headers(): Record<string, string> {
    return { 'content-type': 'application/json', ...(this.key && { authorization: `Bearer ${this.key}` }) };
  }

  /** The whole reply, errors included. */
  async send<Data = any, Variables = any>(operation: Operation<Data, Variables>, variables?: Variables) {
    const body = JSON.stringify({ query: String(operation), variables });
    // `fetch` would add a fifth to most tests.
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      request(this.endpoint, { method: 'POST', headers: this.headers }, resolve)
        .on('error', reject)
        .end(body),
    );
    return (await json(response)) as Reply<Data>;
  }

  /** The data, or an ApiError. */
  async request<Data = any, Variables = any>(operation: Operation<Data, Variables>, variables?: Variables) {
    return dataOf(await this.send(operation, variables));
  }

  /** A graphql-ws client that does not reconnect. Dispose of it. */
  socket() {
    return createClient({
      url: this.endpoint.replace('http', 'ws'),
      webSocketImpl: WebSocket,
      connectionParams: this.key ? { authorization: `Bearer ${this.key}` } : {},
      retryAttempts: 0,
    });
  }

  /** Runs any operation over a websocket of its own. A subscription is live once this resolves. */
  async subscribe<Data = any, Variables = any>(operation: Operation<Data, Variables>, variables?: Variables) {
    const client = this.socket();
    const readCursor = () =>
      client
        .iterate({ query: '{ viewer { cursor } }' })
        .next()
        .catch(() => {});
    // On PostgreSQL, a subscription that had to open a connection could be overtaken by the reads below.
    if (isPostgres) await Promise.all([readCursor(), readCursor(), readCursor()]);
    const replies = client.iterate({ query: String(operation), variables: variables as any });
    // graphql-ws drops an error that comes while nobody waits for a reply, so one is always awaited.
    const ask = () => {
      const reply = replies.next();
      reply.catch(() => {});
      return reply;
    };
    let awaited = ask();
    const next = () => {
      const reply = awaited;
      awaited = reply.then(ask, () => reply);
      awaited.catch(() => {});
      return reply;
    };
    // A subscription has no acknowledgement. It reads where history ends, so a later read of that follows it.
    for (let round = 0; round < 2; round++) await readCursor();
    return streamOf<Data>({ next } as any, async () => {
      await replies.return?.();
      await Promise.resolve(client.dispose()).catch(() => {});
    });
  }

  /** Subscribes over server-sent events. It is live once this resolves. */
  async listen<Data = any, Variables = any>(operation: Operation<Data, Variables>, variables?: Variables) {
    const stop = new AbortController();
    const response = await fetch(this.endpoint, {
      method: 'POST',
      headers: { ...this.headers, accept: 'text/event-stream' },
      body: JSON.stringify({ query: String(operation), variables }),
      signal: stop.signal,
    });
    return streamOf<Data>(serverSentReplies(response), async () => stop.abort());
  }
}
