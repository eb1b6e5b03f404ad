import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../src/server/index.ts';
import { Api } from '../support/api.ts';
import { scratchSqlite } from '../support/database.ts';
import { contentsOf, push, worklogOf } from '../support/worklogs.ts';

test('a program starts the server, makes a key, closes it and starts it again', async () => {
  const database = scratchSqlite();
  onTestFinished(() => database.drop());
  const signalListeners = process.listenerCount('SIGTERM');
  const options = { databaseUrl: database.url, port: 0, env: { WORKLOG_PORT: '1' } };

  const first = await startServer(options);
  const key = await first.createKey();
  await push(new Api(first.url, key), 't', 'Kept');
  expect(process.listenerCount('SIGTERM')).toBe(signalListeners);
  await first.close();

  const second = await startServer(options);
  onTestFinished(second.close);
  const viewer = new Api(second.url, await second.createKey({ role: 'VIEWER' }));
  expect(contentsOf((await worklogOf(viewer, 't'))?.entries)).toEqual(['Kept']);
  await expect(push(viewer, 't', 'x')).rejects.toMatchObject({ code: 'FORBIDDEN' });
});

test('a bad option is refused by its name', async () => {
  await expect(startServer({ port: 70_000, env: {} })).rejects.toThrow('WORKLOG_PORT');
});
