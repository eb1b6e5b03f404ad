export interface TextRun {
  readonly text: string;
  /** The run is the name of a hidden character, such as `<U+202E>`, and not part of the text itself. */
  readonly isRevealed: boolean;
}

/**
 * Controls, direction marks, characters that are drawn as nothing (the last one is the blank Braille
 * cell), and spaces that a shell does not split on. Tabs, line feeds and plain spaces show as themselves.
 */
const HIDDEN = /((?![\t\n ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

const nameOf = (character: string) =>
  `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}>`;

/** Splits text so that a person who approves it sees every character that a program will. */
export function revealInvisible(text: string): TextRun[] {
  return text
    .split(HIDDEN)
    .map((part, index) =>
      index % 2 === 0 ? { text: part, isRevealed: false } : { text: nameOf(part), isRevealed: true },
    )
    .filter((run) => run.text !== '');
}
