import { beforeEach, expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { useTestServer } from '../support/server.ts';
import { form, http, json, posting, rawGet } from './http.ts';

const server = useTestServer();
let agent: Api;
beforeEach(async () => {
  ({ agent } = await server.newMind());
});

const JSON_TYPE = 'application/json';
const FORM_TYPE = 'application/x-www-form-urlencoded';
const CONTENT = ' تمّ 1+1=2 & 100% "é"\r\n😀 ';
const stored = async () => (await http(agent, '/worklog')).body.entries;

function multipart(content: string | Blob): RequestInit {
  const body = new FormData();
  body.set('content', content);
  return { method: 'POST', body };
}

test.each<[string, string, RequestInit?]>([
  ['JSON', '', json({ content: CONTENT, title: null, kind: '', task_id: 't' })],
  [
    'JSON with a BOM',
    '',
    posting(`\ufeff${JSON.stringify({ content: CONTENT })}\r\n`, 'Application/JSON; charset=UTF-8'),
  ],
  ['a form', '', form({ content: CONTENT })],
  ['a multipart form', '', multipart(CONTENT)],
  ['a file in a multipart form', '', multipart(new Blob([CONTENT]))],
  ['a query', `/append?content=${encodeURIComponent(CONTENT)}`],
  ['the query of a POST', `?${new URLSearchParams({ content: CONTENT })}`, { method: 'POST' }],
])('content sent as %s is stored exactly', async (_, suffix, init) => {
  expect((await http(agent, `/worklog/t${suffix}`, init)).status).toBe(200);
  expect(await stored()).toMatchObject([{ task_id: 't', content: CONTENT, kind: 'note', title: null }]);
});

test.each<[RegExp, string, RequestInit?, number?]>([
  [/query is not percent-encoded/, '/t/append?content=100%'],
  [/query is not percent-encoded/, '/t/append?content=caf%E9'],
  [/query is not percent-encoded/, '/t/append?content=%ED%A0%BD'],
  [/path is not percent-encoded/, '/t%FF/append?content=x'],
  [/form is not percent-encoded/, '/t', posting('content=50% done', FORM_TYPE)],
  [/not valid UTF-8/, '/t', posting(Buffer.from('{"content":"café"}', 'latin1'), JSON_TYPE)],
  [/not valid UTF-8/, '/t', multipart(new Blob([Buffer.from('café', 'latin1')]))],
  [/multipart/, '/t', posting('content=x', 'multipart/form-data; boundary=b')],
  [/not valid JSON/, '/t', posting('{"content":"x",}', JSON_TYPE)],
  [/not an object/, '/t', json([{ content: 'x' }])],
  [/nested/, '/t', posting(`${'['.repeat(50_000)}${']'.repeat(50_000)}`, JSON_TYPE)],
  [/looks like JSON/, '/t', posting('{"content":"x"}', FORM_TYPE)],
  [/Content-Type must be/, '/t', posting('x', 'text/plain'), 415],
  [/“content” is sent twice/, '/t', posting('{"content":"a","cont\\u0065nt":"b"}', JSON_TYPE)],
  [/“content” is sent twice/, '/t/append?content=a&content=b'],
  [/“content” is sent twice/, '/t?content=a', json({ content: 'b' })],
  [/“task_id” is sent twice/, '/t', json({ task_id: 'other', content: 'x' })],
  [/unknown field “contnet”.*content/, '/t', json({ contnet: 'x' })],
  [/unknown field “taskId”.*task_id/, '/push?taskId=t&content=x'],
  [/unknown field “chips”/, '/t/append?content=fish&chips'],
  [/unknown field “__proto__”/, '/t', posting('{"content":"x","__proto__":{"kind":"error"}}', JSON_TYPE)],
  [/content was not stored.*\/append/, '/t?content=x'],
  [/task_id is missing/, '/push?content=x'],
  [/task_id is blank/, '/push?task_id=&content=x'],
  [/task_id must be a string/, '', json({ task_id: 145 })],
  [/content must be a string/, '/t', json({ content: { text: 'x' } })],
  [/kind must be a string/, '/t', json({ content: 'x', kind: ['error'] })],
  [/reopen must be true or false/, '/create?task_id=t&reopen=maybe'],
  [/limit must be a whole number/, '?limit=1.5'],
  [/limit must be a whole number/, '?limit=0x10'],
  [/limit must be a whole number/, '/list?limit=10abc'],
  [/since looks like milliseconds/, '?since=1767225600000'],
  [/quiet_since looks like milliseconds/, '/list?quiet_since=1767225600000'],
  [/since must be a time in epoch seconds/, '?since=2026-01-01'],
  [/status must be one of: active, completed, abandoned/, '/list?status=open'],
  [/limit of 4194304 bytes/, '/t', json({ content: 'x'.repeat(4 * 1024 * 1024) }), 413],
  [/limit is 262144/, '/t', json({ content: 'x'.repeat(262_145) }), 413],
])('refused with %s (%s)', async (cause, path, init, status = 400) => {
  const error = status === 413 ? 'limit_exceeded' : 'bad_user_input';
  expect(await http(agent, `/worklog${path}`, init)).toMatchObject({
    status,
    body: { error, message: expect.stringMatching(cause) },
  });
  expect((await http(agent, '/worklog/list')).body.tasks).toEqual([]);
});

test('the Idempotency-Key header is the idempotency_key field', async () => {
  const path = '/worklog/t/append?content=x';
  await http(agent, `${path}&idempotency_key=${encodeURIComponent('مفتاح%1')}`);
  expect(await rawGet(agent, path, 'Idempotency-Key: مفتاح%1')).toContain('"duplicate":true');
  expect(await rawGet(agent, path, 'Idempotency-Key: "مفتاح%1"')).toContain('"duplicate":true');
  expect(await rawGet(agent, `${path}&idempotency_key=a`, 'Idempotency-Key: b')).toContain('sent twice');
  expect(await rawGet(agent, path, 'Idempotency-Key: a', 'Idempotency-Key: b')).toContain('sent twice');
  expect(await stored()).toHaveLength(1);
});

test('a URL that was not encoded, as curl sends it, is refused and not misread', async () => {
  for (const target of ['/काम/append?content=x', '/t/append?content=تمّ', '/t/append?content=café']) {
    expect(await rawGet(agent, `/worklog${target}`)).toMatch(/^HTTP\/1.1 400/);
  }
  expect(await stored()).toEqual([]);
});

test('a URL carries the largest content', async () => {
  const content = 'م'.repeat(131_072);
  expect((await http(agent, `/worklog/t/append?${new URLSearchParams({ content })}`)).status).toBe(200);
  expect(await stored()).toMatchObject([{ content }]);
});
