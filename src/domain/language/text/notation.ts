const CLOSING: Record<string, string> = { '(': ')', '[': ']' };

/**
 * Every phrase in a vocabulary list. Commas and line ends separate entries, `(a|b)` is a choice and
 * `[a|b]` an optional one, inside a word or across words: `go [right] ahead, continu(e|ing)`.
 * A comma that belongs to a phrase is escaped with a backslash.
 */
export function expandPhrases(list: string): string[] {
  const phrases = list.split(/(?<!\\),|\n/).flatMap((entry) => {
    const pieces = entry.replaceAll('\\,', ',').split(/([()[\]|])/);
    return readChoices(pieces, undefined, entry);
  });
  return [...new Set(phrases.map((phrase) => phrase.replace(/\s{2,}/g, ' ').trim()).filter(Boolean))];
}

/** A list as the choices of a group, for use inside another entry. */
export function anyOf(list: string): string {
  return expandPhrases(list).join('|');
}

/** Loops, because `flatMap` makes building the vocabulary markedly slower. */
function combined(starts: readonly string[], endings: readonly string[]): string[] {
  const phrases: string[] = [];
  for (const start of starts) for (const ending of endings) phrases.push(start + ending);
  return phrases;
}

/** Consumes `pieces` up to the closing bracket, or to their end if none is expected. */
function readChoices(pieces: string[], closing: string | undefined, entry: string): string[] {
  const choices: string[] = [];
  let current = [''];
  for (let piece = pieces.shift(); piece !== closing; piece = pieces.shift()) {
    if (piece === undefined || piece === ')' || piece === ']') {
      throw new Error(`Unbalanced group in the vocabulary entry "${entry.trim()}"`);
    }
    if (piece === '|') {
      choices.push(...current);
      current = [''];
    } else {
      const endings = CLOSING[piece] ? readChoices(pieces, CLOSING[piece], entry) : [piece];
      current = combined(current, endings);
    }
  }
  return [...choices, ...current, ...(closing === ']' ? [''] : [])];
}
