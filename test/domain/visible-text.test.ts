import { expect, it } from 'vitest';
import { revealInvisible } from '../../src/domain/visible-text.ts';

it('leaves visible text in any script, tabs and line feeds as they are', () => {
  const text = 'git commit -m "كمّل आगे 😀"\n\tgit push';
  expect(revealInvisible(text)).toEqual([{ text, isRevealed: false }]);
  expect(revealInvisible('')).toEqual([]);
});

it.each([
  '000D',
  '001B',
  '009B',
  '00A0',
  '00AD',
  '061C',
  '200B',
  '2028',
  '202E',
  '2066',
  '2800',
  '3164',
  'FE0F',
  'D800',
  'E0041',
])('names U+%s', (code) => {
  expect(revealInvisible(`a${String.fromCodePoint(Number.parseInt(code, 16))}b`)).toEqual([
    { text: 'a', isRevealed: false },
    { text: `<U+${code}>`, isRevealed: true },
    { text: 'b', isRevealed: false },
  ]);
});
