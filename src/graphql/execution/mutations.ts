import {
  defaultFieldResolver,
  type ExecutionArgs,
  type ExecutionResult,
  execute,
  GraphQLError,
  type GraphQLFieldConfig,
  GraphQLObjectType,
  GraphQLSchema,
  getNullableType,
  isNonNullType,
} from 'graphql';
import { schema } from '../schema/index.ts';

/*
 * Each mutation field is its own transaction, and nearly all are non-null. So when one fails, GraphQL nulls the
 * whole reply and drops the results of the fields before it, which are stored. To keep those, mutations run on a
 * copy of the schema in which the fields are nullable.
 */

interface Progress {
  /** The response keys of the fields that were stored. */
  readonly stored: string[];
  /** Those of the fields that the real schema does not let be null. */
  readonly required: string[];
  hasFailed: boolean;
}

function tracked(field: GraphQLFieldConfig<Progress, unknown>): GraphQLFieldConfig<Progress, unknown> {
  const { type, resolve = defaultFieldResolver } = field;
  return {
    ...field,
    type: getNullableType(type),
    async resolve(progress, args, context, info) {
      const key = `${info.path.key}`;
      if (isNonNullType(type)) progress.required.push(key);
      if (progress.hasFailed) return null;
      progress.hasFailed = true;
      const result = await resolve(progress, args, context, info);
      progress.hasFailed = false;
      progress.stored.push(key);
      return result;
    },
  };
}

const { fields, ...mutationType } = (schema.getMutationType() as GraphQLObjectType).toConfig();

const trackingSchema = new GraphQLSchema({
  query: schema.getQueryType(),
  mutation: new GraphQLObjectType({
    ...mutationType,
    fields: Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, tracked(field)])),
  }),
  types: Object.values(schema.getTypeMap()).filter((type) => type.name !== mutationType.name),
  assumeValid: true,
});

/** No field runs after one has failed. `stored` has the results that a null `data` hides, if there are any. */
export async function executeMutation(args: ExecutionArgs): Promise<ExecutionResult & { stored?: object }> {
  const progress: Progress = { stored: [], required: [], hasFailed: false };
  // Every field is listed: V8 takes a slow path for a spread that gains a field.
  const { document, operationName, variableValues, contextValue } = args;
  const result = await execute({
    schema: trackingSchema,
    rootValue: progress,
    document,
    operationName,
    variableValues,
    contextValue,
  });
  const { data, errors } = result;
  // Bad arguments fail a field before its resolver is called.
  const isLost = (key: unknown) => data?.[`${key}`] === null;
  const hasFailure = errors?.some(({ path }) => path?.length === 1) || progress.required.some(isLost);
  if (!data || !hasFailure) return result;
  const stored = Object.fromEntries(progress.stored.map((key) => [key, data[key]]));
  return { errors, data: null, ...(progress.stored.length > 0 && { stored }) };
}

export const withStored = (error: GraphQLError, stored: object) =>
  Object.assign(
    new GraphQLError(error.message, { path: error.path, extensions: { ...error.extensions, stored } }),
    {
      locations: error.locations,
    },
  );
