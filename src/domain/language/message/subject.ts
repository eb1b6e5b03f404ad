import { LANGUAGES } from '../languages/index.ts';
import type { Language, MessageRole } from '../languages/language.ts';
import { expandPhrases } from '../text/notation.ts';
import { SHARED_LANGUAGE } from '../text/phrases.ts';
import { fold, type Word } from '../text/words.ts';
import { findPhrases, type MessagePhrases, openingWords } from '../vocabulary.ts';

const NOT_CONTENT: readonly MessageRole[] = [
  'common',
  'padding',
  'joiner',
  'request',
  'wish',
  'filler',
  'leadIn',
  'task',
];
const SHORTEST_STEM = 3;
const LONGEST_STEM = 6;
const IDEOGRAPH = /^[\p{sc=Han}\p{sc=Katakana}ー]/u;

const longestFirst = (list: string) =>
  expandPhrases(list)
    .map(fold)
    .sort((a, b) => b.length - a.length);
const affixes = (side: 'prefixes' | 'suffixes') =>
  longestFirst(LANGUAGES.map((language) => language.nounAffixes?.[side] ?? '').join());
const PREFIXES = affixes('prefixes');
const SUFFIXES = affixes('suffixes');

/** A rough stem, so that "migrate" meets "migration" and "المتجر" meets "متجر". */
function stem(key: string): string {
  const fits = (word: string, affix: string) => word.length - affix.length >= SHORTEST_STEM;
  const prefix = PREFIXES.find((affix) => key.startsWith(affix) && fits(key, affix)) ?? '';
  const word = key.slice(prefix.length);
  const suffix = SUFFIXES.find((affix) => word.endsWith(affix) && fits(word, affix)) ?? '';
  return word.slice(0, Math.min(word.length - suffix.length, LONGEST_STEM));
}

/** The stems of some words. Chinese and Japanese, which have no spaces, give pairs of characters. */
function stemsOf(words: readonly Word[]): string[] {
  return words.flatMap((word, index) => {
    if (word.isPunctuation) return [];
    if (!IDEOGRAPH.test(word.key)) return word.key.length > 1 ? word.key.split(/[./_]/).map(stem) : [];
    const next = words[index + 1];
    return next?.start === word.end && IDEOGRAPH.test(next.key) ? [word.key + next.key] : [];
  });
}

/** The stems that say what a range of a message is about. */
export function subjectOf(
  phrases: MessagePhrases,
  from: number,
  to: number,
  without: readonly MessageRole[] = [],
): string[] {
  const skipped = [...NOT_CONTENT, ...without];
  const content: Word[] = [];
  for (let index = phrases.skip(from, skipped); index < to; index = phrases.skip(index + 1, skipped)) {
    content.push(...phrases.words.slice(index, index + 1));
  }
  return stemsOf(content);
}

/** The stems of the one-word entries of a list, by language, so that any inflection is found. */
function stemsByLanguage(role: Area): Map<string, Set<string>> {
  const stems = ({ message }: Language) =>
    expandPhrases(message[role]).flatMap((noun) => (noun.includes(' ') ? [] : stem(fold(noun))));
  return new Map(LANGUAGES.map((language) => [language.code, new Set(stems(language))]));
}

type Area = 'technical' | 'everyday';
const AREAS = { technical: stemsByLanguage('technical'), everyday: stemsByLanguage('everyday') };

/** How many words of a message, from `from` on, belong to an area of life. */
export function wordsFrom(area: Area, phrases: MessagePhrases, language: string, from = 0): number {
  const isListed = (wordStem: string) =>
    AREAS[area].get(language)?.has(wordStem) || AREAS[area].get(SHARED_LANGUAGE)?.has(wordStem);
  const asListed = new Set(phrases.all([area], from).map((match) => match.start)).size;
  return Math.max(asListed, subjectOf(phrases, from, phrases.length).filter(isListed).length);
}

export interface CurrentTask {
  goal: string | null;
  nextAction: string | null;
  /** Step texts, findings and open questions. */
  details: readonly string[];
}

export const stemsIn = (texts: readonly (string | null)[]) =>
  new Set(texts.flatMap((text) => stemsOf(openingWords(text ?? ''))));

/** What a task is about. Most messages never ask, so its text is read on first use. */
export class TaskSubject {
  readonly #task: CurrentTask;
  #goalStems: Set<string> | undefined;
  #otherStems: Set<string> | undefined;

  constructor(task: CurrentTask) {
    this.#task = task;
  }

  goalHas(stem: string): boolean {
    this.#goalStems ??= stemsIn([this.#task.goal]);
    return this.#goalStems.has(stem);
  }

  has(stem: string): boolean {
    this.#otherStems ??= stemsIn([this.#task.nextAction, ...this.#task.details]);
    return this.goalHas(stem) || this.#otherStems.has(stem);
  }

  isOnlyTechnical(language: string): boolean {
    return this.touches('technical', language) && !this.touches('everyday', language);
  }

  touches(area: Area, language: string): boolean {
    const words = [this.#task.goal, this.#task.nextAction].flatMap((text) => openingWords(text ?? ''));
    return wordsFrom(area, findPhrases(words).readAs(language), language) > 0;
  }
}
