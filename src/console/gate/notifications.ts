import { signal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { clip, oneLine } from '../../domain/text.ts';
import { revealInvisible } from '../../domain/visible-text.ts';
import { nameOf, threadName } from '../components/labels.tsx';
import type { CardFragment } from '../generated/graphql.ts';
import { hrefOf } from '../state/route.ts';
import type { Desk } from './desk.ts';

const STORED_CHOICE = 'worklog-ledger:notify';
const BODY_UNITS = 200;

export const isNotifying = signal(
  localStorage.getItem(STORED_CHOICE) !== null && globalThis.Notification?.permission === 'granted',
);

export async function toggleNotifying(): Promise<void> {
  isNotifying.value = !isNotifying.value && (await Notification.requestPermission()) === 'granted';
  if (isNotifying.value) localStorage.setItem(STORED_CHOICE, 'on');
  else localStorage.removeItem(STORED_CHOICE);
}

function notifyOf({ id, threadId, thread, command, tool }: CardFragment): void {
  const body = revealInvisible(oneLine(clip(command ?? tool, BODY_UNITS)))
    .map((run) => run.text)
    .join('');
  // With one tag, several tabs raise one notification.
  const notification = new Notification(
    `Approval needed: ${thread ? threadName(thread) : nameOf(threadId, null)}`,
    {
      body,
      tag: id,
    },
  );
  notification.onclick = () => {
    focus();
    location.assign(hrefOf('approvals', { id }));
  };
}

/** Raises a notification for each card that arrives while the page is open. */
export function useNotifications({ pending, isLoaded }: Desk): void {
  const known = useRef<Set<string>>(null);
  useEffect(() => {
    if (!isLoaded) return;
    const arrived = pending.filter(({ id }) => known.current?.has(id) === false);
    known.current = new Set(pending.map(({ id }) => id));
    try {
      if (isNotifying.value) arrived.forEach(notifyOf);
    } catch {
      // Chrome on Android grants the permission, but lets only a service worker use it.
      isNotifying.value = false;
    }
  }, [isLoaded, pending.map(({ id }) => id).join()]);
}
