import type { Finding } from './measure.ts';

const ROW = 24;
const WIDTH = 1050;
const LABELS_END = 620;
/** Bars start from 1× and grow by this much for each doubling, up to these ratios. */
const DOUBLING = 60;
const [LEAST, MOST] = [0.25, 16];

const xOf = (ratio: number) =>
  Math.round(LABELS_END + 12 + DOUBLING * Math.log2(Math.min(Math.max(ratio, LEAST), MOST) / LEAST));

export function chartOf(findings: Finding[]): string {
  const height = ROW * (findings.length + 2);
  const even = xOf(1);
  const rows = findings.map(({ work, against, ratio }, index) => {
    const y = ROW * (index + 1.5);
    const [left, right] = [Math.min(even, xOf(ratio)), Math.max(even, xOf(ratio))];
    const label = `${work} ÷ ${against}`.replaceAll('`', '');
    return [
      `<text x="${LABELS_END}" y="${y + 13}" text-anchor="end">${label}</text>`,
      `<rect x="${left}" y="${y}" width="${right - left}" height="17" rx="2" fill="#3d6a99"/>`,
      `<text x="${right + 6}" y="${y + 13}">${ratio.toFixed(2)}×</text>`,
    ].join('');
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12" fill="#222">`,
    '<title>Each ratio of the benchmark, on a logarithmic scale.</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...rows,
    `<path d="M${even} ${ROW}V${height - 8}" stroke="#222"/>`,
    `<text x="${even}" y="${ROW - 6}" text-anchor="middle">1×</text>`,
    '</svg>\n',
  ].join('\n');
}
