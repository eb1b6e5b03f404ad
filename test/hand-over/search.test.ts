import { beforeAll, expect, test } from 'vitest';
import { http } from '../rest/http.ts';
import { type Driver, overGraphql } from '../scenarios/interfaces.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();

const ENTRIES = {
  work: 'काम पूरा हुआ।',
  less: 'कम ज़रूरी किताबें',
  vowelled: 'تَمَّ إِصْلَاحُ الاخْتِبَارِ ٤٠٤',
  plain: 'فشل الاختبار في مرحلة البناء',
  snake: 'Fixed verify_otp in src/auth/otp.ts',
  private: 'Renamed to _load_user and parseHeader',
  commit: 'Merged as 4f2a9c1e7b03d5a6c8e9f0123456789abcdef012, reverting deadbeefcafe',
  syntax: 'Retry OR give up, NOT both',
  latin: 'Café Straße ÉCHEC',
  russian: 'Ещё ОШИБКА',
  chinese: '修复了数据库连接问题',
  japanese: 'データベースを移行しました',
};

let agent: Driver;
beforeAll(async () => {
  agent = overGraphql((await server.newMind()).agent);
  for (const [task_id, content] of Object.entries(ENTRIES)) await agent.push({ task_id, content });
  await agent.push({ task_id: 'titled', title: 'Quarterly', content: 'Numbers' });
});

test.each([
  ['काम', ['work']],
  ['हुआ', ['work']],
  ['कम', ['less']],
  ['क', []],
  ['किताब', []],
  ['जरूरी', ['less']],
  ['\u095bरूरी', ['less']],
  ['الاختبار', ['plain', 'vowelled']],
  ['الِاخْتِبَار', ['plain', 'vowelled']],
  ['اصلاح تم', ['vowelled']],
  ['فـــشل \u200fمرحله', ['plain']],
  ['404', ['vowelled']],
  ['VERIFY_OTP', ['snake']],
  ['otp verify', ['snake']],
  ['src/auth/otp.ts', ['snake']],
  ['verify_otp missing', []],
  ['fix', []],
  ['load_user parseheader', ['private']],
  ['4f2a9c1e7b03d5a6c8e9f0123456789abcdef012', ['commit']],
  ['4F2A9C1', ['commit']],
  ['deadbee', ['commit']],
  ['4f2a9c2', []],
  ['OR', ['syntax']],
  ['retry NOT both', ['syntax']],
  ['retry OR fixed', []],
  ['"retry -both (give* ^up:', ['syntax']],
  ["retry' & !both | <->", ['syntax']],
  ['retr*', []],
  ['NEAR(retry both)', []],
  ['cafe\u0301 STRASSE echec', ['latin']],
  ['еще ошибка', ['russian']],
  ['数据库', ['chinese']],
  ['据连', []],
  ['ﾃﾞｰﾀ 移行', ['japanese']],
  ['quarterly numbers', ['titled']],
])('%s finds %j', async (text, expected) => {
  expect((await agent.search({ text })).entries.map((entry) => entry.task_id)).toEqual(expected);
});

test('a search narrows to a worklog, pages newest first, and forgets what was deleted', async () => {
  const { agent: api } = await server.newMind();
  const { push, search } = overGraphql(api);
  for (const task_id of ['a', 'b', 'a', 'b', 'a']) await push({ task_id, content: 'needle' });
  const found = ({ entries }) => entries.map((entry) => `${entry.task_id}${entry.number}`);

  const first = await search({ text: 'needle', task_id: 'a', limit: 2 });
  expect(found(first)).toEqual(['a3', 'a2']);
  expect(found(await search({ text: 'needle', task_id: 'a', after: first.next_cursor }))).toEqual(['a1']);
  expect(found(await search({ text: 'needle', task_id: 'nowhere' }))).toEqual([]);

  await http(api, '/worklog/a', { method: 'DELETE' });
  await push({ task_id: 'a', content: 'thread' });
  expect(found(await search({ text: 'needle' }))).toEqual(['b2', 'b1']);
  expect(found(await search({ text: 'needle', task_id: 'a' }))).toEqual([]);
});

test('a very long word is stored and found, and too many words are refused', async () => {
  const word = 'ब'.repeat(900);
  await agent.push({ task_id: 'long', content: `${word} ${'z'.repeat(100_000)}` });
  expect((await agent.search({ text: word })).entries).toMatchObject([{ task_id: 'long' }]);
  const text = Array.from({ length: 65 }, (_, at) => `w${at}`).join(' ');
  await expect(agent.search({ text })).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    limit: 'searchWords',
  });
});
