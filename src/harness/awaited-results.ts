// A headless run exits right after its reply, and kills the hooks that still record tool results in the background.
// So each call with something to record leaves a marker, and the reply's hook waits until the markers are gone.

import { sleep } from '../client/transport.ts';
import type { Hook } from './hook.ts';

/** Short, because a call that the person refused at the harness's prompt never has a result. */
const START_WAIT_MS = 500;
const RUN_WAIT_MS = 5000;
const POLL_MS = 20;
/** For the markers of a conversation that was killed. */
const KEPT_MS = 3600_000;
const FOLDER = 'awaited';

const markerOf = ({ conversation, event }: Hook) => `${FOLDER}/${conversation}.${event.id}`;

export function expectResult(hook: Hook<'tool'>): void {
  const { harness, event, options, state } = hook;
  const { kind } = event.call;
  const isRecorded = options.records && kind !== 'other';
  if (harness.killsBackgroundHooks && (isRecorded || kind === 'steps'))
    state.create(markerOf(hook), 'passed');
}

/** `spool` must not wait for the server. */
export async function spoolResult(hook: Hook, spool: () => Promise<void>): Promise<void> {
  const marker = markerOf(hook);
  const isAwaited = hook.state.read(marker) !== undefined;
  if (isAwaited) hook.state.write(marker, 'running');
  await spool().finally(() => isAwaited && hook.state.remove(marker));
}

export async function awaitResults({ state, conversation }: Hook): Promise<void> {
  const start = Date.now();
  const markers = state.list(FOLDER).map((name) => `${FOLDER}/${name}`);
  const isOwn = (marker: string) => marker.startsWith(`${FOLDER}/${conversation}.`);
  function isDue(marker: string): boolean {
    const stage = state.read(marker);
    return stage !== undefined && Date.now() - start < (stage === 'running' ? RUN_WAIT_MS : START_WAIT_MS);
  }
  while (markers.filter(isOwn).some(isDue)) await sleep(POLL_MS);
  for (const marker of markers)
    if (isOwn(marker) || (state.ageMs(marker) ?? 0) > KEPT_MS) state.remove(marker);
}
