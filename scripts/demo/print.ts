import { styleText } from 'node:util';

const MARGIN = 12;

type Style = Parameters<typeof styleText>[0];

const styled = (style: Style, text: string) =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;

const underMargin = (text: string) => text.replaceAll('\n', `\n${' '.repeat(MARGIN)}`);

export const heading = (text: string) => console.log(`\n${styled('bold', text)}`);

export const speech = (speaker: string, text: string) =>
  console.log(styled('cyan', `  ${speaker}`.padEnd(MARGIN)) + underMargin(text));

export const answer = (word: string, detail: string) =>
  console.log(`${' '.repeat(MARGIN)}→ ${styled(['bold', 'green'], word)}  ${detail}`);

export const aside = (label: string, text: string) =>
  console.log(styled('dim', `  ${label}`.padEnd(MARGIN) + underMargin(text)));

export const note = (title: string, block: string) => speech('', `${title}\n${block.replace(/^/gm, '│ ')}`);

export function expectThat(what: string, actual: unknown, expected: unknown): void {
  if (actual === expected) return;
  throw new Error(`Expected ${what} to be ${JSON.stringify(expected)}, but it is ${JSON.stringify(actual)}.`);
}
