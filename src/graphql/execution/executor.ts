import {
  createSourceEventStream,
  type ExecutionArgs,
  type ExecutionResult,
  execute,
  getOperationAST,
} from 'graphql';
import type { Logger } from 'pino';
import { Budget, responseTooLarge } from '../../domain/budget.ts';
import { badInput, limitExceeded } from '../../domain/errors.ts';
import type { Maybe } from '../../domain/input.ts';
import { LIMITS } from '../../domain/limits.ts';
import { Feed, PAGE_EVENTS } from '../../services/feed.ts';
import type { Services } from '../../services/services.ts';
import type { Context } from '../schema/builder.ts';
import { type Demand, demandOf } from './cost.ts';
import { tooDeep } from './documents.ts';
import { fromRefusal, isTooLarge, presented } from './errors.ts';
import { Subscription, shareKeyOf } from './subscription.ts';

const MOST_ERRORS = 100;
/** Quotes, a colon, a comma, or a number's digits. */
const VALUE_BYTES = 6;

/** About the length of a value's JSON, found without building it. */
function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length + VALUE_BYTES;
  let size = VALUE_BYTES;
  if (Array.isArray(value)) {
    for (const item of value) size += sizeOf(item);
  } else if (typeof value === 'object') {
    for (const key in value) size += key.length + sizeOf((value as Record<string, unknown>)[key]);
  }
  return size;
}

/** Executes an admitted operation. The result is within the size limit, and its errors are masked. */
async function run(args: ExecutionArgs, log: Logger): Promise<ExecutionResult> {
  const executed = await execute(args);
  const result = executed.errors
    ? { ...executed, errors: executed.errors.slice(0, MOST_ERRORS).map((error) => presented(error, log)) }
    : executed;
  if (!isTooLarge(result) && sizeOf(result.data) <= LIMITS.responseBytes) return result;

  const error = fromRefusal(responseTooLarge());
  if (getOperationAST(args.document, args.operationName)?.operation === 'mutation') {
    error.message = `The write was stored, but its result cannot be sent. ${error.message}`;
  }
  return { data: null, errors: [error] };
}

export type Executor = ReturnType<typeof createExecutor>;

function admit({ schema, document, operationName, variableValues }: ExecutionArgs): Demand {
  const operation = getOperationAST(document, operationName);
  if (!operation) throw badInput('operationName must name one of the operations in the query.');
  const demand = demandOf(schema, document, operation, variableValues ?? {});
  if (demand.depth > LIMITS.queryDepth) throw tooDeep();
  if (demand.cost > LIMITS.queryCost) {
    throw limitExceeded(
      'queryCost',
      `The query costs ${demand.cost}; the limit is ${LIMITS.queryCost}. Pages inside pages multiply, ` +
        'so ask for smaller ones or fewer fields.',
    );
  }
  return demand;
}

/** Runs validated operations. Every transport comes through here, so all have the same limits and errors. */
export function createExecutor(services: Services, log: Logger) {
  const refused = (error: unknown): ExecutionResult => ({ data: null, errors: [presented(error, log)] });

  async function contextFor(authorization: Maybe<string>): Promise<Context> {
    return {
      services,
      caller: await services.authentication.authenticate(authorization),
      budget: new Budget(),
    };
  }

  return {
    async execute(args: ExecutionArgs, authorization: Maybe<string>): Promise<ExecutionResult> {
      try {
        const contextValue = admit(args).readsData ? await contextFor(authorization) : null;
        return await run({ ...args, contextValue }, log);
      } catch (error) {
        return refused(error);
      }
    },

    /** The caller must close the subscription. It closes itself when the key is revoked or expires. */
    async subscribe(
      request: ExecutionArgs,
      authorization: Maybe<string>,
    ): Promise<Subscription | ExecutionResult> {
      try {
        const { schema, document, operationName, variableValues } = request;
        const args = { schema, document, operationName, variableValues };
        const { cost } = admit(args);
        const context = await contextFor(authorization);
        const shareKey = shareKeyOf(context.caller, args);
        const feed = await createSourceEventStream({ ...args, contextValue: context });
        if (!(feed instanceof Feed)) {
          return { errors: (feed as ExecutionResult).errors?.map((error) => presented(error, log)) };
        }

        const stopWatching = services.authentication.watch(authorization, (refusal) => stream.close(refusal));
        const stream = new Subscription(
          feed,
          {
            shareKey,
            eventsPerPage: Math.min(PAGE_EVENTS, Math.floor(LIMITS.queryCost / cost)),
            render: (rootValue, budget) =>
              run({ ...args, rootValue, contextValue: { ...context, budget } }, log),
          },
          stopWatching,
        );
        return stream;
      } catch (error) {
        return refused(error);
      }
    },
  };
}
