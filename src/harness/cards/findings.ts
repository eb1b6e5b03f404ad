// What a rehearsal finds, and how a card words it.
import { createHash } from 'node:crypto';
import { LONGEST_LISTING, looksLikeSecret, type RefUpdate } from '../../domain/gate/report.ts';
import { counted, oneLine, shorten } from '../../domain/text.ts';
import type { Stash } from './run-git.ts';

const LONGEST_ITEM = 200;
const MOST_ITEMS = 60;
/** Room for the marks of cuts, and for masks that are longer than what they hide. */
const SPARE_CHARACTERS = 400;

export type Field = 'diffstat' | 'commits' | 'loses';

export interface Listing {
  /** It holds the total. */
  readonly heading?: string | undefined;
  readonly items?: readonly string[];
  /** Of items, where there are more than were read. */
  readonly total?: number;
}

/** What a snapshot must keep in one worktree. */
export class Stakes {
  /** Files and folders, from the root. */
  readonly paths = new Set<string>();
  /** Local refs, and HEAD if it is detached. */
  readonly refs = new Set<string>();
  /** Commits that will stay, so that their history need not be kept. */
  readonly surviving = new Set<string>();
  readonly stashes: Stash[] = [];
  readonly pushes: RefUpdate[] = [];
  removesWorktree = false;
  /** A merge or the like is about to be resumed, so that none is in progress is worth keeping too. */
  resumesOperation = false;
}

export const cited = (command: string) => `\`${shorten(oneLine(command), 60)}\``;

/** A name with a line break must not pass for two items. */
const item = (text: string) => {
  const line = text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
  // A path's end says more than its middle.
  return line.length > LONGEST_ITEM
    ? `${shorten(line, LONGEST_ITEM / 2)}${line.slice(-LONGEST_ITEM / 2)}`
    : line;
};

/** Files that look like secrets come first, so that no cut hides one. */
export const secretsFirst = <File extends { path: string }>(files: readonly File[]) =>
  files.toSorted((a, b) => Number(looksLikeSecret(b.path)) - Number(looksLikeSecret(a.path)));

function render(listings: readonly Listing[]): string | undefined {
  const headings = listings.reduce((sum, { heading }) => sum + (heading?.length ?? 0), 0);
  const lists = listings.filter(({ items }) => items?.length).length;
  const roomForEach = (LONGEST_LISTING - SPARE_CHARACTERS - headings) / lists;
  const lines = listings.flatMap(({ heading, items = [], total = items.length }) => {
    const indent = heading ? '  ' : '';
    let room = roomForEach;
    const shown = items
      .slice(0, MOST_ITEMS)
      .map((text) => indent + item(text))
      .filter((line) => {
        room -= line.length + 1;
        return room >= 0;
      });
    const cut = total > shown.length ? [`${indent}… and ${total - shown.length} more, ${total} in all`] : [];
    return [...(heading ? [item(heading)] : []), ...shown, ...cut];
  });
  return lines.join('\n') || undefined;
}

export class Findings {
  readonly updates: RefUpdate[] = [];
  /** The paths that commits add or change. */
  readonly files = new Set<string>();
  /** Those of them that are new and hold a token or a private key. */
  readonly filesWithSecrets = new Set<string>();
  /** By worktree root. */
  readonly stakes = new Map<string, Stakes>();
  /** The roots of the worktrees whose submodules lose their changes too. */
  readonly reachSubmodules = new Set<string>();
  /** Each completes "Cannot tell …", and holds for every later step. */
  readonly doubts = new Set<string>();
  /** Names the repository of the present step, in a line that has several. */
  place = '';
  discardsLocally = false;
  readonly #listings: (Listing & { field: Field; place: string; doubts: string[] })[] = [];
  readonly #digest = createHash('sha256');

  list(field: Field, listing: Listing): void {
    this.#listings.push({ ...listing, field, place: this.place, doubts: [...this.doubts] });
  }

  /** For what an approval must cover beyond the card's text: contents, and items that are cut. */
  cover(...facts: readonly unknown[]): void {
    this.#digest.update(JSON.stringify(facts));
  }

  stakesIn(root: string): Stakes {
    const stakes = this.stakes.get(root) ?? new Stakes();
    this.stakes.set(root, stakes);
    return stakes;
  }

  get count(): number {
    return this.#listings.length;
  }

  get digest(): string {
    return this.#digest.copy().update(JSON.stringify(this.updates)).digest('hex');
  }

  /** `unfollowed` is why the rest of the line, which bears on this field, could not be worked out. */
  text(field: Field, { hasSeveralPlaces = false, unfollowed = '' }): string | undefined {
    const own = this.#listings.filter((listing) => listing.field === field);
    const [doubt, ...others] = own.at(-1)?.doubts ?? [];
    const more = others.length > 0 ? `, and ${counted(others.length, 'thing')} more` : '';
    return render([
      { heading: unfollowed && `Cannot tell${own.length > 0 ? ' all' : ''}: ${unfollowed}.` },
      { heading: doubt && `Cannot tell ${doubt}${more}. As things are now:` },
      ...own.flatMap((listing, index) =>
        hasSeveralPlaces && listing.place !== own[index - 1]?.place
          ? [{ heading: `In ${listing.place}:` }, listing]
          : [listing],
      ),
    ]);
  }
}
