import type { MessageRole } from '../languages/language.ts';
import type { Match } from '../text/lexicon.ts';
import { SHARED_LANGUAGE } from '../text/phrases.ts';
import { breaksClause } from '../text/words.ts';
import { corrections } from './typos.ts';
import { findPhrases, type MessagePhrases, WORDS_READ } from './vocabulary.ts';

export interface GoAhead {
  /** Assent words only. */
  bare: boolean;
  language: string;
}

type Part = Match<MessageRole>;

/** A phrase listed in several of these plays the earliest. */
const PARTS: readonly MessageRole[] = ['yes', 'approval', 'go', 'thanks', 'filler', 'object'];

/** Reads a message as a go-ahead. Every word must be a part of one, after at most one corrected typo. */
export function readGoAhead(phrases: MessagePhrases): GoAhead | null {
  const { words } = phrases;
  if (words.length >= WORDS_READ || words.some((word) => word.key === '?')) return null;
  if (phrases.all(['questionEnding'], 1).some((ending) => ending.end === words.length)) return null;
  const { parts, stuckAt } = coverWithParts(phrases);
  if (parts) return judge(parts);

  // The typo is where the cover stopped, or inside a phrase that starts there: "keep goign".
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

/** Covers the words with parts, longest first, from English and at most one other language. */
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
