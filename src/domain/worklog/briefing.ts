import { badInput, limitExceeded } from '../errors.ts';
import type { Maybe } from '../input.ts';
import { type Ledger, nextActionOf } from '../ledger/ledger.ts';
import { LIMITS } from '../limits.ts';
import { clip, counted, indented, oneLine } from '../text.ts';
import { transcriptEntry, transcriptHead } from './transcript.ts';
import type { Entry, ListedEntry, Worklog } from './worklog.ts';

/** The least that an entry takes up: its heading and a few words. */
const SMALLEST_ENTRY = 50;
/** Kept free for the closing line on what was left out. */
const FOOTER_ROOM = 130;
const LEDGER_SHARE = 0.4;

export function briefingSize(maxChars: Maybe<number>): number {
  const size = maxChars ?? LIMITS.defaultBriefingCharacters;
  if (!Number.isInteger(size) || size < 1)
    throw badInput(`maxChars is ${size}. Send a positive whole number.`);
  if (size > LIMITS.briefingCharacters) {
    throw limitExceeded(
      'briefingCharacters',
      `maxChars is ${size}; the limit is ${LIMITS.briefingCharacters}. Read the transcript for more.`,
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
  readonly ledger: Ledger | null;
  readonly summary: Entry | null;
  /** Entries after the summary, in the order of `worthLoading`. */
  readonly candidates: readonly Entry[];
}

export function briefing({ worklog, ledger, summary, candidates }: BriefingFacts, maxChars: number): string {
  const total = Math.max(maxChars - FOOTER_ROOM, Math.floor(maxChars / 2));
  const head = clip(transcriptHead(worklog, 'MARKDOWN'), Math.max(Math.floor(total / 4), 160));
  const ledgerRoom = worklog.entryCount === 0 ? total - head.length : Math.floor(total * LEDGER_SHARE);
  const plan = ledger ? ledgerSection(ledger, ledgerRoom) : { text: '', linesLeftOut: 0 };

  let room = total - head.length - plan.text.length;
  let shortened = 0;
  const shown: { number: number; text: string }[] = [];
  const show = (entry: Entry, most: number): boolean => {
    const allowed = Math.min(most, room);
    const whole = transcriptEntry({ ...entry, content: clip(entry.content, allowed) }, 'MARKDOWN');
    const headingLength = whole.indexOf('\n\n');
    if (whole.length > allowed && allowed < headingLength + SMALLEST_ENTRY) return false;
    const text = whole.length > allowed ? `${clipBlock(whole, allowed - 1)}\n` : whole;
    if (text !== whole) shortened += 1;
    shown.push({ number: entry.number, text });
    room -= text.length;
    return true;
  };

  if (summary) show(summary, candidates.length > 0 ? Math.ceil(room * 0.6) : room);
  candidates.every((entry, index) =>
    show(entry, Math.max(entryRoom(maxChars), Math.floor(room / (candidates.length - index)))),
  );

  const leftOut = [
    worklog.entryCount > shown.length && counted(worklog.entryCount - shown.length, 'entry', 'entries'),
    shortened > 0 && `the end of ${counted(shortened, 'entry', 'entries')}`,
    plan.linesLeftOut > 0 && counted(plan.linesLeftOut, 'ledger line'),
  ].filter(Boolean);
  const footer =
    leftOut.length > 0 ? `\nLeft out: ${leftOut.join(', ')}. The transcript has every entry.\n` : '';
  const entries = shown.sort((a, b) => a.number - b.number).map(({ text }) => text);
  return clip(clip(head + plan.text + entries.join(''), total) + footer, maxChars);
}

/** Clips an indented block without leaving the ellipsis on a line of its own. */
const clipBlock = (block: string, units: number) => clip(block, units).replace(/\n {0,4}…$/, '…');

function ledgerSection(ledger: Ledger, room: number): { text: string; linesLeftOut: number } {
  const nextAction = nextActionOf(ledger);
  const lines = [
    ledger.goal && `Goal: ${ledger.goal}`,
    nextAction && `Next action: ${nextAction}`,
    ...ledger.steps.map(
      (step, index) =>
        step.status !== 'DONE' && `Step ${index + 1} (${step.status.toLowerCase()}): ${step.text}`,
    ),
    ...ledger.openQuestions.map((question) => `Open question: ${question}`),
    ...ledger.findings.map((finding) => `Finding: ${finding}`),
  ].filter((line) => typeof line === 'string');

  const threadLine = `Thread: ${ledger.threadId}`;
  let text = `\n## Ledger (${ledger.status.toLowerCase()})\n\n`;
  let kept = 0;
  for (const line of [...lines.slice(0, 2), threadLine, ...lines.slice(2)]) {
    const next = `${indented(clip(oneLine(line), Math.max(Math.floor(room / 3), 80)))}\n`;
    if (text.length + next.length > room) break;
    text += next;
    kept += 1;
  }
  return { text: kept > 0 ? text : '', linesLeftOut: lines.length + 1 - kept };
}
