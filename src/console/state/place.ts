// The reader's place in a view: how far it is scrolled, and which row has the focus.
// A row is an element with `data-row`, whose value names it.

export interface ScrollPosition {
  readonly scrollY: number;
  /** The focused row, or else the first one in sight. */
  readonly row?: { readonly name: string; readonly top: number; readonly isFocused: boolean };
}

/** How long a view may take to draw the row again. */
const PATIENCE_MS = 3000;

export const rowsOnPage = () => [...document.querySelectorAll<HTMLElement>('main [data-row]')];

const topOf = (element: Element) => element.getBoundingClientRect().top;

export const firstInSight = (rows: readonly HTMLElement[]) => rows.find((row) => topOf(row) > 0);

export function currentScrollPosition(): ScrollPosition {
  const rows = rowsOnPage();
  const focused = rows.find((row) => row.contains(document.activeElement));
  const row = focused ?? (scrollY > 0 ? firstInSight(rows) : undefined);
  return {
    scrollY,
    row: row && { name: row.dataset.row ?? '', top: topOf(row), isFocused: row === focused },
  };
}

/** Goes to a place as soon as its row is drawn, unless the reader moves first. Returns how to give up. */
export function returnTo({ scrollY, row }: ScrollPosition): () => void {
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  const signal = AbortSignal.any([attempt.signal, AbortSignal.timeout(PATIENCE_MS)]);
  for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, giveUp, { signal });

  function look(): void {
    if (signal.aborted) return;
    const found = rowsOnPage().find(({ dataset }) => dataset.row === row?.name);
    if (row && found) {
      scrollBy(0, topOf(found) - row.top);
      if (row.isFocused) found.focus({ preventScroll: true });
      return;
    }
    scrollTo(0, scrollY);
    if (row) requestAnimationFrame(look);
  }

  look();
  return giveUp;
}
