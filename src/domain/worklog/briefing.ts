import { badField, fieldOverLimit } from '../errors.ts';
import type { Maybe } from '../input.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { LIMITS } from '../limits.ts';
import { clip, counted } from '../text.ts';
import { entrySection, headOf, ledgerSection, type Rendering, type Section } from './briefing-sections.ts';
import type { Entry, ListedEntry, Worklog } from './worklog.ts';

/** The least that an entry takes up: its heading and one character. */
const SMALLEST_ENTRY = 45;
/** Kept free for the closing line on what was left out. */
const FOOTER_ROOM = 130;
const SHORT_FOOTER_ROOM = 65;
/** What each may take of the room that is left at its turn, before the entries have had theirs. */
const LEDGER_SHARE = 0.5;
const SUMMARY_SHARE = 0.7;

export function briefingSize(maxChars: Maybe<number>): number {
  const size = maxChars ?? LIMITS.defaultBriefingCharacters;
  if (!Number.isInteger(size) || size < 1)
    throw badField('maxChars', `is ${size}. Send a positive whole number.`);
  if (size > LIMITS.briefingCharacters) {
    throw fieldOverLimit(
      'maxChars',
      'briefingCharacters',
      `is ${size}; the limit is ${LIMITS.briefingCharacters}. Read the transcript for more.`,
    );
  }
  return size;
}

/** No more entries than this can be shown, however long the log is. */
export const mostEntriesIn = (maxChars: number) => Math.ceil(maxChars / SMALLEST_ENTRY);

/** One long entry must not crowd out all the others. */
const entryRoom = (maxChars: number) => Math.max(Math.floor(maxChars / 4), 200);

/** Errors, then the rest, each newest first, cut where even the densest text would have filled the room. */
export function worthLoading(errors: ListedEntry[], latest: ListedEntry[], maxChars: number): ListedEntry[] {
  let room = maxChars;
  return [...errors, ...latest.filter((entry) => entry.kind !== 'ERROR')].filter((entry) => {
    const isReached = room > 0;
    room -= Math.min(SMALLEST_ENTRY + entry.bytes / 3, entryRoom(maxChars));
    return isReached;
  });
}

export interface BriefingFacts {
  readonly worklog: Worklog;
  readonly ledger: Ledger | 'UNREADABLE' | null;
  readonly summary: Entry | null;
  /** Entries after the summary, in the order of `worthLoading`. */
  readonly candidates: readonly Entry[];
}

interface Claim {
  readonly section: Section;
  readonly share: (room: number) => number;
}

/**
 * Each claim gets its share in turn, up to the first that does not fit at all.
 * Room that is still free then goes to those that were cut, in the same order.
 */
function divide(room: number, claims: readonly Claim[]): Rendering[] {
  let left = room;
  const granted: { section: Section; first: Rendering }[] = [];
  for (const { section, share } of claims) {
    const first = section(Math.min(left, Math.floor(share(left)))) ?? section(left);
    if (!first) break;
    granted.push({ section, first });
    left -= first.text.length;
  }
  return granted.map(({ section, first }) => {
    const grown = (first.cuts > 0 && section(left + first.text.length)) || first;
    left -= grown.text.length - first.text.length;
    return grown;
  });
}

/** Entries are chosen by priority (the summary, errors, then the newest) and shown in the order they were written. */
export function briefing({ worklog, ledger, summary, candidates }: BriefingFacts, maxChars: number): string {
  const room = maxChars - Math.min(FOOTER_ROOM, Math.max(Math.floor(maxChars / 4), SHORT_FOOTER_ROOM));
  const head = headOf(worklog, Math.floor(room / 2));
  const entries = summary ? [summary, ...candidates] : candidates;
  const [plan, ...renderings] = divide(room - head.length, [
    {
      section:
        ledger === null || ledger === 'UNREADABLE' ? () => ({ text: '', cuts: 0 }) : ledgerSection(ledger),
      share: (left) => left * LEDGER_SHARE,
    },
    ...entries.map((entry) => ({
      section: entrySection(entry),
      share: (left: number) => (entry === summary ? left * SUMMARY_SHARE : entryRoom(maxChars)),
    })),
  ]);
  const shown = renderings
    .map((rendering, index) => ({ ...rendering, number: entries[index]?.number ?? 0 }))
    .sort((a, b) => a.number - b.number);

  const missing = worklog.entryCount - shown.length;
  const shortened = shown.filter(({ cuts }) => cuts > 0).length;
  const leftOut = [
    missing > 0 && counted(missing, 'entry', 'entries'),
    shortened > 0 && `part of ${counted(shortened, 'entry', 'entries')}`,
    plan?.cuts && counted(plan.cuts, 'ledger line'),
    ledger === 'UNREADABLE' && 'the ledger, which cannot be read',
  ].filter(Boolean);
  const body = head + (plan?.text ?? '') + shown.map(({ text }) => text).join('');
  if (leftOut.length === 0) return clip(body, maxChars);

  const brief = `${body}\nLeft out: ${leftOut.join(', ')}.`;
  const full = `${brief} The transcript has every entry.\n`;
  return full.length <= maxChars ? full : clip(brief, maxChars);
}
