import { firstInSight, rowsOnPage } from './place.ts';
import { hrefOf } from './route.ts';

export const SECTIONS = ['fleet', 'activity', 'worklogs', 'threads', 'approvals'] as const;

/** Moves the focus among the rows that are drawn. Scrolling to one has the next ones drawn. */
function moveFocus(step: 1 | -1): void {
  const rows = rowsOnPage();
  const focused = rows.findIndex((row) => row.contains(document.activeElement));
  const next = focused === -1 ? firstInSight(rows) : rows[focused + step];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

function openFocusedRow(): void {
  const within = (selector: string) => document.activeElement?.querySelector<HTMLElement>(selector);
  (within('[data-opens]') ?? within('a, .more'))?.click();
}

function focusSearch(): void {
  const focus = () => document.querySelector<HTMLElement>('#search')?.focus();
  if (document.querySelector('#search')) {
    focus();
    return;
  }
  addEventListener('hashchange', () => requestAnimationFrame(focus), { once: true });
  location.assign(hrefOf('activity'));
}

const ACTIONS: Record<string, () => void> = {
  ...Object.fromEntries(
    SECTIONS.map((section, index) => [index + 1, () => location.assign(hrefOf(section))]),
  ),
  j: () => moveFocus(1),
  k: () => moveFocus(-1),
  '/': focusSearch,
  '?': () => document.querySelector<HTMLDialogElement>('#shortcuts')?.showModal(),
};

/** No key approves a card: that takes its button. */
export function onShortcut(event: KeyboardEvent): void {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement)) return;
  if (target.matches('input, select, textarea, dialog *')) {
    if (key === 'Escape' && !target.closest('dialog')) target.blur();
    return;
  }
  // By position, so that J and K also work on an Arabic or Hindi layout.
  const latinKey = /^[ -~]$/.test(key) ? key : event.code.replace(/^Key/, '').toLowerCase();
  const action = key === 'Enter' && target.matches('.event, .task') ? openFocusedRow : ACTIONS[latinKey];
  if (!action) return;
  event.preventDefault();
  action();
}
