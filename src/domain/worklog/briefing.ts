import { badField, fieldOverLimit } from '../errors.ts';
import type { Maybe } from '../input.ts';
import { type Ledger, nextActionOf } from '../ledger/ledger.ts';
import { LIMITS } from '../limits.ts';
import { clip, counted, indented, oneLine, withoutTerminalCodes } from '../text.ts';
import { transcriptEntry, transcriptHead, transcriptTitle } from './transcript.ts';
import type { Entry, ListedEntry, Worklog } from './worklog.ts';

/** The least that an entry takes up: its heading and one character. */
const SMALLEST_ENTRY = 45;
/** Kept free for the closing line on what was left out. */
const FOOTER_ROOM = 130;
const SHORT_FOOTER_ROOM = 65;
/** The part of the remaining room that each may take before the entries get any. */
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

/** Errors, then the rest, each newest first. Stops once they would fill the room even at 3 bytes a character. */
export function worthLoading(errors: ListedEntry[], latest: ListedEntry[], maxChars: number): ListedEntry[] {
  let room = maxChars;
  return [...errors, ...latest.filter((entry) => entry.kind !== 'ERROR')].filter((entry) => {
    if (room <= 0) return false;
    room -= Math.min(SMALLEST_ENTRY + entry.bytes / 3, entryRoom(maxChars));
    return true;
  });
}

export interface BriefingFacts {
  readonly worklog: Worklog;
  readonly ledger: Ledger | 'UNREADABLE' | null;
  readonly summary: Entry | null;
  /** The entries that are `worthLoading`. */
  readonly candidates: readonly Entry[];
}

/*
 * Stored text is shortened before it is quoted, never after: a cut through a code span would turn the
 * rest of it into live Markdown.
 */

/** An entry that would be cut shorter than this is left out. */
const FEWEST_CHARACTERS = 24;

interface Rendering {
  readonly text: string;
  /** How many of its pieces are missing or cut short. */
  readonly cuts: number;
}

/** A part of a briefing, as it reads in a given number of characters. Null if it does not fit. */
type Section = (room: number) => Rendering | null;

const withShortLabels = <Labelled extends Entry | Worklog>(item: Labelled, room: number): Labelled => {
  const most = Math.max(Math.floor(room / 5), 1);
  return {
    ...item,
    title: item.title && clip(item.title, most),
    agent: item.agent && clip(item.agent, most),
    ...('latestAgent' in item && { latestAgent: item.latestAgent && clip(item.latestAgent, most) }),
  };
};

export function headOf(worklog: Worklog, room: number): string {
  const status = `Status: ${worklog.status.toLowerCase()}\n`;
  const forms = [
    transcriptHead(worklog, 'MARKDOWN'),
    transcriptHead(withShortLabels(worklog, room), 'MARKDOWN'),
    transcriptTitle(worklog, 'MARKDOWN') + status,
  ];
  return forms.find((form) => form.length <= room) ?? status;
}

const withoutColours = (entry: Entry): Entry => ({
  ...entry,
  title: entry.title && withoutTerminalCodes(entry.title),
  content: withoutTerminalCodes(entry.content),
});

const entrySection =
  (entry: Entry): Section =>
  (room) => {
    const whole = entry.content.length <= room && transcriptEntry(entry, 'MARKDOWN');
    if (whole && whole.length <= room) return { text: whole, cuts: 0 };

    const labelled = withShortLabels(entry, room);
    const headingLength = transcriptEntry({ ...labelled, content: '' }, 'MARKDOWN').length;
    if (room < headingLength + FEWEST_CHARACTERS) return null;
    const block = transcriptEntry({ ...labelled, content: clip(entry.content, room) }, 'MARKDOWN');
    // The ellipsis must not be left outside the indentation.
    const text = block.length <= room ? block : `${clip(block, room - 1).replace(/\n {0,3}…$/, '…')}\n`;
    return { text, cuts: 1 };
  };

/** Most needed first, since the end is what gets left out. */
function ledgerLines(ledger: Ledger): string[] {
  const nextAction = nextActionOf(ledger);
  const done = ledger.steps.filter((step) => step.status === 'DONE').length;
  return [
    ledger.goal && `Goal: ${ledger.goal}`,
    nextAction && `Next action: ${nextAction}`,
    `Thread: ${ledger.threadId}`,
    ...ledger.steps.map(
      ({ status, text, result }, index) =>
        status !== 'DONE' &&
        `Step ${index + 1} (${status.toLowerCase()}): ${text}${result ? ` — result: ${result}` : ''}`,
    ),
    done > 0 && `Steps done: ${done} of ${ledger.steps.length}`,
    ...ledger.openQuestions.map((question) => `Open question: ${question}`),
    ...ledger.findings.map((finding) => `Finding: ${finding}`),
  ].flatMap((line) => (line ? [oneLine(withoutTerminalCodes(line))] : []));
}

function ledgerSection(ledger: Ledger): Section {
  const heading = `\n## Ledger (${ledger.status.toLowerCase()})\n\n`;
  const lines = ledgerLines(ledger);
  const whole = heading + lines.map((line) => `${indented(line)}\n`).join('');
  return (room) => {
    if (whole.length <= room) return { text: whole, cuts: 0 };
    let text = heading;
    let cuts = lines.length;
    for (const line of lines) {
      const shown = clip(line, Math.max(Math.floor(room / 3), 60));
      const next = `${indented(shown)}\n`;
      if (text.length + next.length > room) break;
      text += next;
      if (shown === line) cuts -= 1;
    }
    return { text: text === heading ? '' : text, cuts };
  };
}

interface Bid {
  readonly section: Section;
  readonly share: (room: number) => number;
}

/**
 * Each section gets its share in order, up to the first that does not fit at all.
 * Room that is still free then goes to those that were cut, in the same order.
 */
function divide(room: number, bids: readonly Bid[]): Rendering[] {
  let left = room;
  const granted: { section: Section; first: Rendering }[] = [];
  for (const { section, share } of bids) {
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

/** Entries are chosen by priority and shown in the order they were written. */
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
      section: entrySection(withoutColours(entry)),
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
