import { describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/open-database.ts';
import { isPostgres } from '../support/database.ts';
import {
  AuthorizeToolCallDocument,
  ResolveContinuationDocument,
  WorklogDocument,
} from '../support/generated/graphql.ts';
import { startRelay } from './relay.ts';
import { databaseForTest, holdLock, push, serverForTest, times } from './support.ts';

const UNAVAILABLE = { code: 'UNAVAILABLE', retryable: true };

async function serverBehindRelay() {
  const database = await databaseForTest();
  const relay = await startRelay(database.url);
  onTestFinished(() => relay.close());
  const server = await serverForTest(database, relay.url);
  const { agent } = await server.newMind();
  await push(agent, { taskId: 'task', content: 'before' });
  return { relay, server, agent };
}

describe.runIf(isPostgres)('faults', () => {
  test('locked minds get UNAVAILABLE and hold up no other, even when they outnumber the connections', async () => {
    const server = await serverForTest(await databaseForTest());
    const stuck = await Promise.all(times(12, (index) => server.newMind(`stuck-${index}`)));
    const free = await server.newMind('free');
    const release = await holdLock(
      server.database,
      `SELECT FROM "Mind" WHERE "name" LIKE 'stuck-%' FOR UPDATE`,
    );

    const outcomes: string[] = [];
    const attempts = [...stuck, free].map(({ agent }) =>
      push(agent, { taskId: 'task', content: 'during' }).then(
        () => outcomes.push('stored'),
        (error) => outcomes.push(error.code),
      ),
    );
    expect((await stuck[0]!.agent.request(WorklogDocument, { taskId: 'task' })).worklog).toBeNull();
    await Promise.all(attempts);
    expect(outcomes).toEqual(['stored', ...times(12, () => 'UNAVAILABLE')]);

    await release();
    expect((await push(stuck[0]!.agent, { taskId: 'task', content: 'after' })).entry.number).toBe(1);
  });

  test('a locked ledger table degrades a turn and leaves the worklog alone', async () => {
    const server = await serverForTest(await databaseForTest());
    const { agent } = await server.newMind();
    await holdLock(server.database, 'LOCK TABLE "Ledger"');
    const turn = await agent.request(ResolveContinuationDocument, { threadId: 't', message: 'continue' });
    expect(turn.resolveContinuation).toMatchObject({ outcome: 'PASS', degraded: true });
    expect((await push(agent, { taskId: 'task', content: 'still works' })).entry.number).toBe(1);
  });

  test('a commit whose answer is lost is not acknowledged, and its retry finds it', async () => {
    const { relay, agent } = await serverBehindRelay();
    const input = { taskId: 'task', content: 'in doubt', idempotencyKey: 'key' };
    relay.loseAnswerToCommit();
    await expect(push(agent, input)).rejects.toMatchObject(UNAVAILABLE);
    expect(await push(agent, input)).toMatchObject({ duplicate: true, worklog: { entryCount: 2 } });
  });

  test('a database that falls silent gives UNAVAILABLE, and the server recovers with it', async () => {
    const { relay, server, agent } = await serverBehindRelay();
    relay.fallSilent();
    const gitWrite = { input: { threadId: 't', tool: 'Bash', command: 'git push' } };
    const calls = [
      push(agent, { taskId: 'task', content: 'during' }),
      agent.request(WorklogDocument, { taskId: 'task' }),
      agent.request(AuthorizeToolCallDocument, gitWrite),
    ];
    await Promise.all(calls.map((call) => expect(call).rejects.toMatchObject(UNAVAILABLE)));

    relay.recover();
    const pushAgain = () => push(agent, { taskId: 'task', content: 'after', idempotencyKey: 'key' });
    await expect.poll(pushAgain, { timeout: 20_000 }).toMatchObject({ entry: { number: 2 } });
    const log = JSON.stringify(server.logs);
    expect(log).toContain('08006');
    const { password } = new URL(relay.url);
    if (password) expect(log).not.toContain(password);
  });

  test("a server that drops off the network in mid-commit does not keep its mind's lock", async () => {
    const database = await databaseForTest();
    const server = await serverForTest(database);
    const { agent } = await server.newMind();
    const relay = await startRelay(database.url);
    const lost = await openDatabase(relay.url);
    onTestFinished(async () => void (await Promise.all([relay.close(), lost.close()])));

    const unfinished = lost.writer.$transaction(
      async (db) => {
        await db.mind.updateMany({ data: { lastAt: 0 } });
        relay.fallSilent();
        const pushAgain = () => push(agent, { taskId: 'task', content: 'carried on' });
        await expect.poll(pushAgain, { timeout: 30_000 }).toMatchObject({ entry: { number: 1 } });
        relay.recover();
      },
      { timeout: 60_000 },
    );
    expect(lost.dialect.troubleOf(await unfinished.catch((error) => error))).toBe('OUTAGE');
  });

  test('a transaction in which a statement failed is never reported as committed', async () => {
    const database = await openDatabase((await databaseForTest()).url);
    onTestFinished(() => database.close());
    const careless = database.writer.$transaction((db) => db.$queryRaw`SELECT 1 / 0`.catch(() => 'done'));
    await expect(careless).rejects.toThrow('rolled back');
    const unheard = database.writer.$transaction((db) => db.$executeRaw`RELEASE SAVEPOINT never_made`);
    await expect(unheard).rejects.toThrow('never_made');
  });

  test("commits are durable and see each other, whatever the database's defaults", async () => {
    const scratch = await databaseForTest();
    const name = new URL(scratch.url).pathname.slice(1);
    await scratch.sql(`ALTER DATABASE ${name} SET synchronous_commit = off`);
    await scratch.sql(`ALTER DATABASE ${name} SET default_transaction_isolation = serializable`);
    const database = await openDatabase(scratch.url);
    onTestFinished(() => database.close());
    const settings = await database.writer.$transaction(
      (db) => db.$queryRaw`
        SELECT current_setting('synchronous_commit') AS flush, current_setting('transaction_isolation') AS level`,
    );
    expect(settings).toEqual([{ flush: 'on', level: 'read committed' }]);
  });

  test('a database that only reads, as an old primary does, gives UNAVAILABLE and a new connection', async () => {
    const database = await databaseForTest();
    const server = await serverForTest(database);
    const { agent } = await server.newMind();
    const setReadOnly = (value: string) =>
      database.sql(`BEGIN READ WRITE;
        ALTER DATABASE ${new URL(database.url).pathname.slice(1)} SET default_transaction_read_only = ${value}; COMMIT`);
    await setReadOnly('on');
    await server.restart();
    await expect(push(agent, { taskId: 'task', content: 'text' })).rejects.toMatchObject(UNAVAILABLE);
    await setReadOnly('off');
    expect((await push(agent, { taskId: 'task', content: 'text' })).entry.number).toBe(1);
  });

  test('the database refuses to change an entry', async () => {
    const server = await serverForTest(await databaseForTest());
    await push((await server.newMind()).agent, { taskId: 'task', content: 'as sent' });
    await expect(server.database.sql(`UPDATE "Entry" SET "content" = 'forged'`)).rejects.toThrow(
      'never changed',
    );
  });
});
