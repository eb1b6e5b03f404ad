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

interface Tries<Role> {
  readonly root: Node<Role>;
  /** Entries that start with a pattern such as `*unga`. */
  readonly affixes: Node<Role>;
  readonly attached: string[];
}

/** Gives the other ways in which a phrase may be typed. */
type Respell = (keys: string[]) => string[][];

function buildTries<Role extends string>(sources: LexiconSource<Role>[], respell: Respell): Tries<Role> {
  const tries: Tries<Role> = { root: { senses: [] }, affixes: { senses: [] }, attached: [] };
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
      const sense = { role, language };
      for (const phrase of expandPhrases(list)) {
        const keys: string[] = [];
        for (const word of phrase.split(' ')) keys.push(...keysOf(word));
        const root = phrase.includes('*') ? tries.affixes : tries.root;
        for (const spelling of [keys, ...respell(keys)]) add(root, spelling, sense);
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
    return this.#tries.root.next?.has(key) ?? false;
  }

  /** The phrases that start at a word, longest first. */
  matchesAt(words: readonly Word[], start: number): Match<Role>[] {
    const first = words[start]?.key;
    if (first === undefined) return [];
    const key = this.knows(first) ? first : this.#detached(first);
    const matches: Match<Role>[] = [];
    for (let node of [...this.#affixNodes(key), this.#tries.root.next?.get(key)]) {
      for (let end = start + 1; node; end++) {
        for (const { role, language } of node.senses) matches.push({ role, language, start, end });
        node = node.next?.get(words[end]?.key ?? '');
      }
    }
    return matches.reverse().sort((a, b) => b.end - a.end);
  }

  #detached(key: string): string {
    const conjunction = this.#tries.attached.find((prefix) => key.startsWith(prefix));
    return conjunction ? key.slice(conjunction.length) : key;
  }

  #affixNodes(key: string): (Node<Role> | undefined)[] {
    const patterns = this.#tries.affixes.next;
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
