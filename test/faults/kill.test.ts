import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Api, ApiError } from '../support/api.ts';
import { databaseForTest, problemsIn, processForTest, rounds, upTo } from './support.ts';
import { type StoredEntry, Writer } from './writers.ts';

const WRITERS = 50;
const LONGEST_RUN_MS = 1000;

it('after SIGKILL under 50 writers, every acknowledged write is there once', async ({ annotate }) => {
  const database = await databaseForTest();
  const writers = upTo(WRITERS).map((index) => new Writer(index));
  const acknowledged = new Map<string, string>();
  const note = (entries: StoredEntry[]) => {
    for (const { content, hash } of entries) acknowledged.set(content, hash);
  };
  const delays = fc.sample(fc.noBias(fc.nat(LONGEST_RUN_MS)), { seed: 7, numRuns: rounds(2).length });
  let storedInDoubt = 0;

  /** Returns how many entries are stored that no writer was told of. */
  async function expectNothingLost() {
    const rows: StoredEntry[] = await database.sql('SELECT "content", "hash" FROM "Entry"');
    const stored = new Map(rows.map(({ content, hash }) => [content, hash]));
    expect(rows.length, 'A write is stored twice').toBe(stored.size);
    expect([...acknowledged].filter(([content, hash]) => stored.get(content) !== hash)).toEqual([]);

    let unacknowledged = 0;
    for (const { inDoubt } of writers) {
      const found = inDoubt.filter((content) => stored.has(content));
      if (found.length > 0) expect(found, 'A batch is stored in part').toEqual(inDoubt);
      unacknowledged += found.length;
    }
    expect(stored.size).toBe(acknowledged.size + unacknowledged);
    return unacknowledged;
  }

  let { server, agent } = await processForTest(database);
  const writeOnceEach = () => Promise.all(writers.map((writer) => writer.write(agent).then(note)));
  await writeOnceEach();
  for (const delay of delays) {
    const writing = writers.map(async (writer) => {
      for (;;) note(await writer.write(agent));
    });
    const endings = Promise.allSettled(writing);
    await sleep(delay);
    expect(await server.stop('SIGKILL'), server.stderr).toBeNull();
    expect((await endings).filter((ending: any) => ending.reason instanceof ApiError)).toEqual([]);

    // The server is the first to open the file, so the recovery is its own.
    ({ server } = await processForTest(database));
    agent = new Api(server.url, agent.key);
    storedInDoubt += await expectNothingLost();
    await writeOnceEach();
  }

  expect(await expectNothingLost()).toBe(0);
  expect(await problemsIn(database)).toEqual([]);
  const { ledgers } = await agent.request('{ ledgers { nodes { version worklog { entryCount } } } }');
  expect(ledgers.nodes).toHaveLength(10);
  for (const { version, worklog } of ledgers.nodes) expect(worklog.entryCount).toBe(version);
  await annotate(
    `${delays.length} kills, ${acknowledged.size} entries, ${storedInDoubt} stored but unanswered`,
  );
});
