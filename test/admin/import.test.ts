import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { readRecords } from '../../src/domain/transfer/export-file.ts';
import { LONGEST_LINE_BYTES, linesOf } from '../../src/domain/transfer/lines.ts';
import { TABLES } from '../../src/store/mind-rows.ts';
import { isPostgres, type ScratchDatabase } from '../support/database.ts';
import * as op from '../support/generated/graphql.ts';
import { type TestMind, useTestServer } from '../support/server.ts';
import { databaseForTest, exported, imported, problemsIn, serverForTest } from './operator.ts';
import { fillSampleMind, push } from './sample-mind.ts';

const source = useTestServer();
let sample: TestMind;
let file: string;
let lines: string[];

beforeAll(async () => {
  sample = await source.newMind('sample');
  await fillSampleMind(sample);
  file = await exported(source.database, 'sample');
  lines = file.split(/(?<=\n)/);
});

const numberOf = (text: string) => lines.findIndex((line) => line.includes(text)) + 1;

async function rowsIn(database: ScratchDatabase) {
  const tables = [
    'Mind',
    ...Object.values(TABLES).map(({ name }) => name),
    ...(isPostgres ? [] : ['EntrySearch']),
  ];
  const rows = await database.sql(
    tables.map((name) => `SELECT '${name}' FROM "${name}"`).join(' UNION ALL '),
  );
  return rows.length;
}

/** Starts an import, and holds it before the file's last line. */
async function pausedImport(target: ScratchDatabase) {
  let reached!: () => void;
  let resume!: () => void;
  const paused = new Promise<void>((resolve) => (reached = resolve));
  const resumed = new Promise<void>((resolve) => (resume = resolve));
  async function* bytes() {
    yield Buffer.from(lines.slice(0, -1).join(''));
    reached();
    await resumed;
    yield Buffer.from(lines.at(-1)!);
  }
  const result = imported(target, bytes());
  await Promise.race([paused, result]);
  return () => {
    resume();
    return result;
  };
}

it.each<[string, () => string]>([
  ['CRLF and a byte order mark', () => `\ufeff${file.replaceAll('\n', '\r\n')}`],
  ['blank lines and no last line end', () => lines.join('\n').trimEnd()],
  [
    'keys in another order',
    () =>
      lines
        .map((line) => JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(line)).reverse())))
        .join('\n'),
  ],
])('imports a file with %s', async (_, variant) => {
  const target = await databaseForTest();
  await imported(target, variant());
  expect(await exported(target, 'sample')).toBe(file);
});

describe('a bad file is refused by its line, and nothing is stored', () => {
  const target = useTestServer();
  const last = () => lines.length;
  const entry = () => numberOf('Checked 12');

  it.each<[string, () => [string | Buffer, string]]>([
    ['cut between lines', () => [lines.slice(0, -1).join(''), `Line ${last() - 1} is the last, but`]],
    ['cut inside a line', () => [file.slice(0, -30), `Line ${last()} is not JSON`]],
    [
      'altered',
      () => [file.replace('Checked 12', 'Checked 13'), `Line ${entry()} does not match its checksum`],
    ],
    ['a line removed', () => [lines.toSpliced(entry() - 1, 1).join(''), `Line ${entry()} does not match`]],
    ['a line repeated', () => [lines.toSpliced(9, 0, lines[8]!).join(''), 'Line 10 does not match']],
    [
      'a wrong type',
      () => [file.replace('"Checked 12 domains"', '12'), `Line ${entry()} is no valid record (content:`],
    ],
    ['a NUL', () => [file.replace('Checked 12', '\\u0000'), `Line ${entry()} is no valid record (content:`]],
    ['two exports', () => [file + file, `Line ${last() + 1} follows the end`]],
    ['UTF-16', () => [Buffer.from(`\ufeff${file}`, 'utf16le'), 'Line 1 is not UTF-8']],
    [
      'Latin-1',
      () => [Buffer.from(file.replace('Checked 12', 'é'), 'latin1'), `Line ${entry()} is not UTF-8`],
    ],
    ['compressed', () => [gzipSync(file), 'Line 1 is not UTF-8']],
    [
      'a newer format',
      () => [file.replace(/"version":\d+/, '"version":99'), 'Line 1 names format version 99'],
    ],
    [
      'other JSON Lines',
      () => ['{"role":"user"}\n', 'Line 1 does not start a file that "worklog export" wrote'],
    ],
    [
      'an endless line',
      () => [lines[0] + 'x'.repeat(LONGEST_LINE_BYTES + 1), 'Line 2 is longer than the limit'],
    ],
    ['empty', () => ['', 'The file is empty']],
  ])('%s', async (_, make) => {
    const [bad, message] = make();
    await expect(imported(target.database, bad)).rejects.toThrow(message);
    expect(await rowsIn(target.database)).toBe(0);
  });
});

it('reads the same records however the bytes arrive, and notices any flipped bit', async () => {
  const bytes = Buffer.from(file);
  async function read(data: Buffer, size: number) {
    async function* chunks() {
      for (let start = 0; start < data.length; start += size) yield data.subarray(start, start + size);
    }
    const records = [];
    for await (const { fields } of readRecords(linesOf(chunks()))) records.push(fields);
    return records;
  }
  const whole = await read(bytes, bytes.length);
  for (const size of [1, 7, 1000]) expect(await read(bytes, size)).toEqual(whole);

  const flips = fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(7), async (at, bit) => {
    const damaged = Buffer.from(bytes);
    damaged[at]! ^= 1 << bit;
    const line = bytes.subarray(0, at).toString().split('\n').length;
    // A flip can be harmless: \u001b and \u001B are one character.
    await read(damaged, 4096).then(
      (records) => expect(records).toEqual(whole),
      (error) => expect(error.message).toMatch(new RegExp(`^Line ${line} `)),
    );
  });
  await fc.assert(flips, { seed: 7, numRuns: 200 });
});

it('never overwrites a mind, and takes another name instead', async () => {
  const target = await serverForTest();
  await push((await target.newMind('sample')).agent, 'own', 'Was here first');
  const before = await exported(target.database, 'sample');

  await expect(imported(target.database, file)).rejects.toThrow('already exists. Give another name');
  await imported(target.database, file, { name: 'moved' });
  expect((await target.api(sample.agent.key).request(op.ViewerDocument)).viewer.mind).toBe('moved');
  await expect(imported(target.database, file, { name: 'again' })).rejects.toThrow(
    'holds this mind, as “moved”',
  );
  expect(await exported(target.database, 'sample')).toBe(before);
});

it('an import is unseen until it is whole, and the server writes meanwhile', async () => {
  const target = await serverForTest();
  const { agent } = await target.newMind();
  const finish = await pausedImport(target.database);
  expect(await target.database.sql(`SELECT 1 FROM "Entry"`)).not.toEqual([]);

  expect((await push(agent, 'busy', 'Not held up')).number).toBe(1);
  await expect(target.api(sample.agent.key).request(op.ViewerDocument)).rejects.toThrow(/not known/);
  await expect(exported(target.database, 'sample')).rejects.toThrow('There is no mind');
  expect(await problemsIn(target.database)).toEqual([]);
  await finish();
  expect(await exported(target.database, 'sample')).toBe(file);
});

it('gives way to a mind that takes its name meanwhile', async () => {
  const target = await serverForTest();
  const finish = await pausedImport(target.database);
  await target.services.keys.create({ mind: 'sample', role: 'AGENT' });
  await expect(finish()).rejects.toThrow('already exists');
  expect(await rowsIn(target.database)).toBe(2);
});

it('a second import clears away one that never finished', async () => {
  const [target, clean] = [await databaseForTest(), await databaseForTest()];
  const finishFirst = await pausedImport(target);
  await imported(target, file);
  await imported(clean, file);
  expect(await rowsIn(target)).toBe(await rowsIn(clean));
  await expect(finishFirst()).rejects.toThrow('Another import');
  expect(await exported(target, 'sample')).toBe(file);
});
