import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../src/domain/language/languages/index.ts';
import { readMessage } from '../../../src/domain/language/read-message.ts';
import { expandPhrases } from '../../../src/domain/language/text/notation.ts';

test('the notation expands choices and options, nested and inside words', () => {
  expect(expandPhrases('go [right] ahead, continu(e|ing)\n(a|b (c|d))')).toEqual([
    'go right ahead',
    'go ahead',
    'continue',
    'continuing',
    'a',
    'b c',
    'b d',
  ]);
});

test.each(['go (on', 'go on]', '(a, b)'])('the notation refuses %j', (list) => {
  expect(() => expandPhrases(list)).toThrow('Unbalanced group');
});

test.each(LANGUAGES)('no negation of $code binds, alone or beside "continue"', ({ message }) => {
  const candidates = expandPhrases(message.negation).flatMap((word) => [
    word,
    `${word} continue`,
    `continue ${word}`,
  ]);
  const bound = candidates.filter((text) => ['GO_AHEAD', 'BARE_YES'].includes(readMessage(text, null)));
  expect(bound).toEqual([]);
});
