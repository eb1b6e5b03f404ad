import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { agentName, identifier } from '../../src/domain/input.ts';
import { normalized, withoutTerminalCodes } from '../../src/domain/text.ts';

const FORMS = ['NFC', 'NFD', 'NFKC', 'NFKD'] as const;

/** The length of the longest text that the built-in `normalize` is given during `work`. */
function longestNormalised(work: () => void): number {
  const spy = vi.spyOn(String.prototype, 'normalize');
  try {
    work();
    return Math.max(0, ...spy.mock.contexts.map((text) => `${text}`.length));
  } finally {
    spy.mockRestore();
  }
}

test('ordinary text is normalised as the built-in does it', () => {
  const piece = fc.constantFrom('e', '\u0301', '\u0316', 'ﬁ', '서', '\u1100\u1161', 'ｶﾞ', 'كَمِّل', ' ', '😀');
  const text = fc.array(piece, { maxLength: 600, size: 'max' }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(
      text,
      fc.constantFrom(...FORMS),
      (sent, form) => normalized(sent, form) === sent.normalize(form),
    ),
    { seed: 3 },
  );
});

test.each(['\u0301\u0316', '\uff9e\u0301', '\u0f73\u0301', '\u{1d165}\u0334'])(
  'a flood of marks %j is sorted in short pieces',
  (marks) => {
    const flood = `a${marks.repeat(20_000)}`;
    expect(longestNormalised(() => normalized(flood, 'NFKD'))).toBeLessThan(600);
  },
);

test('a name that is far too long is refused before it is normalised, and a decomposed one fits', () => {
  const flood = `a${'\u0301\u0316'.repeat(20_000)}`;
  const refuse = () => {
    expect(() => identifier('taskId', flood)).toThrow('longer than the limit');
    expect(() => agentName(flood)).toThrow('longer than the limit');
  };
  expect(longestNormalised(refuse)).toBe(0);
  expect(identifier('taskId', 'ᾂ'.repeat(200).normalize('NFD'))).toBe('ᾂ'.repeat(200));
});

test.each([
  ['\x1b[1;31mTypeError\x1b[0m: x', 'TypeError: x'],
  ['\x1b[38:5:196mred\x1b(B\x1b[m', 'red'],
  ['\x1b[?25l\x1b[2K\x1b[1G50%', '50%'],
  ['\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x1b\\', 'link'],
  ['\x1b]0;a title\x07text', 'text'],
  ['\x1b]cut off\nnext line\x07', '\x1b]cut off\nnext line\x07'],
])('terminal codes leave %j', (sent, plain) => {
  expect(withoutTerminalCodes(sent)).toBe(plain);
});
