import { auditServer } from 'graphql-http';
import { expect, test } from 'vitest';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();

test('passes every MUST and SHOULD of the GraphQL over HTTP audit', async () => {
  const results = await auditServer({ url: `${server.url}/graphql`, fetchFn: fetch });
  const binding = results.filter(({ name }) => !name.startsWith('MAY'));
  expect(binding.length).toBeGreaterThan(30);
  expect(binding.filter(({ status }) => status !== 'ok').map(({ name }) => name)).toEqual([]);
});
