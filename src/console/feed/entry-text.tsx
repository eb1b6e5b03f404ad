import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { isMarkdown, Markdown } from '../components/markdown.tsx';
import { opening } from '../components/text.tsx';
import type { RecordedKind } from '../generated/graphql.ts';
import { asOnTerminal, type Run } from './terminal-text.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: an escape character marks terminal output
const SIGN_OF_A_LOG = /[\n\r\t\x1b]/;
const TYPED_BY_A_PERSON: readonly RecordedKind[] = ['REQUEST', 'HOLD', 'CHOICE'];

/** The entries that the reader has opened, by cursor. A row leaves the document when it is far out of sight. */
const opened = new Set<string>();

/** The style sheet turns the colours into ones that can be read on the page, so no text can hide. */
const drawn = ({ text, colour, background, decorations = [] }: Run) =>
  colour || background || decorations.length > 0 ? (
    <span
      class="ansi"
      data-decorations={decorations.join(' ')}
      style={{ '--colour': colour && `rgb(${colour})`, '--background': background && `rgb(${background})` }}
    >
      {text}
    </span>
  ) : (
    text
  );

/** The runs that make up `start`, which may end in an ellipsis of its own. */
function runsOf(start: string, runs: readonly Run[]): Run[] {
  const kept: Run[] = [];
  let offset = 0;
  for (const run of runs) {
    if (offset >= start.length) break;
    kept.push({ ...run, text: start.slice(offset, offset + run.text.length) });
    offset += run.text.length;
  }
  return kept;
}

interface EntryTextProps {
  readonly cursor: string;
  readonly content: string;
  readonly recorded?: RecordedKind | null;
  readonly size: 'short' | 'roomy' | 'whole';
}

/** What a hook recorded is drawn as what it is. A pushed entry is a log if it has several lines or terminal codes. */
export function EntryText({ cursor, content, recorded, size }: EntryTextProps) {
  const [isWhole, setIsWhole] = useState(size === 'whole' || opened.has(cursor));
  const { body, isLong } = useMemo(() => {
    const runs = asOnTerminal(content);
    const whole = runs
      .map((run) => run.text)
      .join('')
      .trimEnd();
    const start = size === 'short' ? opening(whole, 4, 400) : opening(whole, 20, 2000);
    const shown = isWhole ? whole : start;
    const isLog = recorded ? !TYPED_BY_A_PERSON.includes(recorded) : SIGN_OF_A_LOG.test(content.trimEnd());
    return {
      body: isMarkdown(recorded) ? (
        <Markdown text={shown} />
      ) : (
        <p class={isLog ? 'text log' : 'text'} dir="auto">
          {runsOf(shown, runs).map(drawn)}
        </p>
      ),
      isLong: start !== whole,
    };
  }, [content, size, isWhole]);

  // Folding takes away what the reader had scrolled through, so the page follows the button up.
  const button = useRef<HTMLButtonElement>(null);
  const topBeforeFolding = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (isWhole || topBeforeFolding.current === undefined) return;
    scrollBy(0, (button.current?.getBoundingClientRect().top ?? 0) - topBeforeFolding.current);
  }, [isWhole]);

  function toggle(): void {
    topBeforeFolding.current = button.current?.getBoundingClientRect().top;
    opened[isWhole ? 'delete' : 'add'](cursor);
    setIsWhole(!isWhole);
  }

  return (
    <>
      {body}
      {isLong && (
        <button ref={button} type="button" class="more" aria-expanded={isWhole} onClick={toggle}>
          {isWhole ? 'Show less' : 'Show all'}
        </button>
      )}
    </>
  );
}
