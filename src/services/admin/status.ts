import type { Event } from '../../domain/activity/event.ts';
import { hasMinds } from '../../store/minds.ts';
import type { Environment } from '../environment.ts';

/** What /healthz and /metrics report. It covers the whole server, so it takes no caller. */
export const statusService = ({ store }: Environment) => ({
  canReadDatabase: () =>
    store.readUnscoped(hasMinds).then(
      () => true,
      () => false,
    ),
  waitingWrites: () => store.waitingWrites,
  onCommit(listener: (events: readonly Event[]) => void): void {
    store.on('commit', (_mindId, events) => listener(events));
  },
});
