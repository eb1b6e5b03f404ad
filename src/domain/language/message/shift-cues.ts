import type { MessageRole } from '../languages/language.ts';
import type { Match } from '../text/lexicon.ts';
import { SHARED_LANGUAGE } from '../text/phrases.ts';
import { breaksClause } from '../text/words.ts';
import type { MessagePhrases } from '../vocabulary.ts';

/** Words that suggest leaving the task. A cue is stronger the more clearly it names what is dropped. */
export interface Cue {
  /** A `hint` is a weak cue, or a strong one in an unknown construction. A range holds the words named. */
  names: 'the task' | 'everything' | 'nothing' | 'hint' | { from: number; to: number };
  /** The message, read in the cue's language. */
  phrases: MessagePhrases;
  language: string;
  /** Where its clause starts. */
  start: number;
  /** Where the rest of the message starts. */
  end: number;
  /** People use these words of a whole task, and seldom of a detail. */
  isDecisive: boolean;
}

const PREAMBLE: readonly MessageRole[] = ['leadIn', 'filler', 'approval', 'yes', 'thanks', 'joiner'];
const ANNOUNCING: readonly MessageRole[] = [...PREAMBLE, 'padding', 'otherness', 'task', 'thing', 'turnTo'];
const LONGEST_OBJECT = 9;

/** Cues come early in a message. Each one tried also reads the rest of it again. */
const LATEST_CUE = 24;
const CUES_TRIED = 12;

export function findCues(message: MessagePhrases): Cue[] {
  return message
    .all(Object.keys(READERS) as MessageRole[], 0, LATEST_CUE)
    .slice(0, CUES_TRIED)
    .flatMap((match) => {
      const language = match.language === SHARED_LANGUAGE ? message.mainLanguage : match.language;
      const phrases = message.readAs(language);
      const start = phrases.clauseStart(match.start);
      const cue = READERS[match.role]?.(phrases, match, start) ?? hint(phrases, match, start);
      if (!cue) return [];
      const isMild = phrases.at(match.start, ['mild'])?.end === match.end;
      return {
        names: isMild ? weakened(cue.names, cue.end === match.end && match.start === start) : cue.names,
        phrases,
        language,
        start,
        end: cue.end,
        isDecisive: phrases.has('decisive', start, cue.end),
      };
    });
}

/** "Stop the task" may be a hold, and "stop" alone nearly always is. */
function weakened(names: Cue['names'], standsAlone: boolean): Cue['names'] {
  if (standsAlone) return 'hint';
  return names === 'the task' || names === 'everything' ? 'nothing' : names;
}

type Reader = (
  phrases: MessagePhrases,
  match: Match<MessageRole>,
  clauseStart: number,
) => Pick<Cue, 'names' | 'end'> | null;

/** "New topic" must stand alone: in "new topic page" it is only a name. */
const announcement =
  (names: Cue['names']): Reader =>
  (phrases, match, clauseStart) => {
    if (!phrases.isOnly(PREAMBLE, clauseStart, match.start)) return null;
    if (phrases.at(match.end - 1, ['joiner'])) return { names, end: match.end };
    for (let end = match.end; ; ) {
      // "Unrelated change" is a noun, though "change" may open an order.
      if (endsCue(phrases, end) && !phrases.at(end, ['order'])) return { names, end };
      const padding = phrases.at(end, ['padding', 'filler']);
      if (!padding) return null;
      end = padding.end;
    }
  };

const hint: Reader = (phrases, match, clauseStart) => {
  if (match.role === 'otherness' || isNegated(phrases, clauseStart, match)) return null;
  let end = match.end;
  while (!endsCue(phrases, end)) end++;
  return end - clauseStart > LONGEST_OBJECT ? null : { names: 'hint', end };
};

const READERS: Partial<Record<MessageRole, Reader>> = {
  newTopic: announcement('the task'),
  maybeNewTopic: announcement('nothing'),
  hint,

  // "I'd like to work on something else today", in whatever order the language puts it.
  otherness(phrases, match, clauseStart) {
    const clauseEnd = phrases.clauseEnd(match.end);
    for (let end = match.end; end <= Math.min(clauseEnd, match.end + LONGEST_OBJECT); end++) {
      const has = (role: MessageRole) => phrases.has(role, clauseStart, end);
      if (!endsCue(phrases, end) || !phrases.isOnly(ANNOUNCING, clauseStart, end)) continue;
      if (has('task') || (has('thing') && has('turnTo'))) return { names: 'the task', end };
      if (has('thing')) return { names: 'nothing', end };
    }
    return null;
  },

  drop(phrases, match, clauseStart) {
    const joined = phrases.all(['joiner'], clauseStart, match.start).at(-1)?.end ?? clauseStart;
    if (!phrases.isOnly(PREAMBLE, joined, match.start) || isNegated(phrases, clauseStart, match)) return null;
    let end = match.end;
    while (!endsCue(phrases, end) || phrases.at(end, ['task', 'everything'])) {
      end = phrases.at(end, ['task', 'everything', 'padding', 'dropAfter'])?.end ?? end + 1;
    }
    const names = readObject(phrases, match.end, end);
    return names && { names, end };
  },

  dropAfter(phrases, match, clauseStart) {
    if (isNegated(phrases, clauseStart, match)) return null;
    const objectStart = phrases.skip(clauseStart, [...PREAMBLE, 'drop']);
    // The words after it may belong to it: "chhodo warning ko", "the project is off schedule".
    const mayGoOn = objectStart >= match.start || phrases.at(match.start, ['mild']);
    if (mayGoOn && !endsCue(phrases, match.end) && !endsCue(phrases, phrases.skip(match.end, ['padding'])))
      return null;
    const names = readObject(phrases, objectStart, match.start);
    return names && { names, end: match.end };
  },
};

function endsCue(phrases: MessagePhrases, index: number): boolean {
  const word = phrases.words[index];
  if (breaksClause(word) || word?.isPunctuation) return true;
  const opener = phrases.at(index, ['joiner', 'request', 'wish', 'order']);
  return opener !== undefined && opener.end > (phrases.at(index, ['padding'])?.end ?? 0);
}

/** A negation right before or after the verb. A comma sets "no, forget it" apart. */
function isNegated(phrases: MessagePhrases, clauseStart: number, verb: Match<MessageRole>): boolean {
  const negations = phrases
    .all(['negation'], clauseStart, verb.end + 1)
    .filter(({ start }) => !phrases.at(start, ['task']));
  return negations.some(({ start, end }) => start === verb.end || end === verb.start);
}

function readObject(phrases: MessagePhrases, from: number, to: number): Cue['names'] | null {
  if (to - from > LONGEST_OBJECT) return null;
  const isOnly = (...roles: MessageRole[]) =>
    phrases.isOnly(['padding', 'filler', 'dropAfter', ...roles], from, to);
  if (!isOnly('everything', 'task', 'common')) return { from, to };
  if (phrases.has('task', from, to)) return 'the task';
  return phrases.has('everything', from, to) ? 'everything' : 'nothing';
}
