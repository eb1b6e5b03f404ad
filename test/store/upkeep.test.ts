import { chmodSync, readFileSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createLog } from '../../src/server/log.ts';
import { openDatabase } from '../../src/store/open-database.ts';
import { Rewrites } from '../../src/store/rewrites.ts';
import type { SqliteErasure } from '../../src/store/sqlite/erasure.ts';
import { Store } from '../../src/store/store.ts';
import type { Chore } from '../../src/store/upkeep.ts';
import { eventually, holdWriteLock, serverForTest, storedContents } from '../faults/support.ts';
import { isPostgres } from '../support/database.ts';
import { push } from '../support/worklogs.ts';

/** A store with two minds, beside the server that made them. */
async function storeForTest() {
  const server = await serverForTest();
  const minds = [await server.newMind(), await server.newMind()];
  const ids = (await server.database.sql('SELECT "id" FROM "Mind" ORDER BY 1')).map(({ id }) => id);
  const store = new Store(await openDatabase(server.database.url));
  onTestFinished(() => store.close());
  return { server, store, agent: minds[0]!.agent, ids };
}

test('a chore runs in steps for the minds where it is due, and one that fails stops no other', async () => {
  const { store, ids } = await storeForTest();
  const steps: number[] = [];
  const logs: any[] = [];
  const broken: Chore = {
    name: 'broken',
    isDue: async () => true,
    step: () => Promise.reject(new Error('no')),
  };
  const threeSteps: Chore = {
    name: 'three steps',
    isDue: async ({ mindId }) => mindId === ids[1],
    step: async ({ mindId }) => steps.push(mindId) < 3,
  };
  store.upkeep.start(
    [broken, threeSteps],
    createLog('warn', { write: (line) => logs.push(JSON.parse(line)) }),
  );

  await eventually(() => expect(steps).toEqual([ids[1], ids[1], ids[1]]));
  expect(logs.map(({ chore, mindId }) => [chore, mindId])).toEqual(ids.map((id) => ['broken', id]));
});

test('a chore with an interval of its own is not held up by the others', async () => {
  const { store } = await storeForTest();
  let checks = 0;
  const endless: Chore = { name: 'endless', isDue: async () => true, step: async () => true };
  const frequent: Chore = {
    name: 'frequent',
    everyMs: 5,
    isDue: async () => ++checks < 0,
    step: async () => false,
  };
  store.upkeep.start([endless, frequent], createLog('silent'));
  await eventually(() => expect(checks).toBeGreaterThan(6));
});

test('closing ends a chore that would never end', async () => {
  const { store, ids } = await storeForTest();
  let steps = 0;
  const running = store.upkeep.finish(ids[0], {
    name: 'endless',
    isDue: async () => true,
    step: async () => ++steps > 0,
  });
  await eventually(() => expect(steps).toBeGreaterThan(1));
  await store.upkeep.stop();
  await expect(running).resolves.toBeUndefined();
});

describe.skipIf(isPostgres)("SQLite's files", () => {
  const filesOf = (path: string) => [path, `${path}-wal`, `${path}-shm`];

  /** Another process in the middle of a read, such as an export into a pipe that nobody drains. */
  function pauseReader(path: string) {
    const reader = new Sqlite(path, { readonly: true }).exec('BEGIN');
    reader.prepare('SELECT count(*) FROM "Entry"').get();
    onTestFinished(() => void reader.close());
    return () => reader.exec('COMMIT');
  }

  test('only their owner can read them, and an older file is made so', async () => {
    const server = await serverForTest();
    const modes = () => filesOf(server.database.path).map((file) => statSync(file).mode & 0o777);
    expect(modes()).toEqual([0o600, 0o600, 0o600]);
    await server.stop();
    chmodSync(server.database.path, 0o644);
    await server.start();
    expect(modes()).toEqual([0o600, 0o600, 0o600]);
  });

  test('deleted text that a paused reader still sees is erased once it has gone', async () => {
    const { server, store, agent, ids } = await storeForTest();
    const { path } = server.database;
    const holdsSecret = () => filesOf(path).some((file) => readFileSync(file).includes('top-secret'));
    const erase: Chore = {
      name: 'erase',
      erases: true,
      isDue: async () => false,
      step: ({ db }) => db.entry.deleteMany().then(() => false),
    };
    await push(agent, 'task', `${'.'.repeat(20_000)}top-secret`);
    const resume = pauseReader(path);
    await store.upkeep.finish(ids[0], erase);
    expect(holdsSecret()).toBe(true);

    resume();
    await store.upkeep.round([erase]);
    expect(holdsSecret()).toBe(false);
  });

  describe('over 16 MiB', () => {
    /** Text in a free page stands in for a deleted row's fragments, which SQLite leaves only now and then. */
    async function largeServer() {
      const server = await serverForTest();
      const { agent } = await server.newMind();
      const { path } = server.database;
      await push(agent, 'doomed', 'text');
      const db = new Sqlite(path);
      db.exec(`PRAGMA secure_delete = OFF; CREATE TABLE filler AS SELECT zeroblob(17 * 1024 * 1024);
        CREATE TABLE stale AS SELECT printf('%.*c', 200000, '.') || 'top-secret'; DROP TABLE stale`).close();
      await agent.request('mutation { deleteWorklog(input: { taskId: "doomed" }) { taskId } }');
      const holdsSecret = () => filesOf(path).some((file) => readFileSync(file).includes('top-secret'));
      const logged = (start: string) => server.logs.filter(({ msg }) => msg.startsWith(start)).length;
      return { server, agent, holdsSecret, logged };
    }

    test('a delete is followed by a vacuum at a quiet moment, also after a restart, and writes go on', async () => {
      const { server, agent, holdsSecret, logged } = await largeServer();
      await server.restart();
      expect(holdsSecret()).toBe(true);
      server.advanceClock(3_600_000);
      let pushes = 0;
      while (logged('Vacuumed') + logged('A vacuum') === 0) await push(agent, 'kept', `entry ${++pushes}`);
      await eventually(() => {
        server.advanceClock(3_600_000);
        expect(logged('Vacuumed')).toBeGreaterThan(0);
      });
      expect(holdsSecret()).toBe(false);
      expect(await storedContents(server.database)).toHaveLength(pushes);
    });

    test('a vacuum that would outlast a write gives way to it, and is still owed', async () => {
      const { server } = await largeServer();
      await server.stop();
      const database = await openDatabase(server.database.url);
      const store = new Store(database);
      onTestFinished(() => store.close());
      const erasure = database.erasure as SqliteErasure;
      const rewriting = erasure.rewrite(new AbortController().signal);
      // Another holder of the lock stalls the vacuum, as a very large file would.
      const release = await holdWriteLock(server.database);
      const written = store.writeUnscoped(async () => 'stored');
      const giveWay = erasure.giveWay.bind(erasure);
      erasure.giveWay = () => {
        giveWay();
        void release();
      };
      expect(await Promise.all([written, rewriting])).toEqual(['stored', false]);
      expect(erasure.needsRewrite()).toBe(true);
    });

    test('a vacuum that has given way for a day runs to its end, and a write outwaits it', async () => {
      const { server, holdsSecret } = await largeServer();
      await server.stop();
      const database = await openDatabase(server.database.url);
      const store = new Store(database);
      onTestFinished(() => store.close());
      const erasure = database.erasure as SqliteErasure;
      let hours = 0;
      const rewrites = new Rewrites(erasure, () => hours * 3_600_000);
      const runAt = (hour: number) => {
        hours = hour;
        rewrites.noteActivity();
        return rewrites.runIfDue(createLog('silent'), new AbortController().signal);
      };
      const first = runAt(1);
      await eventually(() => expect(erasure.isRewriting).toBe(true));
      expect(erasure.isInsisting).toBe(false);
      erasure.giveWay();
      await first;

      const last = runAt(25);
      const release = await holdWriteLock(server.database);
      const written = store.writeUnscoped(async () => 'stored');
      const later = performance.now() + 60_000;
      const clock = vi.spyOn(performance, 'now').mockReturnValue(later);
      await sleep(100);
      clock.mockRestore();
      await release();
      expect(await written).toBe('stored');
      await last;
      expect([erasure.needsRewrite(), holdsSecret()]).toEqual([false, false]);
    });
  });

  test('a paused reader that makes the WAL grow is warned of', async () => {
    const server = await serverForTest();
    const { agent } = await server.newMind();
    pauseReader(server.database.path);
    await server.database.sql('CREATE TABLE filler AS SELECT zeroblob(65 * 1024 * 1024)');
    await push(agent, 'task', 'still stored');
    const warnings = () => server.logs.filter(({ msg }) => /The WAL has grown to 6\d MiB/.test(msg));
    await eventually(() => expect(warnings()).toHaveLength(1));
  });
});
