import { hrefOf, route } from './route.ts';

export const SECTIONS = ['activity', 'worklogs', 'threads', 'approvals'] as const;

/** Moves the focus among the rows that are drawn. Scrolling to one has the next ones drawn. */
function moveFocus(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>('main [data-row]')];
  const focused = rows.findIndex((row) => row.contains(document.activeElement));
  const next =
    focused === -1 ? rows.find((row) => row.getBoundingClientRect().top > 0) : rows[focused + step];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

function openFocusedRow(): void {
  document.activeElement?.querySelector<HTMLElement>('a, .more')?.click();
}

function focusSearch(): void {
  const focus = () => document.querySelector<HTMLElement>('#search')?.focus();
  if (route.peek().section === 'activity') {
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
  if (target.matches('input, select, dialog *')) {
    if (key === 'Escape' && !target.closest('dialog')) target.blur();
    return;
  }
  // By position, so that J and K also work on an Arabic or Hindi layout.
  const latinKey = /^[ -~]$/.test(key) ? key : event.code.replace(/^Key/, '').toLowerCase();
  const action = key === 'Enter' && target.matches('.event') ? openFocusedRow : ACTIONS[latinKey];
  if (!action) return;
  event.preventDefault();
  action();
}
