import type { Lexicon, Match } from './lexicon.ts';
import { breaksClause, type Word } from './words.ts';

/** People mix this language into every other. */
export const SHARED_LANGUAGE = 'en';

/** Some words and the vocabulary found in them. The grammar is written in these few look-ups. */
export class Phrases<Role extends string> {
  readonly words: readonly Word[];
  readonly #matches: Match<Role>[][];
  #readings: Map<string, Phrases<Role>> | undefined;

  private constructor(words: readonly Word[], matches: Match<Role>[][]) {
    this.words = words;
    this.#matches = matches;
  }

  static of<Role extends string>(words: readonly Word[], lexicon: Lexicon<Role>): Phrases<Role> {
    return new Phrases(
      words,
      words.map((_, index) => lexicon.matchesAt(words, index)),
    );
  }

  get length(): number {
    return this.words.length;
  }

  /** The same words read as one language, so that German "die" or Hindi "is" mean nothing in English. */
  readAs(language: string): Phrases<Role> {
    const belongs = (match: Match<Role>) => match.language === language || match.language === SHARED_LANGUAGE;
    this.#readings ??= new Map();
    const reading =
      this.#readings.get(language) ??
      new Phrases(
        this.words,
        this.#matches.map((matches) => matches.filter(belongs)),
      );
    this.#readings.set(language, reading);
    return reading;
  }

  /** The language that accounts for most of the words that English does not, if it has two of them. */
  get mainLanguage(): string {
    const counts = new Map<string, number>();
    for (const matches of this.#matches) {
      const languages = new Set(matches.map((match) => match.language));
      if (languages.has(SHARED_LANGUAGE)) continue;
      for (const language of languages) counts.set(language, (counts.get(language) ?? 0) + 1);
    }
    const [language = SHARED_LANGUAGE, count = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
    return count >= 2 ? language : SHARED_LANGUAGE;
  }

  /** Everything that starts at a word, longest first. */
  allAt(index: number): readonly Match<Role>[] {
    return this.#matches[index] ?? [];
  }

  /** The longest phrase with one of the roles that starts at a word. */
  at(index: number, roles: readonly Role[]): Match<Role> | undefined {
    return this.allAt(index).find((match) => roles.includes(match.role));
  }

  /** Every phrase with one of the roles that starts in the range. */
  all(roles: readonly Role[], from = 0, to = this.length): Match<Role>[] {
    const found: Match<Role>[] = [];
    for (let index = from; index < to; index++) {
      for (const match of this.allAt(index)) if (roles.includes(match.role)) found.push(match);
    }
    return found;
  }

  /** Whether the range holds the role, other than inside a longer phrase with one of the roles `unless`. */
  has(role: Role, from = 0, to = this.length, unless: readonly Role[] = []): boolean {
    for (let index = from; index < to; ) {
      const [found, cover] = [this.at(index, [role]), this.at(index, unless)];
      if (found && found.end >= (cover?.end ?? 0)) return true;
      index = cover?.end ?? index + 1;
    }
    return false;
  }

  /** The first position from `index` that no phrase with one of the roles covers. */
  skip(index: number, roles: readonly Role[]): number {
    let position = index;
    for (let match = this.at(position, roles); match; match = this.at(position, roles)) position = match.end;
    return position;
  }

  /** Where the clause that holds a word starts. */
  clauseStart(index: number): number {
    let position = index;
    while (!breaksClause(this.words[position - 1])) position--;
    return position;
  }

  /** Where the clause that holds a word ends. */
  clauseEnd(index: number): number {
    let position = index;
    while (!breaksClause(this.words[position])) position++;
    return position;
  }

  /** Whether the range is made up of punctuation and phrases with the roles, and nothing else. */
  isOnly(roles: readonly Role[], from: number, to: number): boolean {
    const reached = new Set([from]);
    for (let index = from; index < to; index++) {
      if (!reached.has(index)) continue;
      if (this.words[index]?.isPunctuation) reached.add(index + 1);
      for (const match of this.allAt(index)) if (roles.includes(match.role)) reached.add(match.end);
    }
    return from >= to || reached.has(to);
  }
}
