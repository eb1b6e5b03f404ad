/** A substitution that is not plainly closed before the next parenthesis, and so may be left open. */
const DOUBTFUL_SUBSTITUTION =
  /[$<>]\((?!(?:(?!case\s|\$\[|<<)[^()'"`\\#{]|\{\w+\}|"[^()"`\\{[]*"|'[^()'\\]*'){0,200}\))/g;
/** The parser looks no deeper than this. */
const PARSER_DEPTH = 256;
/** Stepping over an open here-document is this much cheaper than reading a character. */
const HERE_DOCUMENT_STEPS = 32;

/**
 * An upper estimate, in characters read, of the parser's work beyond one pass. It reads to the end
 * again for each unclosed substitution, and walks all open here-documents for each new one. Either
 * would hold the server for many seconds at 1 MiB, so the price must be known before parsing.
 */
export function extraParserCost(source: string): number {
  let cost = (source.split('<<').length - 1) ** 2 / HERE_DOCUMENT_STEPS;
  let depth = 0;
  for (const { index } of source.matchAll(DOUBTFUL_SUBSTITUTION)) {
    cost += source.length - index;
    if (++depth === PARSER_DEPTH) break;
  }
  return cost;
}
