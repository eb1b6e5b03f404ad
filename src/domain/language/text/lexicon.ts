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

interface Node<Role> {
  senses: Sense<Role>[];
  next?: Map<string, Node<Role>>;
}

export interface LexiconSource<Role extends string> {
  language: string;
  lists: Partial<Record<Role, string>>;
  /** Conjunctions that are written as part of the following word. */
  attached?: string | undefined;
}

const LONGEST_AFFIX = 6;
const SHORTEST_STEM = 2;

/** The phrases of every language in one trie, so that a lookup costs the same however many there are. */
export class Lexicon<Role extends string> {
  readonly #root: Node<Role> = { senses: [] };
  /** Entries that start with a pattern such as `*unga`. */
  readonly #affixes: Node<Role> = { senses: [] };
  readonly #attached: string[] = [];

  /** `respell` gives the other ways in which a phrase may be typed. */
  constructor(sources: LexiconSource<Role>[], respell: (keys: string[]) => string[][] = () => []) {
    // Phrases far outnumber the words they are made of.
    const known = new Map<string, string[]>();
    const keysOf = (word: string) => {
      if (word.includes('*')) return [fold(word)];
      const keys = known.get(word) ?? splitWords(word, Infinity).map(({ key }) => key);
      known.set(word, keys);
      return keys;
    };
    for (const { language, lists, attached = '' } of sources) {
      this.#attached.push(...expandPhrases(attached).map(fold));
      for (const [role, list] of Object.entries(lists) as [Role, string][]) {
        const sense = { role, language };
        for (const phrase of expandPhrases(list)) {
          const keys = phrase.split(' ').flatMap(keysOf);
          const root = phrase.includes('*') ? this.#affixes : this.#root;
          for (const spelling of [keys, ...respell(keys)]) add(root, spelling, sense);
        }
      }
    }
  }

  /** Whether some phrase starts with this word. */
  knows(key: string): boolean {
    return this.#root.next?.has(key) ?? false;
  }

  /** The phrases that start at a word, longest first. */
  matchesAt(words: readonly Word[], start: number): Match<Role>[] {
    const first = words[start]?.key;
    if (first === undefined) return [];
    const key = this.knows(first) ? first : this.#detached(first);
    const matches: Match<Role>[] = [];
    for (let node of [...this.#affixNodes(key), this.#root.next?.get(key)]) {
      for (let end = start + 1; node; end++) {
        for (const { role, language } of node.senses) matches.push({ role, language, start, end });
        node = node.next?.get(words[end]?.key ?? '');
      }
    }
    return matches.reverse().sort((a, b) => b.end - a.end);
  }

  #detached(key: string): string {
    const conjunction = this.#attached.find((prefix) => key.startsWith(prefix));
    return conjunction ? key.slice(conjunction.length) : key;
  }

  #affixNodes(key: string): (Node<Role> | undefined)[] {
    const patterns = this.#affixes.next;
    const nodes: (Node<Role> | undefined)[] = [];
    if (!patterns) return nodes;
    for (let length = 1; length <= Math.min(LONGEST_AFFIX, key.length - SHORTEST_STEM); length++) {
      nodes.push(patterns.get(`${key.slice(0, length)}*`), patterns.get(`*${key.slice(-length)}`));
    }
    return nodes;
  }
}

function add<Role>(root: Node<Role>, keys: string[], sense: Sense<Role>): void {
  let node = root;
  for (const key of keys) {
    node.next ??= new Map();
    const child = node.next.get(key) ?? { senses: [] };
    node.next.set(key, child);
    node = child;
  }
  if (!node.senses.includes(sense)) node.senses.push(sense);
}
