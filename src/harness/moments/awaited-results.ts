// A headless run exits right after its reply, and kills the hooks that still record tool results in the background.
// So each call with something to record is noted, and the reply's hook waits until all of them are spooled.
import { sleep } from '../../client/transport.ts';
import type { Hook } from '../hook.ts';
import { uptimeMs } from '../local-state.ts';

/** Short, because a call that the person refused at the harness's prompt never has a result. */
const START_WAIT_MS = 500;
const RUN_WAIT_MS = 5000;
const POLL_MS = 20;

export function expectResult({ harness, event, options, memory }: Hook<'tool'>): void {
  const { kind } = event.call;
  const isRecorded = kind === 'steps' || (options.records && kind !== 'other');
  if (harness.killsBackgroundHooks && isRecorded) memory.noteCall(event.id, 'passed');
}

/** `spool` must not wait for the server. */
export async function spoolResult({ event, memory }: Hook, spool: () => Promise<void>): Promise<void> {
  if (!memory.known[`call:${event.id}`]) return spool();
  memory.noteCall(event.id, 'recording');
  await spool().finally(() => memory.noteCall(event.id, null));
}

export async function awaitResults({ memory }: Hook): Promise<void> {
  const start = uptimeMs();
  const isDue = (stage: 'passed' | 'recording', waitMs: number) =>
    memory.callsAt(stage).length > 0 && uptimeMs() - start < waitMs;
  while (isDue('passed', START_WAIT_MS) || isDue('recording', RUN_WAIT_MS)) {
    await sleep(POLL_MS);
    memory.reread();
  }
  for (const id of memory.callsAt('passed', 'recording')) memory.noteCall(id, null);
}
