import { signal } from '@preact/signals';
import { serverNow } from '../api/client.ts';

const tick = signal(0);
setInterval(() => tick.value++, 1000);

/** The server's time. A component that asks for it is drawn again every second. */
export function tickingNow(): number {
  void tick.value;
  return serverNow();
}

/** Expiry makes no event, so the console watches the clock. */
export const hasPassed = (time: string | null | undefined) =>
  time != null && Date.parse(time) <= tickingNow();
