import { clip } from '../../domain/text.ts';
import { revealInvisible } from '../../domain/visible-text.ts';

const RIGHT_TO_LEFT = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const RIGHT_TO_LEFT_WORDS = new RegExp(`(${RIGHT_TO_LEFT}(?:[ _-]?${RIGHT_TO_LEFT})*)`, 'u');

/** Arabic words read right to left, but cannot pull the quotes and operators around them out of order. */
const inTypedOrder = (text: string) =>
  text.split(RIGHT_TO_LEFT_WORDS).map((part, index) => (index % 2 === 0 ? part : <bdi>{part}</bdi>));

/** Text with invisible characters shown. Code is also kept in logical order. */
export const Revealed = ({ text, isCode }: { text: string; isCode?: boolean }) =>
  revealInvisible(text).map((run) =>
    run.isRevealed ? (
      <mark class="revealed" dir="ltr" title="A character that is invisible or changes the direction of text">
        {run.text}
      </mark>
    ) : isCode ? (
      inTypedOrder(run.text)
    ) : (
      run.text
    ),
  );

/** The start of a text: at most so many lines and UTF-16 units. */
export const opening = (text: string, lines: number, units: number) =>
  clip(text, units).split('\n', lines).join('\n');

/** Stored prose. Each line takes the direction of its own script. */
export const Text = ({ text }: { text: string }) => (
  <p class="text" dir="auto">
    {text}
  </p>
);
