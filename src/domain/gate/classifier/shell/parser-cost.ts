/** Estimates of what parsing a bash script will cost, made before it is parsed. */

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
 * would block the event loop for many seconds at 1 MiB, so the cost is estimated before parsing.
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

/** A here-document's start, a quoted string, a comment, an escape, a word, or any other character. */
const TOKEN = /(?<!<)<<-?[ \t]*['"\\]?(\w+)|'[^']*'|"[^"$`]*"|#.*|\\.|[\w./=:-]+|[^ \t]/g;

/** An approximate count, in which a here-document's text is data and no tokens. */
export function hasMoreTokensThan(limit: number, source: string): boolean {
  if (source.length <= limit) return false;
  const token = new RegExp(TOKEN);
  for (let count = 0; count <= limit; count++) {
    const match = token.exec(source);
    if (!match) return false;
    if (match[1] === undefined) continue;
    const end = new RegExp(`\\n\\t*${match[1].slice(0, 64)}(?!.)`, 'g');
    end.lastIndex = token.lastIndex;
    if (!end.test(source)) return false;
    token.lastIndex = end.lastIndex;
  }
  return true;
}
