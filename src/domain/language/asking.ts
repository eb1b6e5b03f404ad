// A reply's question comes with the report before it. These find the part that a list has room for.

/** A question mark that ends a sentence, unlike one in an address or in code. */
const ASKS = /\?[*_)"”]*(?:\s|$)|[？؟]/;

/** From the first part that asks. A failure asks nothing, and stands in the last. */
const fromAsking = (parts: readonly string[]) =>
  parts.slice(parts.findIndex((part) => ASKS.test(part))).join('');

export const askingParagraphs = (text: string) => fromAsking(text.trim().split(/(?<=\n\s*\n)(?=\S)/));

/** The same for one line. If they do not fit it, the sentences that lead up to the question go too. */
export function askingSentences(text: string, room: number): string {
  const close = askingParagraphs(text);
  if (close.length <= room || !ASKS.test(close)) return close;
  const sentences = new Intl.Segmenter('en', { granularity: 'sentence' }).segment(close);
  return fromAsking(Array.from(sentences, ({ segment }) => segment));
}
