import { readFileSync } from 'node:fs';
import {
  buildClientSchema,
  buildSchema,
  findBreakingChanges,
  type GraphQLSchema,
  getIntrospectionQuery,
  parse,
  printSchema,
  visit,
} from 'graphql';
import { beforeAll, expect, test } from 'vitest';
import { EXAMPLES } from '../../src/graphql/examples.ts';
import { useTestServer } from '../support/server.ts';
import { push } from '../support/worklogs.ts';

const server = useTestServer();
const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
let served: GraphQLSchema;

beforeAll(async () => {
  const everything = {
    specifiedByUrl: true,
    directiveIsRepeatable: true,
    schemaDescription: true,
    inputValueDeprecation: true,
  };
  served = buildClientSchema(await server.api().request(getIntrospectionQuery(everything)));
});

test('the schema offers all of the contract', () => {
  expect(findBreakingChanges(buildSchema(read('../contract.graphql')), served)).toEqual([]);
});

test('schema.graphql is the schema that is served', () => {
  expect(read('../../schema.graphql')).toContain(printSchema(served));
});

test('every type, field, argument and enum value has a description', () => {
  const undescribed: string[] = [];
  visit(parse(read('../../schema.graphql')), {
    enter(node: any) {
      if (node.kind.endsWith('Definition') && !node.description) undescribed.push(node.name.value);
    },
  });
  expect(undescribed).toEqual([]);
});

test('GraphiQL is served with nothing from another origin', async () => {
  const page = await (await fetch(`${server.url}/graphql`, { headers: { accept: 'text/html' } })).text();
  expect(page).toContain(JSON.stringify(EXAMPLES[0]));
  expect(page).not.toMatch(/<(script|link)[^>]{0,200}(src|href)="(https?:)?\/\//);
});

test.each(EXAMPLES.map((example) => [/^(?:query|mutation|subscription) \w+/m.exec(example)![0], example]))(
  "GraphiQL's example %s runs on an empty mind",
  async (name, example) => {
    const { agent } = await server.newMind();
    const stream = await agent.listen(example);
    if (name.startsWith('subscription')) await push(agent, 't', 'x');
    expect(Object.values(await stream.next())).not.toContain(null);
    await stream.close();
  },
);

test('every operation in the docs is valid, and runs', async () => {
  const { operator } = await server.newMind();
  const pages = [
    '../../docs/building.md',
    '../../docs/worklogs.md',
    '../../docs/ledger.md',
    '../../docs/api.md',
  ];
  const examples = pages.flatMap((page) =>
    [...read(page).matchAll(/```graphql\n(.*?)```/gs)].map((match) => match[1]!),
  );
  expect(examples.length).toBeGreaterThan(5);
  for (const example of examples) {
    const stream = await operator.listen(example);
    if (/^subscription/m.test(example)) await push(operator, 'brand-check', 'x');
    await expect(stream.next(), example).resolves.toBeTruthy();
    await stream.close();
  }
});
