import { type Ledger, nextActionOf } from '../ledger/ledger.ts';
import { clip, indented, oneLine } from '../text.ts';
import { transcriptEntry, transcriptHead, transcriptTitle } from './transcript.ts';
import type { Entry, Worklog } from './worklog.ts';

/*
 * Stored text is shortened before it is quoted, never after: a cut through a code span would turn the
 * rest of it into live Markdown.
 */

/** Less of an entry than this tells a reader nothing. */
const FEWEST_CHARACTERS = 24;

export interface Rendering {
  readonly text: string;
  /** How many of its pieces are missing or cut short. */
  readonly cuts: number;
}

/** A part of a briefing, as it reads in a given number of characters. Null if it does not fit. */
export type Section = (room: number) => Rendering | null;

const withShortLabels = <Labelled extends Entry | Worklog>(item: Labelled, room: number): Labelled => {
  const most = Math.max(Math.floor(room / 5), 1);
  return {
    ...item,
    title: item.title && clip(item.title, most),
    agent: item.agent && clip(item.agent, most),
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

export const entrySection =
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
  ].flatMap((line) => (line ? [oneLine(line)] : []));
}

export function ledgerSection(ledger: Ledger): Section {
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
