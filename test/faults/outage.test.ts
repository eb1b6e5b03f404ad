import { execFileSync, spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { expect, it } from 'vitest';
import type { Api } from '../support/api.ts';
import { isPostgres } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
import {
  databaseForTest,
  holdWriteLock,
  problemsIn,
  processForTest,
  push,
  rounds,
  storedContents,
  upTo,
} from './support.ts';

const hasPrlimit = spawnSync('prlimit', ['--version']).status === 0;
const threadId = 'thread';

/** Every answer here arrives while the fault lasts, so none of them waited for its end. */
async function expectNoWritesButAnswers(agent: Api) {
  const send = (operation: any, input: object) => agent.request<any, any>(operation, { input });
  const refusals = [
    ...upTo(20).map((index) => push(agent, 'task', `Refused ${index}`)),
    send(op.UpdateLedgerDocument, { threadId, goal: 'Refused' }),
    send(op.DeleteWorklogDocument, { taskId: 'task' }),
    send(op.AuthorizeToolCallDocument, { threadId, tool: 'Bash', command: 'git push' }),
  ].map((call) => expect(call).rejects.toMatchObject({ code: 'UNAVAILABLE', retryable: true }));
  const [turn, reply, read] = await Promise.all([
    send(op.BeginTurnDocument, { threadId, message: 'continue' }),
    send(op.RecordReplyDocument, { threadId, reply: 'Next: update the changelog.' }),
    agent.request(op.ResolveContinuationDocument, { threadId, message: 'continue' }),
    ...refusals,
  ]);
  expect(turn.beginTurn.resolution).toMatchObject({ outcome: 'PASS', degraded: true, toolsAllowed: true });
  expect(reply.recordReply.degraded).toBe(true);
  expect(read.resolveContinuation).toMatchObject({ outcome: 'BINDING', nextAction: 'Run the tests' });
}

/** `fail` starts the fault, and resolves to what ends it. One process serves throughout. */
async function expectRecovery(
  loggedCause: RegExp,
  fail: (target: Awaited<ReturnType<typeof start>>, round: number) => Promise<() => unknown>,
) {
  const target = await start();
  const { database, server, agent, write, acknowledged } = target;
  const stream = await agent.subscribe(op.EntryAddedDocument);
  await agent.request(op.UpdateLedgerDocument, { input: { threadId, nextAction: 'Run the tests' } });
  await write('Before');
  for (const round of rounds()) {
    const mend = await fail(target, round);
    await expectNoWritesButAnswers(agent).finally(mend);
    await write(`After ${round}`);
  }

  expect(await storedContents(database)).toEqual(acknowledged);
  expect((await stream.take(acknowledged.length)).map((data) => data.entryAdded.content)).toEqual(
    acknowledged,
  );
  await stream.close();
  expect(await problemsIn(database)).toEqual([]);
  expect(server.stderr).toMatch(loggedCause);
}

async function start() {
  const database = await databaseForTest();
  const { server, agent } = await processForTest(database);
  const acknowledged: string[] = [];
  const write = async (content: string) => acknowledged.push((await push(agent, 'task', content)).content);
  return { database, server, agent, acknowledged, write };
}

it('while another process holds the write lock, writes are UNAVAILABLE and turns degrade', () =>
  expectRecovery(/holds the write lock/, ({ database }) => holdWriteLock(database)));

it.runIf(hasPrlimit && !isPostgres)('on a full disk, writes are UNAVAILABLE until there is room again', () =>
  expectRecovery(/disk I\/O error/, async ({ database, server, write }, round) => {
    const limitFiles = (bytes: number | 'unlimited') =>
      execFileSync('prlimit', [`--pid=${server.child.pid}`, `--fsize=${bytes}:`]);

    // First the room runs out in the middle of a commit, at another place in each round. Then there is none.
    limitFiles(statSync(`${database.path}-wal`).size + 200_000 + round * 1111);
    const fill = async () => {
      for (let count = 0; count < 10_000; count++) await write(`Filling ${round}.${count}`);
    };
    await expect(fill()).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    limitFiles(0);
    return () => {
      limitFiles('unlimited');
      // An emptied WAL lets the next round reach its limit.
      return database.sql('PRAGMA wal_checkpoint(TRUNCATE)');
    };
  }),
);
