import { createSourceEventStream, type ExecutionArgs, type ExecutionResult, getOperationAST } from 'graphql';
import type { Logger } from 'pino';
import { Budget } from '../../domain/budget.ts';
import { badInput, limitExceeded } from '../../domain/errors.ts';
import type { Maybe } from '../../domain/input.ts';
import { LIMITS } from '../../domain/limits.ts';
import { Feed, PAGE_EVENTS } from '../../services/feed.ts';
import type { Services } from '../../services/services.ts';
import type { Context } from '../context.ts';
import { type Demand, demandOf } from './cost.ts';
import { presented } from './errors.ts';
import { tooDeep } from './parse.ts';
import { ResultStream } from './result-stream.ts';
import { run } from './run.ts';
import { shareKeyOf } from './share-key.ts';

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

    /** A stream must be closed. It closes itself when the credential lapses. */
    async subscribe(
      request: ExecutionArgs,
      authorization: Maybe<string>,
    ): Promise<ResultStream | ExecutionResult> {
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
        const stream = new ResultStream(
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
