// Loaded on demand: only a hook that finds a backlog needs the library.
import { lock } from 'proper-lockfile';

/** The holder renews its lock, so one that is older than this was left by a hook that was killed. */
const STALE_MS = 5000;
const RETRY_MS = 100;

/**
 * Gives the function that frees the lock, or undefined if another hook has it. The lock only saves work, as a
 * fact is safe to send twice. So on a disk that takes no lock, the caller goes on without one.
 */
export async function takeLock(folder: string, { waits }: { waits: boolean }) {
  const retries = { retries: waits ? STALE_MS / RETRY_MS + 10 : 0, factor: 1, minTimeout: RETRY_MS };
  try {
    const release = await lock(folder, { stale: STALE_MS, retries, onCompromised: () => {} });
    return () => release().catch(() => {});
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ELOCKED' ? undefined : async () => {};
  }
}
