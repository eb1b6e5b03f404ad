// A writer's own sentences, apart from the code, logs and commands that are pasted among them.
import { normalized, withoutCodeBlocks, withoutTerminalCodes } from '../text.ts';
import { subjectOf } from './message/subject.ts';
import { withoutInvisibles } from './text/words.ts';
import { findPhrases, openingWords } from './vocabulary.ts';

/** A request comes before or after what is pasted into it. */
const READ_CHARACTERS = 6000;

export const SLASH_COMMAND = /^\s*\/(?:[\w-]+:)*([\w-]+)(?=\s|$)/;
/** A shell's prompt, a log's time or level, a stack frame, a diagnostic, data, or a quotation. */
const PASTED_LINE =
  /^(?:[$%>] |[❯➜✓✗×{}|]|<[^>]*>$|\[[^\]]*\d:\d\d|"[^"]*":|---|===|\d{2,4}[-:/]\d\d[-:/]\d\d|at \S+ \(|at \S+:\d|File "|Traceback|npm (?:ERR|error|warn)|(?:FAIL|ERROR|WARN|INFO|DEBUG)\b|(?:Uncaught )?[\w.]*(?:Error|Exception|error|warning|panic|fatal)(?:\[\w+\])?:|\S+\.\w+(?::\d+[:)]|\(\d+,))/;
/** Among other lines this is a log's or markup. Alone it is a request: "[BUG] The total is wrong". */
const TAGGED_LINE = /^(?:\[[^\]]*\](?!\()|<)/;
/** A harness's placeholder for an attachment. */
const ATTACHMENT = /\[(?:Image|Pasted text)\b[^\]]{0,300}\] ?/g;
const SENTENCE_END = /(?<=[^\d\s][.!?]|\d[!?])(?<!\b\p{L}\.\p{L}\.)\s+|(?<=[。！？])/u;
const LINE_MARKER = /^(?:#{1,6}|[-*•]|\d{1,2}[.)])\s+|\\$/g;
const LONG_PATH = /(?<![^\s(`"'])@?(?:https?:\/\/)?[^\s/]*(?:\/[^\s/]+){2,}/g;

export const isPasted = (line: string) => PASTED_LINE.test(line.slice(0, 300).replace(ATTACHMENT, ''));

export const withoutCommand = (message: string) => message.replace(SLASH_COMMAND, '').trimStart();

/** A file is known by its name, and a link by its end, such as `pull/66`. */
export const withShortPaths = (text: string) =>
  text.replace(LONG_PATH, (path) =>
    path
      .split('/')
      .slice(path.includes('://') ? -2 : -1)
      .join('/'),
  );

/** The lines outside code fences. */
export function linesOf(text: string): string[] {
  const isLong = text.length > 2 * READ_CHARACTERS;
  const read = isLong ? `${text.slice(0, READ_CHARACTERS)}\n${text.slice(-READ_CHARACTERS)}` : text;
  const plain = normalized(withoutInvisibles(withoutTerminalCodes(read.toWellFormed())));
  return withoutCodeBlocks(plain.replace(/\r\n?/g, '\n'))
    .replace(ATTACHMENT, '')
    .split('\n')
    .filter((line) => line.trim() !== '');
}

export const sentencesOf = (text: string) =>
  linesOf(text)
    .filter((line, index, lines) => {
      const isTagged = lines.length > 1 && TAGGED_LINE.test(line.trim());
      return !isPasted(line.trim()) && !isTagged && !(index > 0 && /^(?: {4}|\t)/.test(line));
    })
    .flatMap((line) => line.trim().replace(LINE_MARKER, '').split(SENTENCE_END))
    .filter((sentence) => /\p{L}/u.test(sentence));

/** The opening of a text, read in its main language. */
export function phrasesOf(text: string) {
  const phrases = findPhrases(openingWords(text));
  return phrases.readAs(phrases.mainLanguage);
}

/** The stems of the words that carry meaning in the opening of a text. */
export function subjectIn(text: string): string[] {
  const phrases = phrasesOf(text);
  const answerAt = (index: number) => phrases.at(index, ['yes', 'approval', 'thanks', 'negation']);
  let from = 0;
  while (answerAt(from) || phrases.words[from]?.isPunctuation) from = answerAt(from)?.end ?? from + 1;
  return [...new Set(subjectOf(phrases, from, phrases.length))];
}
