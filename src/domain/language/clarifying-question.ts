import { english } from './languages/english.ts';
import { LANGUAGES } from './languages/index.ts';
import type { ClarifyingWording } from './languages/language.ts';
import { readGoAhead } from './message/go-ahead.ts';
import { findPhrases, openingWords } from './vocabulary.ts';

/** One question, in the language of the go-ahead that could not be bound, naming the facts verbatim. */
export function clarifyingQuestion(
  message: string,
  facts: { goal: string | null; openQuestion: string | null; option: string | null },
): string {
  const wording = wordingFor(message);
  const sentences = [
    facts.goal && wording.goal(facts.goal),
    facts.openQuestion && wording.openQuestion(facts.openQuestion),
    facts.option ? wording.askAbout(facts.option) : wording.askOpenly,
  ];
  return sentences.filter(Boolean).join(' ');
}

function wordingFor(message: string): ClarifyingWording {
  const words = openingWords(message);
  const text = words.map((word) => word.key).join(' ');
  const isInScript = (wording: ClarifyingWording) => wording.script.test(text);
  const code = readGoAhead(findPhrases(words))?.language;
  const { clarifying } =
    LANGUAGES.find((language) => language.code === code) ??
    LANGUAGES.find((language) => language.clarifying.some(isInScript)) ??
    english;
  return clarifying.find(isInScript) ?? clarifying[0];
}
