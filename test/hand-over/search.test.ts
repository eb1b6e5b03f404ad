import { beforeAll, expect, test } from 'vitest';
import { http } from '../rest/http.ts';
import { type Driver, overGraphql } from '../scenarios/interfaces.ts';
import { useTestServer } from '../support/server.ts';
import { pushAll } from '../support/worklogs.ts';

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
  coloured: '\x1b[1;31mTypeError\x1b[0m: grep found Ref\x1b[01;31m\x1b[Kerence\x1b[m\x1b[K',
  app: 'Edited /home/me/shop/src/app.ts:12 and it’s green',
  routes: 'Edited src/app/routes/login.ts, src/app.tsx and node-v20.19.1',
  wrapped: 'the connection\r\n  was refused by --dry-run',
  reversed: 'refused was the connection; a dry run at 1766737000123',
  korean: '서버에서 Redis를 재시작했습니다',
  attached: 'والخادم متصل بالشبكة وبقاعدة للبيانات',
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
  ['typeerror reference', ['coloured']],
  ['\x1b[31mTypeError\x1b[0m', ['coloured']],
  ['31mTypeError', []],
  ['src/app.ts', ['app']],
  ['(SRC/App.ts:12)', ['app']],
  ['src app ts', ['routes', 'app']],
  ['src/app', ['routes', 'app']],
  ['rc/app.ts', []],
  ['src/app.ts login', []],
  ['20.19.1', []],
  ['v20.19', ['routes']],
  ["it's", ['app']],
  ['edited,green', ['app']],
  ['connection was refused', ['reversed', 'wrapped']],
  ['"connection was refused"', ['wrapped']],
  ['“Connection  was” dry', ['wrapped']],
  ['"connection was ref"', []],
  ['"--dry-run"', ['wrapped']],
  ['dry-run', ['wrapped']],
  ['"otp in src"', ['snake']],
  ['"(retry"', []],
  ['"_"', []],
  ['1766737', ['reversed']],
  ['1766737000123', ['reversed']],
  ['1766737000124', []],
  ['4f2a9c1e7b03d5', ['commit']],
  ['4f2a9c1e7b03d6', []],
  ['서버', ['korean']],
  ['서버'.normalize('NFD'), ['korean']],
  ['redis 재시작', ['korean']],
  ['Redis를', ['korean']],
  ['서비스', []],
  ['خادم', ['attached']],
  ['الخادم الشبكة', ['attached']],
  ['شبكة قاعدة بيانات', ['attached']],
  ['"الخادم متصل"', ['attached']],
  ['اختبار', ['plain', 'vowelled']],
  ['ادم', []],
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

test('a phrase is found behind hundreds of entries that hold its words in another order', async () => {
  const { agent: api } = await server.newMind();
  await pushAll(api, [{ taskId: 'a', content: `${'filler '.repeat(500)}disk is full` }]);
  await pushAll(api, Array(450).fill({ taskId: 'b', content: `full is disk ${'filler '.repeat(200)}` }));
  expect((await overGraphql(api).search({ text: '"disk is full"', limit: 1 })).entries).toMatchObject([
    { task_id: 'a' },
  ]);
});

test.each([
  [
    'needle',
    `${'hay '.repeat(900)}a \x1b[31mNeedle\x1b[0m\r\nhere ${'hay '.repeat(900)}`,
    '…hay hay a [Needle] here hay hay hay hay …',
  ],
  [
    'strasse',
    `${'ﬁße\u0301 '.repeat(90)}die Straße.`,
    '…ﬁße\u0301 ﬁße\u0301 ﬁße\u0301 ﬁße\u0301 ﬁße\u0301 die [Straße].',
  ],
  ['الاختبار', 'فشل الاخْتِبَارِ هنا', 'فشل ال[اخْتِبَارِ] هنا'],
  ['서버', `${'가'.repeat(99)}서버에서`, `…${'가'.repeat(35)}[서버]에서`],
  ['src/app.ts ran', 'Ran src/app.tsx, src/app.ts', '[Ran] src/app.tsx, [src/app.ts]'],
  ['title', '😀'.repeat(99), `${'😀'.repeat(19)}…`],
])('the excerpt for %s is around the match', async (text, content, expected) => {
  const { agent: api } = await server.newMind();
  await pushAll(api, [{ taskId: 't', title: 'Title', content }]);
  const { searchEntries, entries } = await api.request(
    `query ($text: String!) {
      searchEntries(text: $text) { nodes { excerpt(maxChars: 40) excerptParts(maxChars: 40) { text isMatch } } }
      entries { nodes { excerpt(maxChars: 40, around: $text) } }
    }`,
    { text },
  );
  const [{ excerpt, excerptParts }] = searchEntries.nodes;
  expect(excerptParts.map((part) => (part.isMatch ? `[${part.text}]` : part.text)).join('')).toBe(expected);
  expect([excerpt, entries.nodes[0].excerpt]).toEqual(Array(2).fill(expected.replace(/[[\]]/g, '')));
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
