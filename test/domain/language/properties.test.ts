import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMessage } from '../../../src/domain/language/read-message.ts';
import { readReply } from '../../../src/domain/language/read-reply.ts';
import { corpusFiles, type MessageRow, readRows } from '../../eval/corpus.ts';

const SEEDED = { seed: 20_240_611, numRuns: 2000 };
const { messages, replies } = readRows(corpusFiles('tuned'));
const kindOf = (row: MessageRow, message: string) => readMessage(message, { ...row, details: [] });
const complete = (reply: string) => readReply(reply, { interrupted: false });

/** Ways to write the same text. */
const rewriting = fc.oneof(
  fc.constantFrom<(text: string) => string>(
    (text) => text.toUpperCase(),
    (text) => text.toLowerCase(),
    (text) => text.replace(/\r?\n/g, '\r\n'),
    (text) => text.replace(/\r?\n/g, '\r'),
  ),
  fc.constantFrom('NFC', 'NFD', 'NFKC', 'NFKD').map((form) => (text: string) => text.normalize(form)),
  fc
    .constantFrom('  ', '\t', '\u00a0', ' \u2003 ')
    .map((space) => (text: string) => `${text.replace(/(?<=\p{L}) (?=\p{L})/gu, space)} \n`),
  fc
    .tuple(fc.constantFrom(...'\u200e\u200f\u061c\u202b\u2067'), fc.nat())
    .map(([mark, place]) => (text: string) => {
      const characters = [...text];
      return characters.toSpliced(place % (characters.length + 1), 0, mark).join('');
    }),
);
const rewritings = fc
  .array(rewriting, { minLength: 1, maxLength: 3 })
  .map((steps) => (text: string) => steps.reduce((result, step) => step(result), text));

test('case, spacing, Unicode form, direction marks and line ends do not change how a message reads', () => {
  fc.assert(
    fc.property(fc.constantFrom(...messages), rewritings, (row, rewrite) => {
      const rewritten = rewrite(row.message);
      expect(kindOf(row, rewritten), rewritten).toBe(kindOf(row, row.message));
    }),
    SEEDED,
  );
});

test('nor what a reply declares', () => {
  const comparable = (reply: string) =>
    JSON.stringify(complete(reply))
      .normalize('NFKC')
      .toUpperCase()
      .replace(/\s|\\t/gi, '');
  fc.assert(
    fc.property(fc.constantFrom(...replies), rewritings, ({ reply }, rewrite) => {
      expect(comparable(rewrite(reply)), rewrite(reply)).toBe(comparable(reply));
    }),
    SEEDED,
  );
});

test('a go-ahead with a negation added anywhere never binds', () => {
  const goAheads = messages.filter((row) => row.expect === 'BINDING');
  const negation = fc.constantFrom(
    ...["don't", 'do not', 'not', 'never', 'لا', 'مش', 'मत', 'नहीं', 'mat', 'nicht', 'не', '不要'],
  );
  fc.assert(
    fc.property(fc.constantFrom(...goAheads), negation, fc.nat(), (row, word, place) => {
      const words = row.message.split(' ');
      const negated = words.toSpliced(place % (words.length + 1), 0, word).join(' ');
      expect(['GO_AHEAD', 'BARE_YES'], negated).not.toContain(kindOf(row, negated));
    }),
    SEEDED,
  );
});

test('a reply cut anywhere never gives half a sentence as its action', () => {
  for (const { reply } of replies) {
    // A whole action is one that the reply also gives when it stops where a sentence or line really ends.
    const realEnds = [...reply.matchAll(/[.?!؟।](?=\s)|[。？]|$/gm)].map((end) => end.index + end[0].length);
    const wholeActions = realEnds.map((end) => complete(reply.slice(0, end)).nextAction);
    for (let cut = 0; cut < reply.length; cut++) {
      const { nextAction } = readReply(reply.slice(0, cut), { interrupted: true });
      if (nextAction !== null) expect(wholeActions, reply.slice(0, cut)).toContain(nextAction);
    }
  }
});

test('any text can be read', () => {
  const pieces = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('Next: ', '```plan\n', '*', '`', '\n', '\ud800', 'forget '),
  );
  fc.assert(
    fc.property(fc.array(pieces), fc.boolean(), (parts, interrupted) => {
      const text = parts.join('');
      expect(readMessage(text, { goal: text, nextAction: null, details: [text] })).toBeTypeOf('string');
      expect(readReply(text, { interrupted }).nextAction).not.toBe('');
    }),
    { ...SEEDED, numRuns: 500 },
  );
});
