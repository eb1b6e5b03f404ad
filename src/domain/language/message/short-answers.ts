import type { MessageRole } from '../languages/language.ts';
import type { MessagePhrases } from './vocabulary.ts';

const COURTESY: readonly MessageRole[] = ['filler', 'approval', 'thanks'];
const ORDINALS: readonly MessageRole[] = ['first', 'second', 'third'];
const LONGEST_ANSWER = 16;
/** The digits one to nine in Latin, Arabic, Persian and Devanagari script. */
const DIGITS = '123456789١٢٣٤٥٦٧٨٩۱۲۳۴۵۶۷۸۹१२३४५६७८९';

/** A refusal or a hold that asks for nothing else: "no, stop", "not yet". */
export function isHold(phrases: MessagePhrases): boolean {
  if (phrases.length > LONGEST_ANSWER || phrases.words.at(-1)?.key === '?') return false;
  const around: MessageRole[] = [...COURTESY, 'leadIn', 'padding'];
  const refuses = phrases.has('negation') || phrases.has('hold');
  return refuses && phrases.isOnly(['negation', 'hold', 'holding', ...around], 0, phrases.length);
}

/** The number of the option that a message picks, if that is all it says. The recommended option is 1. */
export function pickedOption(phrases: MessagePhrases): number | null {
  if (phrases.length > LONGEST_ANSWER || phrases.words.some(({ key }) => key === '?')) return null;
  const around: MessageRole[] = [...COURTESY, 'yes', 'go', 'option'];
  const picks = phrases.words.flatMap(({ key }, start) => {
    const ordinal = phrases.at(start, ORDINALS);
    if (ordinal) return { ...ordinal, option: ORDINALS.indexOf(ordinal.role) + 1 };
    const digit = key.length === 1 ? DIGITS.indexOf(key) : -1;
    return digit === -1 ? [] : { start, end: start + 1, option: (digit % 9) + 1 };
  });
  const pick = picks.find(
    ({ start, end }) =>
      phrases.isOnly(around, 0, start) && phrases.isOnly([...around, 'afterPick'], end, phrases.length),
  );
  return pick?.option ?? null;
}

/** Whether a go-ahead is also an order that needs no earlier turn: "Implement the plan". */
export function ordersWork(phrases: MessagePhrases): boolean {
  return phrases.has('workVerb') && phrases.has('work');
}

export function hasPointer(phrases: MessagePhrases): boolean {
  return phrases.has('doThat');
}
