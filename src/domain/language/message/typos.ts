import { LANGUAGES } from '../languages/index.ts';
import { expandPhrases } from '../text/notation.ts';
import { fold, type Word } from '../text/words.ts';
import { messageLexicon } from './vocabulary.ts';

const OFTEN_MISTYPED = LANGUAGES.flatMap((language) => expandPhrases(language.oftenMistyped)).map(fold);

/** Shorter words are one slip away from too many real ones. */
const SHORTEST_CORRECTED = 4;
const LONGEST_CORRECTED = 16;

/** What a word that no vocabulary knows may have been meant as: one word, or two run together. */
export function corrections(word: Word): Word[][] {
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
