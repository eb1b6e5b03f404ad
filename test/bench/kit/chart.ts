import type { Finding } from './measure.ts';

const ROW = 26;
const LABELS = 560;
const UNIT = 110;
const LONGEST = 3;

export const hasBar = ({ atLeast, atMost }: Finding) => (atLeast ?? atMost) !== undefined;

/** How far a finding clears its bar: 1 is just enough. */
export const marginOf = ({ ratio, atLeast, atMost }: Finding) =>
  atLeast ? ratio / atLeast : atMost! / ratio;

export function chartOf(findings: Finding[]): string {
  const height = ROW * (findings.length + 2);
  const rows = findings.map((finding, index) => {
    const y = ROW * (index + 1.5);
    const margin = marginOf(finding);
    const width = Math.round(UNIT * Math.min(margin, LONGEST));
    return [
      `<text x="${LABELS - 8}" y="${y + 13}" text-anchor="end">${finding.work} ÷ ${finding.against}</text>`.replaceAll(
        '`',
        '',
      ),
      `<rect x="${LABELS}" y="${y}" width="${width}" height="17" rx="2" fill="${margin >= 1 ? '#2f7d5b' : '#b4432f'}"/>`,
      `<text x="${LABELS + Math.max(width, UNIT) + 6}" y="${y + 13}">${finding.ratio.toFixed(2)}×</text>`,
    ].join('');
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${LABELS + UNIT * LONGEST + 70} ${height}" font-family="sans-serif" font-size="12" fill="#222">`,
    '<title>Each ratio against its bar. A longer bar clears it by more.</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...rows,
    `<path d="M${LABELS + UNIT} ${ROW}V${height - 8}" stroke="#222" stroke-dasharray="4 3"/>`,
    `<text x="${LABELS + UNIT}" y="${ROW - 6}" text-anchor="middle">the bar</text>`,
    '</svg>\n',
  ].join('\n');
}
