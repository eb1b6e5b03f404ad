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
import { type Lease, NO_MIND } from '../../http/in-flight.ts';
import { Feed, PAGE_EVENTS } from '../../services/activity/feed.ts';
import type { Services } from '../../services/services.ts';
import type { Context } from '../schema/builder.ts';
import { type Demand, demandOf } from './cost.ts';
import { tooDeep } from './documents.ts';
import { fromRefusal, isTooLarge, presented } from './errors.ts';
import { executeMutation, withStored } from './mutations.ts';
import { pageDocumentOf, pageSchema, Subscription, shareKeyOf, whenReady } from './subscription.ts';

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

const isMutation = ({ document, operationName }: ExecutionArgs) =>
  getOperationAST(document, operationName)?.operation === 'mutation';

function onlyRedeemsLink({ document, operationName }: ExecutionArgs): boolean {
  const selections = getOperationAST(document, operationName)?.selectionSet.selections ?? [];
  return selections.every(
    (field) => field.kind === 'Field' && ['redeemSignInLink', '__typename'].includes(field.name.value),
  );
}

/** Executes an admitted operation. The result is within the size limit, and its errors are masked. */
function run(args: ExecutionArgs, log: Logger, onSize?: (bytes: number) => void) {
  const finish = ({ stored, ...executed }: ExecutionResult & { stored?: object }): ExecutionResult => {
    const errors = executed.errors?.slice(0, MOST_ERRORS).map((error) => presented(error, log));
    if (stored && errors?.[0]) errors[0] = withStored(errors[0], stored);
    const result = errors ? { ...executed, errors } : executed;
    const size = isTooLarge(result) ? Infinity : sizeOf(result.data ?? stored);
    if (size <= LIMITS.responseBytes) {
      onSize?.(size);
      return result;
    }
    const error = fromRefusal(responseTooLarge());
    if (isMutation(args))
      error.message = `The write was stored, but its result cannot be sent. ${error.message}`;
    return { data: null, errors: [error] };
  };
  return whenReady(isMutation(args) ? executeMutation(args) : execute(args), finish);
}

/** Executes a subscription for a page of events. Null if there is any error, or the results are too large together. */
const runPage = (args: ExecutionArgs) =>
  whenReady(execute(args), ({ data, errors }) => {
    if (errors || sizeOf(data) > LIMITS.responseBytes) return null;
    return (data as { events: ExecutionResult['data'][] }).events.map((data) => ({ data }));
  });

/** How a client says where its last connection stopped. Either overrides the operation's own `after`. */
export interface Resumption {
  readonly extensions: Maybe<Record<string, unknown>>;
  readonly lastEventId?: string;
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

  return {
    /** The lease holds the reply's memory. The transport settles it once the reply is written. */
    async execute(args: ExecutionArgs, authorization: Maybe<string>, lease: Lease): Promise<ExecutionResult> {
      try {
        const { schema, document, operationName, variableValues } = args;
        const { authenticate, authenticateRedeemer } = services.authentication;
        const identify = onlyRedeemsLink(args) ? authenticateRedeemer : authenticate;
        const caller = admit(args).readsData ? await identify(authorization) : null;
        return await lease.run(caller?.mind.id ?? NO_MIND, { writes: isMutation(args) }, async (budget) => {
          const contextValue = caller && { services, caller, budget };
          return run({ schema, document, operationName, variableValues, contextValue }, log, (bytes) =>
            budget.expectReplyOf(bytes),
          );
        });
      } catch (error) {
        return refused(error);
      }
    },

    /** The caller must close the subscription. It closes itself when the key is revoked or expires. */
    async subscribe(
      request: ExecutionArgs,
      authorization: Maybe<string>,
      lease: Lease,
      { extensions, lastEventId }: Resumption,
    ): Promise<Subscription | ExecutionResult> {
      try {
        const { schema, document, operationName, variableValues } = request;
        const args = { schema, document, operationName, variableValues };
        const { cost } = admit(args);
        const resumeAfter = lastEventId || (extensions?.resumeAfter ?? null);
        if (resumeAfter !== null && typeof resumeAfter !== 'string') {
          throw badInput('The resumeAfter extension must be a cursor or null.');
        }
        const caller = await services.authentication.authenticate(authorization);
        const contextWith = (budget: Budget): Context => ({ services, caller, budget });
        const shareKey = shareKeyOf(caller, args);
        const page = pageDocumentOf(args);
        const feed = await createSourceEventStream({
          ...args,
          rootValue: { resumeAfter },
          contextValue: contextWith(new Budget()),
        });
        if (!(feed instanceof Feed)) {
          return { errors: (feed as ExecutionResult).errors?.map((error) => presented(error, log)) };
        }

        const stopWatching = services.authentication.watch(authorization, (refusal) =>
          subscription.close(refusal),
        );
        const subscription = new Subscription(
          feed,
          {
            shareKey,
            mindId: caller.mind.id,
            lease,
            eventsPerPage: Math.min(PAGE_EVENTS, Math.floor(LIMITS.queryCost / cost)),
            sendsCursors: extensions?.resumeAfter !== undefined,
            renderPage: (events, budget) =>
              runPage({
                schema: pageSchema,
                document: page,
                variableValues,
                rootValue: { events },
                contextValue: contextWith(budget),
              }),
            render: (rootValue, budget) =>
              run(
                {
                  schema,
                  document,
                  operationName,
                  variableValues,
                  rootValue,
                  contextValue: contextWith(budget),
                },
                log,
              ),
          },
          stopWatching,
        );
        return subscription;
      } catch (error) {
        return refused(error);
      }
    },
  };
}
