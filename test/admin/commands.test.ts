import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { isPostgres } from '../support/database.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';
import { databaseForTest, exported, imported } from './operator.ts';
import { fillSampleMind } from './sample-mind.ts';

const server = useTestServer();
const cwd = mkdtempSync(join(tmpdir(), 'worklog-test-'));
let file: string;

beforeAll(async () => {
  await fillSampleMind(await server.newMind('sample'));
  file = await exported(server.database, 'sample');
});
afterAll(() => rmSync(cwd, { recursive: true }));

const worklog = ({ url }: { url: string }, args: string[], input?: string) =>
  runCli(args, { cwd, input, env: { WORKLOG_DATABASE_URL: url } });

it('moves a mind through a private file', async () => {
  expect(await worklog(server.database, ['export', '--mind', 'sample', 'out/sample.jsonl'])).toEqual({
    code: 0,
    stdout: '',
    stderr: expect.stringContaining(`Exported the mind “sample”: ${file.split('\n').length - 1} lines.`),
  });
  expect(readdirSync(join(cwd, 'out'))).toEqual(['sample.jsonl']);
  expect(statSync(join(cwd, 'out/sample.jsonl')).mode & 0o077).toBe(0);

  const target = await databaseForTest();
  expect(await worklog(target, ['import', 'out/sample.jsonl'])).toMatchObject({ code: 0, stdout: '' });
  expect(await exported(target, 'sample')).toBe(file);
});

it('moves a mind through a pipe, under another name', async () => {
  const { stdout } = await worklog(server.database, ['export', '--mind', 'sample']);
  expect(stdout).toBe(file);
  expect(await worklog(await databaseForTest(), ['import', '--mind', 'piped'], stdout)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Imported the mind “piped”'),
  });
});

it('verify exits with 0 for a sound database and 1 for a damaged one', async () => {
  const copy = await databaseForTest();
  await imported(copy, file);
  expect(await worklog(copy, ['verify'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /^Mind “sample”: intact \(3 worklogs, 6 entries, \d+ events, 3 ledgers\)\n$/,
    ),
  });
  await copy.sql(`DELETE FROM "Entry" WHERE "idempotencyKey" = 'push-1'`);
  expect(await worklog(copy, ['verify', '--mind', 'sample'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Worklog “brand-names” has a broken chain: entry 1'),
  });
});

it.skipIf(isPostgres)('verify reports a damaged page of the file', async () => {
  const copy = await databaseForTest();
  await imported(copy, file);
  const [{ rootpage }] = await copy.sql(
    `SELECT rootpage FROM sqlite_schema WHERE tbl_name = 'Receipt' LIMIT 1`,
  );
  writeFileSync(copy.path, readFileSync(copy.path).fill(0xff, (rootpage - 1) * 4096, rootpage * 4096));
  expect(await worklog(copy, ['verify'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is damaged'),
  });
});

it('a mistyped database or mind is an error, and makes no file', async () => {
  const noDatabase = await worklog({ url: 'file:typo.db' }, ['verify']);
  expect(noDatabase).toMatchObject({ code: 1, stderr: expect.stringContaining('There is no database at') });
  expect(existsSync(join(cwd, 'typo.db'))).toBe(false);

  const noMind = await worklog(server.database, ['export', '--mind', 'typo', 'typo.jsonl']);
  expect(noMind).toMatchObject({ code: 1, stderr: expect.stringContaining('There is no mind “typo”') });
  expect(readdirSync(cwd).filter((name) => name.startsWith('typo'))).toEqual([]);
});
