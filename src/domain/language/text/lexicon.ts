import { expandPhrases } from './notation.ts';
import { fold, splitWords, type Word } from './words.ts';

export interface Sense<Role> {
  role: Role;
  language: string;
}

/** A phrase found at words `start` up to, but not including, `end`. */
export interface Match<Role> extends Sense<Role> {
  start: number;
  end: number;
}

/** Every phrase and every start of one, by its words. One map takes a fraction of the memory of linked nodes. */
type Trie<Role> = Map<string, readonly Sense<Role>[]>;

const BETWEEN_WORDS = '\n';
const NO_SENSES = [] as const;

export interface LexiconSource<Role extends string> {
  language: string;
  lists: Partial<Record<Role, string>>;
  /** Conjunctions that are written as part of the following word. */
  attached?: string | undefined;
}

const LONGEST_AFFIX = 6;
const SHORTEST_STEM = 2;

interface Tries<Role> {
  readonly root: Trie<Role>;
  /** Entries that start with a pattern such as `*unga`. */
  readonly affixes: Trie<Role>;
  readonly attached: string[];
}

/** Gives the other ways in which a phrase may be typed. */
type Respell = (keys: string[]) => string[][];

function buildTries<Role extends string>(sources: LexiconSource<Role>[], respell: Respell): Tries<Role> {
  const tries: Tries<Role> = { root: new Map(), affixes: new Map(), attached: [] };
  // Phrases far outnumber the words they are made of.
  const known = new Map<string, string[]>();
  const keysOf = (word: string) => {
    if (word.includes('*')) return [fold(word)];
    const keys = known.get(word) ?? splitWords(word, Infinity).map(({ key }) => key);
    known.set(word, keys);
    return keys;
  };
  for (const { language, lists, attached = '' } of sources) {
    tries.attached.push(...expandPhrases(attached).map(fold));
    for (const [role, list] of Object.entries(lists) as [Role, string][]) {
      const alone = [{ role, language }] as const;
      for (const phrase of expandPhrases(list)) {
        const keys: string[] = [];
        for (const word of phrase.split(' ')) keys.push(...keysOf(word));
        const root = phrase.includes('*') ? tries.affixes : tries.root;
        for (const spelling of [keys, ...respell(keys)]) add(root, spelling, alone);
      }
    }
  }
  return tries;
}

/** The phrases of every language in one trie, so that a lookup costs the same however many there are. */
export class Lexicon<Role extends string> {
  readonly #build: () => Tries<Role>;
  #built: Tries<Role> | undefined;

  constructor(sources: LexiconSource<Role>[], respell: Respell = () => []) {
    this.#build = () => buildTries(sources, respell);
  }

  /** Built on first use: most commands load this module and read no message. */
  get #tries(): Tries<Role> {
    this.#built ??= this.#build();
    return this.#built;
  }

  /** Whether some phrase starts with this word. */
  knows(key: string): boolean {
    return this.#tries.root.has(key);
  }

  /** The phrases that start at a word, longest first. */
  matchesAt(words: readonly Word[], start: number): Match<Role>[] {
    const first = words[start]?.key;
    if (first === undefined) return [];
    const key = this.knows(first) ? first : this.#detached(first);
    const matches: Match<Role>[] = [];
    function follow(trie: Trie<Role>, path: string, end: number): void {
      const senses = trie.get(path);
      if (!senses) return;
      for (const { role, language } of senses) matches.push({ role, language, start, end });
      const next = words[end];
      if (next) follow(trie, path + BETWEEN_WORDS + next.key, end + 1);
    }
    for (const pattern of this.#patternsFor(key)) follow(this.#tries.affixes, pattern, start + 1);
    follow(this.#tries.root, key, start + 1);
    return matches.reverse().sort((a, b) => b.end - a.end);
  }

  #detached(key: string): string {
    const conjunction = this.#tries.attached.find((prefix) => key.startsWith(prefix));
    return conjunction ? key.slice(conjunction.length) : key;
  }

  #patternsFor(key: string): string[] {
    const patterns: string[] = [];
    if (this.#tries.affixes.size === 0) return patterns;
    for (let length = 1; length <= Math.min(LONGEST_AFFIX, key.length - SHORTEST_STEM); length++) {
      patterns.push(`${key.slice(0, length)}*`, `*${key.slice(-length)}`);
    }
    return patterns;
  }
}

/** `alone` holds the sense, and is shared by all phrases that have no other. */
function add<Role>(trie: Trie<Role>, keys: string[], alone: readonly [Sense<Role>]): void {
  for (let length = 1; length < keys.length; length++) {
    const start = keys.slice(0, length).join(BETWEEN_WORDS);
    if (!trie.has(start)) trie.set(start, NO_SENSES);
  }
  const path = keys.join(BETWEEN_WORDS);
  const senses = trie.get(path) ?? NO_SENSES;
  if (path && !senses.includes(alone[0])) trie.set(path, senses.length === 0 ? alone : [...senses, ...alone]);
}
