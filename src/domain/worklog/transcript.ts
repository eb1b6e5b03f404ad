import { counted, indented, isoTime, oneLine, printable, quoted } from '../text.ts';
import type { Entry, Worklog } from './worklog.ts';

export const TRANSCRIPT_FORMATS = ['MARKDOWN', 'TEXT'] as const;
export type TranscriptFormat = (typeof TRANSCRIPT_FORMATS)[number];

/** A code span whose fence is longer than any run of backticks inside it. */
function codeSpan(text: string): string {
  const inner = oneLine(text);
  const longestRun = Math.max(0, ...(inner.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return longestRun === 0 ? `${fence}${inner}${fence}` : `${fence} ${inner} ${fence}`;
}

const STYLES = {
  MARKDOWN: { top: '# ', entry: '## ', inline: codeSpan },
  TEXT: { top: '', entry: '', inline: quoted },
} satisfies Record<TranscriptFormat, unknown>;

export function transcriptTitle(worklog: Worklog, format: TranscriptFormat): string {
  const { top, inline } = STYLES[format];
  return `${top}Worklog ${inline(worklog.taskId)}\n\n`;
}

export function transcriptHead(worklog: Worklog, format: TranscriptFormat): string {
  const { inline } = STYLES[format];
  const facts = [
    `Status: ${worklog.status.toLowerCase()}`,
    counted(worklog.entryCount, 'entry', 'entries'),
    worklog.title && `title ${inline(worklog.title)}`,
    worklog.agent && `started by ${inline(worklog.agent)}`,
    worklog.latestAgent &&
      worklog.latestAgent !== worklog.agent &&
      `latest agent ${inline(worklog.latestAgent)}`,
    `last activity ${isoTime(worklog.updatedAt)}`,
  ];
  return `${transcriptTitle(worklog, format)}${facts.filter(Boolean).join(' · ')}\n`;
}

export function transcriptEntry(entry: Entry, format: TranscriptFormat): string {
  const { entry: marker, inline } = STYLES[format];
  const heading = [
    `${entry.number}. ${entry.kind.toLowerCase()}`,
    isoTime(entry.createdAt),
    entry.agent && inline(entry.agent),
    entry.title && inline(entry.title),
  ];
  return `\n${marker}${heading.filter(Boolean).join(' · ')}\n\n${indented(printable(entry))}\n`;
}
