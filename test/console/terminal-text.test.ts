import { expect, test } from 'vitest';
import { asOnTerminal } from '../../src/console/feed/terminal-text.ts';

const plain = (log: string) =>
  asOnTerminal(log)
    .map(({ text }) => text)
    .join('');

test.each([
  ['10%\r50%\r100%\ndone', '100%\ndone'],
  ['one\r\ntwo\r\n', 'one\ntwo\n'],
  ['abcdef\rXY', 'XYcdef'],
  ['a\x1b[31mbc\x1b[0mdef\rXY\rZ', 'ZYcdef'],
  ['downloading\r\x1b[Kok', 'ok'],
  ['downloading\x1b[2K\x1b[1Gok', 'ok'],
  ['ends here\r', 'ends here'],
  ['\x1b[?25l\x1b]0;title\x07\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x1b\\\x1b[1A', 'link'],
  ['cut off \x1b[3', 'cut off ␛[3'],
  ['\x1b[8mconcealed\x1b[0m', 'concealed'],
  ['\x1b[38;2;1m<b>\x1b[999m&amp;', '<b>&amp;'],
])('%j reads as %j', (log, text) => {
  expect(plain(log)).toBe(text);
});

test('a colour lasts across lines, and survives being partly overwritten', () => {
  const runs = asOnTerminal('\x1b[31mfailed\nagain\x1b[0m\rok').filter(({ text }) => text !== '\n');
  expect(runs.map(({ text, colour }) => [text, Boolean(colour)])).toEqual([
    ['failed', true],
    ['ok', false],
    ['ain', true],
  ]);
});
