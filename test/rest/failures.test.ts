import { afterEach, expect, test, vi } from 'vitest';
import { Refusal, unavailable } from '../../src/domain/errors.ts';
import { overMcp } from '../scenarios/interfaces.ts';
import { useTestServer } from '../support/server.ts';
import { http } from './http.ts';

const strict = useTestServer();
const server = useTestServer({ env: { WORKLOG_ALLOW_QUERY_KEY: 'true', WORKLOG_LOG_LEVEL: 'debug' } });
afterEach(() => void vi.restoreAllMocks());

const PUSH = '/worklog/push?task_id=t&content=private-words';

test('a key in the query works only where it is turned on', async () => {
  const refused = await http(strict.api(), `${PUSH}&key=${(await strict.newMind()).agent.key}`);
  expect(refused).toMatchObject({
    status: 401,
    body: { message: expect.stringContaining('ALLOW_QUERY_KEY') },
  });
  expect(refused.headers.get('www-authenticate')).toBe('Bearer');

  const { agent, viewer } = await server.newMind();
  expect((await http(server.api(), `${PUSH}&key=${agent.key}`)).status).toBe(200);
  expect((await http(server.api(), `${PUSH}&key=${viewer.key}`)).status).toBe(403);
  expect((await http(server.api(), `${PUSH}&key=wrong`)).status).toBe(401);
});

test('a fault is masked and logged, without the key or the content', async () => {
  const { agent } = await server.newMind();
  vi.spyOn(server.services.worklogs, 'push').mockRejectedValue(new Error('inner detail'));
  const reply = await http(server.api(), `${PUSH}&key=${agent.key}`);
  expect(reply).toMatchObject({ status: 500, body: { error: 'internal_server_error' } });
  expect(reply.text).not.toContain('inner detail');
  await expect(overMcp(agent).push({ task_id: 't', content: 'private-words' })).rejects.toMatchObject({
    code: 'INTERNAL_SERVER_ERROR',
    message: reply.body.message,
  });

  const logged = JSON.stringify(server.logs);
  expect(logged).toContain('inner detail');
  expect(logged).not.toContain(agent.key);
  expect(logged).not.toContain('private-words');
});

test.each([
  [429, new Refusal('LIMIT_EXCEEDED', 'Too many writes.', { limit: 'waitingWrites', retryable: true })],
  [503, unavailable('The database is locked.')],
])('trouble that passes is %i, and says when to retry', async (status, refusal) => {
  const { agent } = await server.newMind();
  vi.spyOn(server.services.worklogs, 'push').mockRejectedValue(refusal);
  const reply = await http(agent, PUSH);
  expect(reply).toMatchObject({ status, body: { error: refusal.code.toLowerCase(), retryable: true } });
  expect(reply.headers.get('retry-after')).toBe('1');
});
