// V8 sizes its heap for a busy process on a machine of its own. Most servers are one person's, and mostly idle.
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { fakePromise } from '@whatwg-node/promise-helpers';

const QUIET_MS = 15_000;
const QUIET_CPU_SHARE = 0.02;
/** A collection stops the server for a tenth of a second, so it must have this much to gain. */
const WORTH_COLLECTING_BYTES = 8e6;

const neverCollected: unknown[] = [];

/** Call it before the server's code is loaded. */
export function startSmall(): void {
  // Loading code would grow the young generation by 25 MB, which only a busy server needs.
  setFlagsFromString('--semi-space-growth-factor=1');
  // On a machine with much memory, garbage could grow to three times what is in use.
  setFlagsFromString('--heap-growing-percent=50');
  // After one burst of large batches, V8 would make every request's objects in the old generation from then on.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // Yoga makes dozens of these for each request. If a full collection finds none alive, V8 drops their hidden
  // class, and builds every later one on a slow path that costs an append about 7%.
  neverCollected.push(fakePromise());
  // Prisma's compiler is WebAssembly. Its plans are cached, so optimising it would only cost memory.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
}

/** Lets the heap grow under load, and gives it back once the server is quiet. V8 itself takes two minutes to. */
export function followLoad(): void {
  setFlagsFromString('--semi-space-growth-factor=2');
  if (!process.features.inspector) return;
  let cpu = process.cpuUsage();
  let collectedBytes = 0;
  const heapBytes = () => getHeapStatistics().total_physical_size;
  setInterval(async () => {
    const { user, system } = process.cpuUsage(cpu);
    cpu = process.cpuUsage();
    const isQuiet = (user + system) / 1000 < QUIET_CPU_SHARE * QUIET_MS;
    if (!isQuiet || heapBytes() < collectedBytes + WORTH_COLLECTING_BYTES) return;
    // Only this kind of collection shrinks the heap. The session is inside the process, and opens no port.
    const session = new (await import('node:inspector')).Session();
    session.connect();
    session.post('HeapProfiler.collectGarbage', () =>
      // The session must outlive its own callback.
      setImmediate(() => {
        session.disconnect();
        collectedBytes = heapBytes();
      }),
    );
  }, QUIET_MS).unref();
}
