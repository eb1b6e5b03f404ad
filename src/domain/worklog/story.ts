import type { Maybe } from '../input.ts';
import { refsMatch } from './refs.ts';
import type { Entry, RecordedKind } from './worklog.ts';

type Told = Pick<Entry, 'number' | 'kind' | 'refs'> & { readonly recorded?: Maybe<RecordedKind> };

const MOST_TURNS = 3;
/** Of a turn's remarks, those nearest to the change say why it was made. */
const MOST_REMARKS = 4;
/** These are kept wherever they stand in the turn. */
const DECISIVE: readonly Maybe<RecordedKind>[] = ['CHOICE', 'PLAN', 'REPLY'];

const isRequest = (entry: Told) => entry.kind === 'START';
const isRemark = (entry: Told) => entry.recorded === 'WORDS' || (!entry.recorded && !isRequest(entry));

/** The turns up to the one that holds the entry. A turn starts at a request, or after a reply if it was a go-ahead. */
async function turnsUpTo<Item extends Told>(entries: AsyncIterable<Item>, last: Told): Promise<Item[][]> {
  const turns: Item[][] = [];
  for await (const entry of entries) {
    const turn = turns.at(-1);
    // The files that a shell changed are recorded at the turn's end, perhaps after its reply.
    const isNewTurn =
      isRequest(entry) || (entry.recorded !== 'FILES' && turn?.some(({ recorded }) => recorded === 'REPLY'));
    if (turn && !isNewTurn) turn.push(entry);
    else if (entry.number > last.number) break;
    else turns.push([entry]);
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
  const before = all.filter(({ number }) => number <= change.number);
  const edits = before.filter(({ refs }) =>
    refs.some((ref) => refsMatch(ref, { kind: 'FILE', value: path })),
  );
  const earlierCommit = before.findLast(
    ({ number, recorded }) => recorded === 'COMMIT' && number < change.number,
  );
  const fresh = edits.filter(({ number }) => number > (earlierCommit?.number ?? 0));
  const moments: readonly Told[] = fresh.length > 0 ? fresh : [edits.at(-1) ?? change];

  const story = turns
    .flatMap((turn) => {
      const moment = moments.findLast(({ number }) => turn.some((entry) => entry.number === number));
      return moment ? [{ turn, moment }] : [];
    })
    .slice(-MOST_TURNS)
    .flatMap(({ turn, moment }) => {
      const earlier = before.filter(({ number }) => number <= moment.number);
      // A go-ahead agrees to what the reply before it proposed.
      const proposal = turn.some(isRequest)
        ? undefined
        : earlier.findLast(({ recorded }) => recorded === 'REPLY');
      return [
        earlier.findLast(isRequest),
        proposal,
        ...turn.filter((entry) => isRemark(entry) && entry.number <= moment.number).slice(-MOST_REMARKS),
        ...turn.filter(({ recorded }) => DECISIVE.includes(recorded)),
      ];
    });
  // The first request says what the whole work is for.
  const wanted = new Set([all.find(isRequest), ...story]);
  return all.filter((entry) => wanted.has(entry));
}
