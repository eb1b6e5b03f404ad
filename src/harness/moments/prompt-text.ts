// A card as a harness's own prompt shows it. Claude Code shows ten lines, so each part takes one, the gravest first.
import type { Approval } from '../../client/types.ts';
import { updateLine } from '../../domain/gate/report.ts';
import { oneLine, shorten } from '../../domain/text.ts';
import { revealInvisible } from '../../domain/visible-text.ts';

const LINE_CHARACTERS = 300;
const CUT = /^… and (\d+) more/;

/** As many items as fit, and how many do not. */
function inOneLine(items: readonly string[]): string {
  const shown: string[] = [];
  let [length, more] = [0, 0];
  for (const item of items) {
    const cut = CUT.exec(item);
    length += item.length + 2;
    if (cut) more += Number(cut[1]);
    else if (length > LINE_CHARACTERS && shown.length > 0) more++;
    else shown.push(shorten(item, LINE_CHARACTERS));
  }
  return [...shown, ...(more > 0 ? [`… and ${more} more`] : [])].join('; ');
}

/** A report's text has headings with their items indented below, or only items. */
function listed(label: string, text: string | null | undefined): string[] {
  if (!text) return [];
  const parts = /^ /m.test(text) ? text.split(/\n(?! )/) : [`\n${text}`];
  const sentences = parts.map((part) => {
    const [heading = '', ...items] = part.split('\n').map(oneLine);
    return `${heading.replace(/(?<![:.])$/, heading && items.length > 0 ? ':' : '')} ${inOneLine(items)}`.trim();
  });
  return [`${label}: ${sentences.join(' ')}`];
}

export function promptText({ reason, warnings, report, tests }: Approval): string {
  const lines = [
    `Worklog Ledger: ${reason}`,
    ...listed('LOSES', report?.loses),
    ...warnings.map((warning) => `WARNING: ${warning}`),
    ...listed('Moves', report?.updates.map(updateLine).join('\n')),
    ...listed('Changes', report?.diffstat),
    ...listed('Commits', report?.commits),
    report?.snapshot,
    tests,
  ];
  return revealInvisible(lines.filter(Boolean).join('\n'))
    .map((run) => run.text)
    .join('');
}
