import { expect, onTestFinished, test } from 'vitest';
import { Chat } from '../ledger/chat.ts';
import { Api } from '../support/api.ts';
import { scratchDatabase } from '../support/database.ts';
import { spawnServer } from '../support/process.ts';

test('cards, windows and locks survive SIGKILL, and longer settings extend none', async () => {
  const database = await scratchDatabase();
  const serve = (seconds: string) =>
    spawnServer(database.url, {
      env: { WORKLOG_APPROVAL_TTL_SECONDS: seconds, WORKLOG_YOLO_TTL_SECONDS: seconds },
    });
  let server = await serve('600');
  onTestFinished(async () => {
    await server.stop();
    await database.drop();
  });
  const agent = new Api(() => server.url, server.agentKey);
  const mind = {
    name: 'default',
    viewer: agent,
    agent,
    operator: new Api(() => server.url, server.operatorKey),
  };
  const chat = new Chat(mind);
  const locked = new Chat(mind, 'locked');

  await locked.say('continue');
  const window = await chat.openYolo();
  await chat.approved('git tag v1');
  expect(await chat.verdict('git tag v1')).toBe('ALLOW');
  const card = (await chat.ask('git push')).approval!;
  expect(Date.parse(card.expiresAt) - Date.parse(card.createdAt)).toBe(600_000);

  expect(await server.stop('SIGKILL')).toBeNull();
  server = await serve('86400');

  expect(await chat.ask('git push')).toMatchObject({ verdict: 'ASK', approval: card });
  expect(await chat.yolo()).toEqual(window);
  expect(await locked.verdict('ls')).toBe('DENY');
  expect(await chat.verdict('git tag v1')).toBe('ASK');
  await chat.decide(card.id, true);
  expect(await chat.verdict('git push')).toBe('ALLOW');
});
