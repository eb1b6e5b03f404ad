import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { isPostgres, scratchSqlite } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
import { runCli } from '../support/process.ts';
import { problemsIn, serverForTest } from './operator.ts';
import { DELETED_CONTENT, EVERYTHING, fillSampleMind, push } from './sample-mind.ts';

const backUp = (url: string, file: string) =>
  runCli(['backup', file], { env: { WORKLOG_DATABASE_URL: url } });

function emptyPlace() {
  const place = scratchSqlite();
  onTestFinished(() => place.drop());
  return place;
}

it.skipIf(isPostgres)(
  'a backup of a live database restores, and a later cursor is CURSOR_EXPIRED',
  async () => {
    const copy = emptyPlace();
    const live = await serverForTest();
    const [sample, { agent }] = [await live.newMind(), await live.newMind()];
    await fillSampleMind(sample);
    const early = await push(agent, 'busy', 'Before the backup');

    let isBackingUp = true;
    const writer = (async () => {
      while (isBackingUp) await push(agent, 'busy', 'During the backup');
    })();
    expect(await backUp(live.database.url, copy.path)).toMatchObject({ code: 0, stdout: '' });
    isBackingUp = false;
    await writer;
    const late = await push(agent, 'busy', 'After the backup');

    expect(readdirSync(dirname(copy.path))).toEqual(['worklog.db']);
    expect(statSync(copy.path).mode & 0o077).toBe(0);
    expect(readFileSync(copy.path).includes(DELETED_CONTENT)).toBe(false);
    expect(await problemsIn(copy)).toEqual([]);

    const restored = await serverForTest({ database: copy });
    expect(await restored.api(sample.viewer.key).request(EVERYTHING)).toEqual(
      await sample.viewer.request(EVERYTHING),
    );
    const follower = restored.api(agent.key);
    async function firstAfter(after: string) {
      const stream = await follower.subscribe(op.EntryAddedDocument, { after });
      return stream.next().finally(stream.close);
    }
    expect((await firstAfter(early.cursor)).entryAdded.number).toBe(2);
    await expect(firstAfter(late.cursor)).rejects.toMatchObject({ code: 'CURSOR_EXPIRED' });

    // The restored history now grows past the lost cursor's position, and must not be taken for the old one.
    while ((await push(follower, 'busy', 'Another history')).number <= late.number);
    await expect(firstAfter(late.cursor)).rejects.toMatchObject({ code: 'CURSOR_EXPIRED' });
  },
);

it('a backup overwrites no file, and a failed one leaves none', async () => {
  const { url, path } = emptyPlace();
  writeFileSync(path, 'This is no database, though it is long enough to have the header of one. '.repeat(9));
  const before = readFileSync(path);
  const [onItself, failed] = await Promise.all([
    backUp(url, path),
    backUp(url, join(dirname(path), 'copy.db')),
  ]);
  expect(onItself).toMatchObject({ code: 1, stderr: expect.stringContaining('already exists') });
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('not a database') });
  expect(readFileSync(path)).toEqual(before);
  expect(readdirSync(dirname(path))).toEqual(['worklog.db']);
});

it('on PostgreSQL it points to pg_dump', async () => {
  const refusal = await backUp('postgresql:///never-connected', emptyPlace().path);
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining('pg_dump') });
});
