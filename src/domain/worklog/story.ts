import type { Maybe } from '../input.ts';
import { refsMatch } from './refs.ts';
import type { Entry, RecordedKind } from './worklog.ts';

type Told = Pick<Entry, 'hash' | 'kind' | 'refs'> & { readonly recorded?: Maybe<RecordedKind> };

const MOST_TURNS = 3;
/** Of a turn's remarks, those nearest to the change say why it was made. */
const MOST_REMARKS = 4;
/** These are kept wherever they stand in the turn. */
const DECISIVE: readonly Maybe<RecordedKind>[] = ['CHOICE', 'PLAN', 'REPLY'];

const isRequest = (entry: Told) => entry.kind === 'START';
const isRemark = (entry: Told) => entry.recorded === 'WORDS' || (!entry.recorded && !isRequest(entry));

const upTo = <Item extends Told>(entries: Item[], last: Told) =>
  entries.slice(0, entries.findIndex(({ hash }) => hash === last.hash) + 1);

/** A piece of work that began in mid-turn, or with a yes, left the talk that led to it in the earlier worklog. This began that talk. */
export const openerBefore = ({ recorded }: Pick<Told, 'recorded'>): RecordedKind | null =>
  recorded === 'REQUEST' ? null : recorded === 'CHOICE' ? 'REPLY' : 'REQUEST';

/** The turns up to the one that holds the entry. A turn starts at a request, or after a reply if it was a go-ahead. */
async function turnsUpTo<Item extends Told>(entries: AsyncIterable<Item>, last: Told): Promise<Item[][]> {
  const turns: Item[][] = [];
  let isPast = false;
  for await (const entry of entries) {
    const turn = turns.at(-1);
    // The files that a shell changed are recorded at the turn's end, perhaps after its reply.
    const isNewTurn =
      isRequest(entry) || (entry.recorded !== 'FILES' && turn?.some(({ recorded }) => recorded === 'REPLY'));
    if (turn && !isNewTurn) turn.push(entry);
    else if (isPast) break;
    else turns.push([entry]);
    isPast ||= entry.hash === last.hash;
  }
  return turns;
}

/**
 * The entries that say why a file was changed, oldest first. `change` records the commit or the edit. A commit is
 * often made turns after its edits, on a mere "commit it", so the story is that of the turns that made the edits.
 */
export async function storyOf<Item extends Told>(
  entries: AsyncIterable<Item>,
  change: Told,
  path: string,
): Promise<Item[]> {
  const turns = await turnsUpTo(entries, change);
  const all = turns.flat();
  const before = upTo(all, change);
  const isEdit = ({ refs }: Told) => refs.some((ref) => refsMatch(ref, { kind: 'FILE', value: path }));
  const earlierCommit = before.slice(0, -1).findLastIndex(({ recorded }) => recorded === 'COMMIT');
  const fresh = before.slice(earlierCommit + 1).filter(isEdit);
  const moments: readonly Told[] = fresh.length > 0 ? fresh : [before.findLast(isEdit) ?? change];

  const story = turns
    .flatMap((turn) => {
      const moment = moments.findLast(({ hash }) => turn.some((entry) => entry.hash === hash));
      return moment ? [{ turn, moment }] : [];
    })
    .slice(-MOST_TURNS)
    .flatMap(({ turn, moment }) => {
      const earlier = upTo(before, moment);
      // A go-ahead agrees to what the reply before it proposed.
      const proposal = turn.some(isRequest)
        ? undefined
        : earlier.findLast(({ recorded }) => recorded === 'REPLY');
      return [
        earlier.findLast(isRequest),
        proposal,
        ...upTo(turn, moment).filter(isRemark).slice(-MOST_REMARKS),
        ...turn.filter(({ recorded }) => DECISIVE.includes(recorded)),
      ];
    });
  // The first request says what the whole work is for.
  const wanted = new Set([all.find(isRequest), ...story]);
  return all.filter((entry) => wanted.has(entry));
}
