import type { IncomingMessage, ServerResponse } from 'node:http';
import { type ExecutionResult, GraphQLError, getOperationAST } from 'graphql';
import { createYoga, type GraphQLParams, type Plugin } from 'graphql-yoga';
import type { Logger } from 'pino';
import { badInput, Refusal, unavailable } from '../domain/errors.ts';
import { parseJson, readBodyText } from '../http/request.ts';
import { prepare } from './execution/documents.ts';
import { fromRefusal, presented } from './execution/errors.ts';
import type { Executor } from './execution/executor.ts';
import { type Delivery, Subscription } from './execution/subscription.ts';
import { renderExplorer } from './explorer.ts';
import { schema } from './schema/index.ts';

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

/** GraphQL over HTTP and server-sent events, and GraphiQL. */
export function createHttpTransport(executor: Executor, log: Logger) {
  const streams = new Set<Subscription>();

  async function readParams(request: IncomingMessage): Promise<GraphQLParams> {
    const type = request.headers['content-type']?.split(';')[0]?.trim().toLowerCase();
    if (type !== 'application/json' && type !== 'application/graphql') {
      throw refusedWith(
        415,
        badInput('The body is not marked as JSON. Send "Content-Type: application/json".'),
      );
    }
    try {
      const text = await readBodyText(request);
      return type === 'application/graphql' ? { query: text } : (parseJson(text) as GraphQLParams);
    } catch (error) {
      if (error instanceof Refusal) throw refusedWith(error.code === 'LIMIT_EXCEEDED' ? 413 : 400, error);
      throw error;
    }
  }

  async function handleParams(
    { query = '', operationName, variables }: GraphQLParams,
    { req, res }: NodeContext,
  ) {
    const prepared = prepare(query);
    if ('errors' in prepared) return withStatus400(prepared.errors);
    const args = { schema, document: prepared.document, operationName, variableValues: variables };
    const kind = getOperationAST(args.document, operationName)?.operation;
    if (kind === 'mutation' && req.method !== 'POST') {
      res.setHeader('Allow', 'POST');
      return { errors: [refusedWith(405, badInput('A mutation cannot be sent with GET. Use POST.'))] };
    }
    if (kind !== 'subscription') {
      const result = await executor.execute(args, req.headers.authorization);
      return 'data' in result ? result : withStatus400(result.errors ?? []);
    }

    const stream = await executor.subscribe(args, req.headers.authorization);
    if (!(stream instanceof Subscription)) return stream;
    // However the response ends, even one that Yoga refuses for its Accept header, the stream ends too.
    const release = () => {
      streams.delete(stream);
      stream.close();
    };
    streams.add(stream);
    if (res.closed) release();
    else res.once('close', release);
    return asEventStream(stream, log);
  }

  const pipeline: Plugin<object, NodeContext> = {
    onRequestParse({ request, serverContext, setRequestParser }) {
      if (request.method === 'POST') setRequestParser(() => readParams(serverContext.req));
      else serverContext.res.setHeader('Cache-Control', 'no-store');
    },
    onParams({ setParamsHandler, context }) {
      setParamsHandler(({ params }) => handleParams(params, context));
    },
  };

  const yoga = createYoga<NodeContext>({
    schema,
    plugins: [pipeline],
    // Keys travel in a header that no browser adds by itself, so any page may call.
    cors: { origin: '*', credentials: false },
    renderGraphiQL: renderExplorer,
    maskedErrors: { maskError: (error) => (error instanceof GraphQLError ? error : presented(error, log)) },
    logging: false,
    landingPage: false,
    multipart: false,
    maxRequestBodySize: false,
    parserAndValidationCache: false,
    disposeOnProcessTerminate: false,
  });

  return {
    handle: async (request: IncomingMessage, response: ServerResponse) => yoga(request, response),
    endStreams() {
      for (const stream of streams) stream.close(unavailable('The server is shutting down.'));
    },
  };
}

/** Yoga calls `stringify` where a result has one. */
const serialised = (delivery: Delivery) => ({ ...delivery.result, stringify: () => delivery.json });

/** The results one by one, for Yoga to send as server-sent events. A failure is the last of them. */
async function* asEventStream(stream: Subscription, log: Logger): AsyncGenerator<ExecutionResult> {
  try {
    for (let batch = await stream.nextBatch(); batch; batch = await stream.nextBatch()) {
      for (const delivery of batch) if (!stream.isClosed) yield serialised(delivery);
    }
  } catch (error) {
    yield { errors: [presented(error, log)] };
  } finally {
    stream.close();
  }
}
