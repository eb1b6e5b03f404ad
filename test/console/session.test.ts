import { expect, test } from 'vitest';
import { startTestServer, useTestServer } from '../support/server.ts';
import { eventually, numbered, openList, openSession, push } from './support.ts';

const server = useTestServer();

test('a list resumes from its last cursor with what another server stored meanwhile', async () => {
  const { agent, viewer } = await server.newMind();
  const { session, contents } = await openList(viewer);
  await push(agent, numbered(1, 3));
  await eventually(() => expect(contents()).toEqual(numbered(1, 3)));

  const { port } = new URL(server.url);
  await server.stop();
  await eventually(() => expect(session.status.value).toBe('disconnected'));
  const other = await startTestServer({ database: server.database });
  await push(other.api(agent.key), numbered(4, 6));
  await other.close();
  await server.start(port);

  await eventually(() => expect(contents()).toEqual(numbered(1, 6)));
  expect(session.status.value).toBe('live');
});

test('a cursor that the database no longer holds ends the session', async () => {
  const { agent, viewer } = await server.newMind();
  await push(agent, ['before the restore'], { taskId: 'restored' });
  const { session, listener } = await openSession(viewer);
  await eventually(() => expect(session.status.value).toBe('live'));
  await server.database.sql(`UPDATE "Event" SET "stamp" = "stamp" + 1 WHERE "taskId" = 'restored'`);
  session.reconnect();
  await eventually(() => expect(listener.onHistoryChanged).toHaveBeenCalledOnce());
  expect(listener.onSignedOut).not.toHaveBeenCalled();
});

test('a revoked key ends the session with the reason', async () => {
  const { viewer } = await server.newMind();
  const { session, listener } = await openSession(viewer);
  await eventually(() => expect(session.status.value).toBe('live'));
  await server.services.keys.revoke(viewer.key!);
  await eventually(() =>
    expect(listener.onSignedOut).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/revoked/)),
  );
});
