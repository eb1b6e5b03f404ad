import { jsonSchemaOf, VERSION } from '../endpoints/endpoint.ts';
import { FailureView } from '../endpoints/failure.ts';
import { MEDIA_TYPES } from './documents.ts';
import { BODY_READERS } from './request-fields.ts';
import { ROUTES, type Route, TASK_ID, takesIdempotencyKey } from './routes.ts';

const IDEMPOTENCY_HEADER = {
  name: 'Idempotency-Key',
  in: 'header',
  description: 'The same as the idempotency_key field.',
  schema: { type: 'string' },
};

function describeRequest(route: Route) {
  const { method, path, endpoint } = route;
  const { properties, required = [] } = jsonSchemaOf(endpoint.input);
  const placeOf = (name: string) => {
    if (name === 'task_id' && path.includes(TASK_ID)) return 'path';
    return method === 'POST' ? 'body' : 'query';
  };
  const parameters = Object.entries(properties)
    .filter(([name]) => placeOf(name) !== 'body')
    .map(([name, { description, ...schema }]) => {
      return { name, in: placeOf(name), required: required.includes(name), description, schema };
    });
  const schema = {
    type: 'object',
    properties: Object.fromEntries(Object.entries(properties).filter(([name]) => placeOf(name) === 'body')),
    required: required.filter((name) => placeOf(name) === 'body'),
    additionalProperties: false,
  };
  const content = Object.fromEntries([...BODY_READERS.keys()].map((type) => [type, { schema }]));
  return {
    parameters: takesIdempotencyKey(route) ? [...parameters, IDEMPOTENCY_HEADER] : parameters,
    ...(method === 'POST' && { requestBody: { required: schema.required.length > 0, content } }),
  };
}

function describeResponses({ endpoint }: Route) {
  const text = { schema: { type: 'string' } };
  const content = {
    [MEDIA_TYPES.JSON]: { schema: jsonSchemaOf(endpoint.output) },
    ...('format' in endpoint.input.shape && { [MEDIA_TYPES.MD]: text, [MEDIA_TYPES.TEXT]: text }),
  };
  const failure = { $ref: '#/components/responses/Failure' };
  return { 200: { description: 'Done.', content }, '4XX': failure, '5XX': failure };
}

export function openApiDocument({ allowsQueryKey }: { allowsQueryKey: boolean }): object {
  const paths: Record<string, object> = {};
  for (const route of ROUTES) {
    paths[route.path] = {
      ...paths[route.path],
      [route.method.toLowerCase()]: {
        operationId: route.name,
        summary: route.summary,
        ...describeRequest(route),
        responses: describeResponses(route),
      },
    };
  }
  const securitySchemes = {
    bearer: { type: 'http', scheme: 'bearer', description: 'A mind key or a user JWT.' },
    ...(allowsQueryKey && { queryKey: { type: 'apiKey', in: 'query', name: 'key' } }),
  };
  return {
    openapi: '3.1.0',
    info: {
      title: 'Worklog Ledger',
      version: VERSION,
      description: 'Agents log each milestone of a task, so that after a crash a sibling can carry on.',
    },
    servers: [{ url: '/' }],
    security: Object.keys(securitySchemes).map((name) => ({ [name]: [] })),
    paths,
    components: {
      securitySchemes,
      responses: {
        Failure: {
          description: 'Refused. 429 and 503 come with Retry-After and are safe to retry.',
          content: { [MEDIA_TYPES.JSON]: { schema: jsonSchemaOf(FailureView) } },
        },
      },
    },
  };
}
