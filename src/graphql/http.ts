import type { IncomingMessage, ServerResponse } from 'node:http';
import { type ExecutionArgs, type ExecutionResult, GraphQLError, getOperationAST } from 'graphql';
import { createYoga, type GraphQLParams, type Plugin } from 'graphql-yoga';
import type { Logger } from 'pino';
import { badInput, Refusal, unavailable } from '../domain/errors.ts';
import type { Maybe } from '../domain/input.ts';
import { Lease, type MemoryInFlight } from '../http/in-flight.ts';
import { parseJson, readBodyText } from '../http/request.ts';
import type { Services } from '../services/services.ts';
import { prepare, queryOf } from './execution/documents.ts';
import { fromRefusal, presented } from './execution/errors.ts';
import type { Executor } from './execution/executor.ts';
import { type Delivery, Subscription } from './execution/subscription.ts';
import { renderExplorer } from './explorer.ts';
import { schema } from './schema/index.ts';

const EVENT_STREAM = 'text/event-stream';
const PING_MS = 12_000;

interface NodeContext {
  readonly req: IncomingMessage;
  readonly res: ServerResponse;
}

/** For errors found before anything ran. */
function withStatus400(errors: readonly GraphQLError[]): ExecutionResult {
  for (const { extensions } of errors) extensions.http = { status: 400, spec: true };
  return { errors };
}

const refusedWith = (status: number, refusal: Refusal) => fromRefusal(refusal, undefined, { status });

/** The status for a body that was not read. A bad key gets 200, as it does with a small body. */
function uploadStatus({ code, details }: Refusal): number {
  if (code === 'LIMIT_EXCEEDED') return details.retryable ? 429 : 413;
  return code === 'BAD_USER_INPUT' ? 400 : 200;
}

interface HttpOptions {
  readonly executor: Executor;
  readonly authentication: Services['authentication'];
  readonly memory: MemoryInFlight;
  readonly log: Logger;
}

/** GraphQL over HTTP and server-sent events, and GraphiQL. */
export function createHttpTransport({ executor, authentication, memory, log }: HttpOptions) {
  const subscriptions = new Set<Subscription>();
  let shutdown: Refusal | undefined;

  async function readParams({ req, res }: NodeContext): Promise<GraphQLParams> {
    const type = req.headers['content-type']?.split(';')[0]?.trim().toLowerCase();
    if (type !== 'application/json' && type !== 'application/graphql') {
      throw refusedWith(
        415,
        badInput('The body is not marked as JSON. Send "Content-Type: application/json".'),
      );
    }
    try {
      const mindIdOf = async () => (await authentication.authenticate(req.headers.authorization)).mind.id;
      const text = await readBodyText(req, new Lease(memory, res), mindIdOf);
      return type === 'application/graphql' ? { query: text } : (parseJson(text) as GraphQLParams);
    } catch (error) {
      throw error instanceof Refusal ? refusedWith(uploadStatus(error), error) : error;
    }
  }

  async function handleParams(
    { query = '', operationName, variables, extensions }: GraphQLParams,
    context: NodeContext,
  ) {
    const { req, res } = context;
    const prepared = prepare(query);
    if ('errors' in prepared) return withStatus400(prepared.errors);
    const args = { schema, document: prepared.document, operationName, variableValues: variables };
    const kind = getOperationAST(args.document, operationName)?.operation;
    if (kind === 'mutation' && req.method !== 'POST') {
      res.setHeader('Allow', 'POST');
      return { errors: [refusedWith(405, badInput('A mutation cannot be sent with GET. Use POST.'))] };
    }
    if (kind === 'subscription') return subscribe(args, extensions, context);
    const lease = new Lease(memory, res);
    const result = await executor.execute(args, req.headers.authorization, lease);
    // By the next tick Yoga has written the reply.
    setImmediate(lease.settle);
    return 'data' in result ? result : withStatus400(result.errors ?? []);
  }

  async function subscribe(
    args: ExecutionArgs,
    extensions: GraphQLParams['extensions'],
    { req, res }: NodeContext,
  ) {
    const lastEventId = req.headersDistinct['last-event-id']?.[0];
    const subscription = await executor.subscribe(args, req.headers.authorization, new Lease(memory, res), {
      extensions,
      lastEventId,
    });
    if (!(subscription instanceof Subscription)) {
      // Stock clients try again after a status of 503, and never after an error in a stream.
      const [error] = subscription.errors ?? [];
      if (error?.extensions.retryable) error.extensions.http = { status: 503 };
      return subscription;
    }
    // However the response ends, even one that Yoga refuses for its Accept header, the subscription ends too.
    const release = () => {
      subscriptions.delete(subscription);
      subscription.close();
    };
    subscriptions.add(subscription);
    if (shutdown) subscription.close(shutdown);
    if (res.closed) release();
    else res.once('close', release);
    if (!req.headers.accept?.toLowerCase().includes(EVENT_STREAM)) return withFailureLast(subscription, log);
    await sendEvents(subscription, res, log);
    // Yoga writes nothing to a response that has ended.
    return {};
  }

  const pipeline: Plugin<object, NodeContext> = {
    onRequestParse({ request, serverContext, setRequestParser }) {
      if (request.method === 'POST') setRequestParser(() => readParams(serverContext));
      else serverContext.res.setHeader('Cache-Control', 'no-store');
    },
    onParams({ params, setParams, setParamsHandler, context }) {
      if (params?.extensions?.persistedQuery != null && typeof (params.query ?? '') === 'string') {
        const query = queryOf(params.query, params.extensions);
        if (query instanceof GraphQLError) throw query;
        setParams({ ...params, query });
      }
      setParamsHandler(({ params }) => handleParams(params, context));
    },
  };

  const yoga = createYoga<NodeContext>({
    schema,
    plugins: [pipeline],
    renderGraphiQL: renderExplorer,
    maskedErrors: { maskError: (error) => (error instanceof GraphQLError ? error : presented(error, log)) },
    cors: false,
    logging: false,
    landingPage: false,
    multipart: false,
    maxRequestBodySize: false,
    parserAndValidationCache: false,
    disposeOnProcessTerminate: false,
  });

  return {
    handle: async (request: IncomingMessage, response: ServerResponse) =>
      yoga.requestListener(request, response),
    endSubscriptions() {
      shutdown = unavailable('The server is shutting down.');
      for (const subscription of subscriptions) subscription.close(shutdown);
    },
  };
}

/** Server-sent events, as graphql-sse reads them. Yoga's own have no ids, and end in a way that stops retries. */
async function sendEvents(subscription: Subscription, response: ServerResponse, log: Logger): Promise<void> {
  response.writeHead(200, {
    'Content-Type': EVENT_STREAM,
    'Cache-Control': 'no-cache, no-store, no-transform',
    // nginx would otherwise hold events back until its buffer is full.
    'X-Accel-Buffering': 'no',
  });
  const idLine = (cursor: Maybe<string>) => (cursor ? `id: ${cursor}\n` : '');
  const send = (json: string, delivery?: Delivery) =>
    response.write(`event: next\n${idLine(delivery?.cursor)}data: ${json}\n\n`);
  // An id with no event fixes where "from now" began, for a client that reconnects before its first event.
  response.write(`:\n${idLine(subscription.startCursor)}\n`);
  const ping = setInterval(() => response.writableLength === 0 && response.write(':\n\n'), PING_MS);
  try {
    await subscription.pump(response, send);
  } catch (cause) {
    const error = presented(cause, log);
    // Clients reconnect when a stream ends with no `complete`.
    if (!error.extensions.retryable) {
      send(JSON.stringify({ errors: [error] }));
      response.write('event: complete\ndata:\n\n');
    }
  } finally {
    clearInterval(ping);
    response.end();
  }
}

/** For Yoga to send in another format, such as multipart/mixed. */
async function* withFailureLast(subscription: Subscription, log: Logger): AsyncGenerator<ExecutionResult> {
  try {
    yield* subscription;
  } catch (error) {
    yield { errors: [presented(error, log)] };
  }
}
