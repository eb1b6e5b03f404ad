// One line that names a piece of work, taken from what a person or an agent wrote.
import { clip, oneLine } from '../text.ts';
import {
  linesOf,
  phrasesOf,
  SLASH_COMMAND,
  sentencesOf,
  subjectIn,
  withoutCommand,
  withShortPaths,
} from './prose.ts';
import { plainText } from './reply/markdown.ts';
import { findPhrases, findReplyPhrases, openingWords } from './vocabulary.ts';

const LONGEST_TITLE = 160;
const READ_SENTENCES = 12;
/** Too long for one word, or in a script that has no spaces and that the vocabulary does not split. */
const MANY_WORDS = /^.{40}|[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]{10}/u;
const HEADING = /^#{1,3} +(.+)/;

function fitted(text: string): string {
  const line = oneLine(clip(text, 10 * LONGEST_TITLE)).replace(/ ?[:：]$/, '');
  const short = line.length > LONGEST_TITLE ? withShortPaths(line) : line;
  return short.length > LONGEST_TITLE ? clip(short, LONGEST_TITLE).replace(/[\s,;:]+\S{0,20}…$/, '…') : short;
}

/** The heading that a plan opens with, without a label such as "Plan:". One word, such as "Context", names nothing. */
export function headingOf(text: string): string | null {
  const heading = linesOf(text)
    .slice(0, 2)
    .map((line) => HEADING.exec(line)?.[1])
    .find(Boolean);
  const written = plainText(heading ?? '').text;
  const [, label = '', rest = ''] = /^([^:：]{1,24})[:：]\s*(.+)/.exec(written) ?? [];
  const name = findPhrases(openingWords(label)).has('work') && !/\d/.test(label) ? rest : written;
  return openingWords(name).length > 1 && subjectIn(name).length > 0 ? fitted(name) : null;
}

/** "Write tests" and "deploy" do. "Try again" and a greeting do not. */
function namesSomething(sentence: string): boolean {
  const phrases = phrasesOf(sentence);
  const isBare = phrases.isOnly(
    ['order', 'backReference', 'padding', 'filler', 'leadIn', 'approval', 'go'],
    0,
    phrases.length,
  );
  const words = phrases.words.filter((word) => !word.isPunctuation);
  return (
    phrases.has('technical') ||
    (!isBare && (words.length > 1 || MANY_WORDS.test(sentence)) && subjectIn(sentence).length > 0)
  );
}

const capitalised = (text: string) =>
  text.replace(/^\p{P}+\s+/u, '').replace(/^\p{Ll}(?=\p{Ll}+ )/u, (letter) => letter.toUpperCase());

/** Drops an opening such as "ok, can you please". */
function withoutCourtesy(sentence: string): string {
  const phrases = phrasesOf(sentence);
  let start = 0;
  for (let from = 0; ; from = start + 1) {
    start = phrases.skip(from, ['approval', 'yes', 'filler', 'joiner']);
    if (start === from || phrases.words[start]?.key !== ',') break;
  }
  return start === 0 ? sentence : capitalised(sentence.slice(phrases.words[start]?.start ?? 0));
}

/** A request's opening sentences. Null if it names nothing: "hmm", "retry", a command's name, or a pasted log. */
export function requestTitle(message: string): string | null {
  const [command = '', name = ''] = SLASH_COMMAND.exec(message) ?? [];
  const text = withoutCommand(message);
  const sentences = sentencesOf(text).slice(0, READ_SENTENCES);
  if (command && sentences.length === 1 && text.trim().split(/\s+/).length <= 3)
    return fitted(`${name} ${withShortPaths(text)}`);

  const telling = sentences.findIndex(
    (sentence) => subjectIn(sentence).length > 1 && namesSomething(sentence),
  );
  const [first = '', ...rest] = sentences.slice(Math.max(telling, 0));
  if (telling === -1 && !namesSomething(first)) return null;
  let title = text.trim().length > LONGEST_TITLE ? withoutCourtesy(first) : first;
  for (const sentence of rest) {
    const longer = title + (/[。！？：]$/.test(title) ? '' : /[.!?:,]$/.test(title) ? ' ' : '; ') + sentence;
    // A short opening, such as "I found a bug.", needs what follows, even if that must be cut.
    if (withShortPaths(longer).length > LONGEST_TITLE && withShortPaths(title).length > LONGEST_TITLE * 0.75)
      break;
    title = longer;
  }
  return fitted(title);
}

/** What an agent says that it is doing, without its "Let me". */
export function narrationTitle(words: string): string | null {
  const sentence = sentencesOf(words)
    .slice(0, READ_SENTENCES)
    .map((each) => plainText(each).text)
    .find((each) => subjectIn(each).length > 2);
  if (!sentence) return null;
  const phrases = findReplyPhrases(sentence);
  const rest = sentence.slice(phrases.words[phrases.skip(0, ['leadIn', 'now', 'will', 'letMe'])]?.start ?? 0);
  return fitted(capitalised(rest));
}
