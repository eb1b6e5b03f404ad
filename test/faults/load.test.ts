import { expect, it } from 'vitest';
import { LIMITS } from '../../src/domain/limits.ts';
import * as op from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { holdWriteLock, push, rounds, upTo } from './support.ts';

const server = useTestServer();

async function newAgent() {
  const { agent } = await server.newMind();
  return { agent, caller: await server.services.authentication.authenticate(`Bearer ${agent.key}`) };
}

it.each([
  ['writes', LIMITS.waitingWrites, 'Short'],
  ['bytes', LIMITS.waitingWriteBytes / LIMITS.contentBytes, '.'.repeat(LIMITS.contentBytes)],
])('past the limit of waiting %s, a write is refused and not queued', async (_, count, content) => {
  const taskId = 'flood';
  let earlier: Awaited<ReturnType<typeof newAgent>> | undefined;
  for (const _ of rounds()) {
    // Only a run of many rounds needs the room back.
    if (earlier) await server.services.worklogs.delete(earlier.caller, { taskId });
    earlier = await newAgent();
    const { agent, caller } = earlier;
    // The line is filled from inside, in one go: over HTTP its head would time out before its tail arrived.
    const release = await holdWriteLock(server.database);
    const line = Promise.allSettled(
      upTo(count).map(() => server.services.worklogs.push(caller, { taskId, content })),
    );
    const refused = { code: 'LIMIT_EXCEEDED', limit: 'waitingWrites', retryable: true };
    await expect(push(agent, taskId, content).finally(release)).rejects.toMatchObject(refused);

    const acknowledged = (await line).filter(({ status }) => status === 'fulfilled').length;
    expect((await push(agent, taskId, 'After the flood')).number).toBe(acknowledged + 1);
  }
});

it('a huge transcript, integrity check or delete does not stall other callers', async () => {
  const ENTRIES = 25_000;
  const { agent: other } = await newAgent();
  const taskId = 'huge';

  /** Had the work held the server, only a call that overtook it on its way in could have finished first. */
  async function expectOthersServedDuring<Result>(work: Promise<Result>) {
    let isWorking = true;
    const result = work.finally(() => {
      isWorking = false;
    });
    let finishedFirst = -1;
    for (; isWorking; finishedFirst++) await push(other, 'small', 'Meanwhile');
    expect(finishedFirst).toBeGreaterThanOrEqual(4);
    return result;
  }

  for (const _ of rounds()) {
    const { agent, caller } = await newAgent();
    const batch = upTo(LIMITS.batchEntries).map(() => ({ taskId, content: 'Done' }));
    for (const _ of upTo(ENTRIES / batch.length)) await server.services.worklogs.pushMany(caller, batch);

    const read = await expectOthersServedDuring(agent.request(op.TranscriptDocument, { taskId }));
    expect(read.worklog!.transcript!.match(/Done/g)).toHaveLength(ENTRIES);
    const checked = await expectOthersServedDuring(agent.request(op.IntegrityDocument, { taskId }));
    expect(checked.worklog!.integrity!.intact).toBe(true);
    const deleted = await expectOthersServedDuring(
      agent.request(op.DeleteWorklogDocument, { input: { taskId } }),
    );
    expect(deleted.deleteWorklog.deletedEntries).toBe(ENTRIES);
  }
});
