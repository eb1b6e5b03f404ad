import { beforeAll, expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { EntriesDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { eventTypes, numbered, push, pushAll } from '../support/worklogs.ts';

const server = useTestServer();
let agent: Api;
beforeAll(async () => {
  ({ agent } = await server.newMind());
});

test.each([
  ['blank content', { content: ' \r\n\t' }, 'BAD_USER_INPUT', /content is blank/],
  ['a NUL', { content: 'a\0b' }, 'BAD_USER_INPUT', /content holds a NUL/],
  ['a lone surrogate', { content: 'a\ud83d' }, 'BAD_USER_INPUT', /content holds a lone surrogate/],
  ['a NUL in a title', { title: 'a\0' }, 'BAD_USER_INPUT', /title holds a NUL/],
  ['a blank task id', { taskId: ' ' }, 'BAD_USER_INPUT', /taskId is blank/],
  ['a line break in a task id', { taskId: 'a\nb' }, 'BAD_USER_INPUT', /taskId holds a control character/],
  ['a reserved task id', { taskId: 'list' }, 'BAD_USER_INPUT', /reserved/],
  [
    'a control in a retry key',
    { idempotencyKey: 'a\u0085' },
    'BAD_USER_INPUT',
    /idempotencyKey holds a control/,
  ],
  ['an unknown enum value', { kind: 'MILESTONE' }, 'BAD_USER_INPUT', /"MILESTONE" does not exist/],
  ['a number for text', { content: 5 }, 'BAD_USER_INPUT', /input\.content/],
  ['a misspelt field', { content: 'x'.repeat(9999), titel: 'x' }, 'BAD_USER_INPUT', /Did you mean "title"/],
  [
    'long content',
    { content: `${'é'.repeat(131_072)}x` },
    'LIMIT_EXCEEDED',
    /content is 262145 bytes.*262144/,
  ],
  ['a long agent', { agent: '😀'.repeat(129) }, 'LIMIT_EXCEEDED', /agent .* 128 characters/],
  ['a long task id', { taskId: 'x'.repeat(201) }, 'LIMIT_EXCEEDED', /taskId .* 200 characters/],
  ['a long retry key', { idempotencyKey: 'x'.repeat(201) }, 'LIMIT_EXCEEDED', /idempotencyKey .* 200/],
  ['a long title', { title: 'x'.repeat(1001) }, 'LIMIT_EXCEEDED', /title .* 1000 characters/],
])('%s gets its code and cause, and nothing is stored', async (_, input: any, code, cause) => {
  await expect(push(agent, 't', 'fine', input)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(cause),
  });
  expect(await eventTypes(agent)).toEqual([]);
});

test('a batch names its bad entry, and is at most 500', async () => {
  await expect(pushAll(agent, [...numbered('t', 2), { taskId: 't', content: '' }])).rejects.toThrow(
    /^entries\[2\]: /,
  );
  await expect(pushAll(agent, numbered('t', 501))).rejects.toMatchObject({ limit: 'batchEntries' });
  expect(await eventTypes(agent)).toEqual([]);
});

test.each([
  [{ first: 501 }, 'LIMIT_EXCEEDED', /500/],
  [{ first: -1 }, 'BAD_USER_INPUT', /page size is -1/],
  [{ after: 'nonsense' }, 'BAD_USER_INPUT', /cursor is malformed/],
  [{ since: '2026-02-30T00:00:00Z' }, 'BAD_USER_INPUT', /RFC 3339/],
  [{ since: '2026-02-03T00:00:00' }, 'BAD_USER_INPUT', /time zone/],
  [{ since: 1_800_000_000 }, 'BAD_USER_INPUT', /RFC 3339/],
])('reading with %o is refused', async (variables: any, code, cause) => {
  await expect(agent.request(EntriesDocument, variables)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(cause),
  });
});

test('values exactly at their limits pass, counted in code points', async () => {
  const input = { agent: '😀'.repeat(128), title: '😀'.repeat(1000) };
  const { entry } = await push((await server.newMind()).agent, '😀'.repeat(200), 'x'.repeat(262_144), input);
  expect(entry).toMatchObject(input);
});
