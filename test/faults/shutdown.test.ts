import { expect, it } from 'vitest';
import { Api } from '../support/api.ts';
import * as op from '../support/generated/graphql.ts';
import {
  databaseForTest,
  eventually,
  holdWriteLock,
  processForTest,
  push,
  rounds,
  storedContents,
  upTo,
} from './support.ts';

const WRITES = 10;
const env = { WORKLOG_METRICS_TOKEN: 'token' };

it('SIGTERM finishes the writes in flight, then exits', async () => {
  const database = await databaseForTest();
  const sent: string[] = [];
  let key: string | undefined;

  for (const round of rounds()) {
    const { server } = await processForTest(database, { env });
    key ??= server.agentKey;
    const agent = new Api(server.url, key);
    const metrics = async () =>
      (await fetch(`${server.url}/metrics`, { headers: { authorization: 'Bearer token' } })).text();
    const streams = [
      await agent.subscribe(op.LedgerChangedDocument, { threadId: 'quiet' }),
      await agent.listen(op.LedgerChangedDocument, { threadId: 'quiet' }),
    ];
    const socket = agent.socket();
    const pushOverSocket = async (content: string) => {
      const variables = { input: { taskId: 'task', content } };
      const { value } = await socket.iterate({ query: String(op.PushEntryDocument), variables }).next();
      return value.data.pushEntry.entry;
    };

    // The lock keeps the writes in flight until the signal has arrived.
    const release = await holdWriteLock(database);
    const contents = upTo(WRITES).map((index) => `${round}.${index}`);
    const writes = Promise.all(
      contents.map((content, index) => (index % 2 ? push(agent, 'task', content) : pushOverSocket(content))),
    );
    await eventually(async () => expect(await metrics()).toContain(`worklog_waiting_writes ${WRITES}\n`));
    const exited = server.stop('SIGTERM');
    await eventually(() => expect(server.stderr).toContain('Stopping'));
    await release();

    expect((await writes).map((entry) => entry.content)).toEqual(contents);
    expect(await exited).toBe(0);
    await expect(streams[0]!.next()).rejects.toThrow('1001');
    await expect(streams[1]!.next()).rejects.toThrow('The stream ended.');
    sent.push(...contents);
  }
  expect((await storedContents(database)).sort()).toEqual(sent.sort());
});
