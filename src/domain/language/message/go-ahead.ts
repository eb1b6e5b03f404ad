import { LANGUAGES } from '../languages/index.ts';
import type { MessageRole } from '../languages/language.ts';
import type { Match } from '../text/lexicon.ts';
import { expandPhrases } from '../text/notation.ts';
import { SHARED_LANGUAGE } from '../text/phrases.ts';
import { breaksClause, fold, type Word } from '../text/words.ts';
import { findPhrases, type MessagePhrases, messageLexicon, WORDS_READ } from '../vocabulary.ts';

export interface GoAhead {
  /** Assent words only. */
  bare: boolean;
  language: string;
}

type Part = Match<MessageRole>;

/** If a phrase has several of these roles, the first one counts. */
const PARTS: readonly MessageRole[] = ['yes', 'approval', 'go', 'thanks', 'filler', 'object'];

/** Reads a message as a go-ahead. Every word must be a part of one, after at most one corrected typo. */
export function readGoAhead(phrases: MessagePhrases): GoAhead | null {
  const { words } = phrases;
  if (words.length >= WORDS_READ || words.some((word) => word.key === '?')) return null;
  if (phrases.all(['questionEnding'], 1).some((ending) => ending.end === words.length)) return null;
  const { parts, stuckAt } = coverWithParts(phrases);
  if (parts) return judge(parts);

  // The typo is where the split got stuck, or inside a phrase that starts there: "keep goign".
  for (const [offset, word] of words.slice(stuckAt, stuckAt + 3).entries()) {
    for (const correction of corrections(word)) {
      const corrected = coverWithParts(findPhrases(words.toSpliced(stuckAt + offset, 1, ...correction)));
      if (corrected.parts) return judge(corrected.parts);
    }
  }
  return null;
}

function judge(parts: Part[]): GoAhead | null {
  const has = (role: MessageRole) => parts.some((part) => part.role === role);
  const language = parts.find((part) => part.language !== SHARED_LANGUAGE)?.language ?? SHARED_LANGUAGE;
  if (has('go')) return { bare: false, language };
  if (has('object')) return null;
  return has('yes') || (has('approval') && !has('thanks')) ? { bare: true, language } : null;
}

/** Splits the whole message into parts, with backtracking. They may come from English and one other language. */
function coverWithParts(phrases: MessagePhrases): { parts: Part[] | null; stuckAt: number } {
  const deadEnds = new Set<string>();
  let stuckAt = 0;

  function coverFrom(index: number, language: string): Part[] | null {
    if (index === phrases.length) return [];
    if (breaksClause(phrases.words[index])) return coverFrom(index + 1, language);
    if (deadEnds.has(`${index} ${language}`)) return null;
    stuckAt = Math.max(stuckAt, index);
    for (const part of partsAt(phrases, index)) {
      const isShared = part.language === SHARED_LANGUAGE;
      if (!isShared && language !== SHARED_LANGUAGE && part.language !== language) continue;
      const rest = coverFrom(part.end, isShared ? language : part.language);
      if (rest) return [part, ...rest];
    }
    deadEnds.add(`${index} ${language}`);
    return null;
  }

  return { parts: coverFrom(0, SHARED_LANGUAGE), stuckAt };
}

/** A negation or a look-alike rules out every part that is not longer than itself. */
function partsAt(phrases: MessagePhrases, index: number): Part[] {
  const vetoEnd = phrases.at(index, ['negation', 'lookAlike'])?.end ?? index;
  const rank = (part: Part) =>
    PARTS.indexOf(part.role) + (part.language === SHARED_LANGUAGE ? 0 : PARTS.length);
  const parts = phrases
    .allAt(index)
    .filter((match) => match.end > vetoEnd && PARTS.includes(match.role))
    .sort((a, b) => b.end - a.end || rank(a) - rank(b));
  const vocative = phrases.at(index, ['vocative']);
  const isAddress =
    vocative && !breaksClause(phrases.words[vocative.end]) && !phrases.at(vocative.end, ['negation']);
  return isAddress ? [...parts, { ...vocative, role: 'object', end: vocative.end + 1 }] : parts;
}

const OFTEN_MISTYPED = LANGUAGES.flatMap((language) => expandPhrases(language.oftenMistyped)).map(fold);

/** Shorter words are one slip away from too many real ones. */
const SHORTEST_CORRECTED = 4;
const LONGEST_CORRECTED = 16;

/** What a word that no vocabulary knows may have been meant as: one word, or two run together. */
function corrections(word: Word): Word[][] {
  const { key } = word;
  if (key.length < SHORTEST_CORRECTED || key.length > LONGEST_CORRECTED) return [];
  if (messageLexicon.knows(key) || /[^\p{L}\p{M}]/u.test(key)) return [];
  const spellings = OFTEN_MISTYPED.filter((meant) => isOneSlipFrom(key, meant)).map((meant) => [meant]);
  // Only in a long word do the first two letters swap without making another word.
  for (let index = key.length > SHORTEST_CORRECTED + 1 ? 0 : 1; index < key.length; index++) {
    const [head, tail] = [key.slice(0, index), key.slice(index)];
    if (tail.length < 2) continue;
    spellings.push([fold(head + tail.charAt(1) + tail.charAt(0) + tail.slice(2))]);
    if (isRunTogether(word, head, tail)) spellings.push([head, tail]);
  }
  return spellings.map((keys) => keys.map((spelling) => ({ ...word, key: spelling })));
}

/** Short halves must make one phrase, as "go on" does: "goal" and "restart" are words of their own. */
function isRunTogether(word: Word, head: string, tail: string): boolean {
  if (!messageLexicon.knows(head)) return false;
  if (Math.min(head.length, tail.length) >= SHORTEST_CORRECTED) return true;
  const halves = [head, tail].map((key) => ({ ...word, key }));
  return messageLexicon.matchesAt(halves, 0).some((match) => match.end === 2);
}

/** One letter wrong, missing or added. People rarely slip on the first letter of a short word. */
function isOneSlipFrom(typed: string, meant: string): boolean {
  if (Math.abs(typed.length - meant.length) > 1) return false;
  let same = 0;
  while (same < typed.length && typed[same] === meant[same]) same++;
  if (same === 0 && meant.length < 8) return false;
  const skipTyped = typed.length >= meant.length ? 1 : 0;
  const skipMeant = typed.length <= meant.length ? 1 : 0;
  return typed.slice(same + skipTyped) === meant.slice(same + skipMeant);
}
