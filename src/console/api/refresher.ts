import { retryDelay, WorklogError } from '../../client/web.ts';

const REST_MS = 300;

/**
 * Runs `read` now and again after each `refresh`, one run at a time and with a rest between runs, so that
 * a burst of events costs a few requests. A run that may yet succeed is tried again.
 */
export function startRefresher(read: () => Promise<void>, onError: (error: unknown) => void) {
  let isStale = false;
  let isRunning = false;
  let isStopped = false;

  async function refresh(): Promise<void> {
    isStale = true;
    if (isRunning) return;
    isRunning = true;
    for (let failures = 0; isStale && !isStopped; ) {
      isStale = false;
      try {
        await read();
        failures = 0;
      } catch (error) {
        if (!isStopped) onError(error);
        isStale ||= !(error instanceof WorklogError) || error.retryable;
        failures++;
      }
      await new Promise((resolve) => setTimeout(resolve, failures > 0 ? retryDelay(failures) : REST_MS));
    }
    isRunning = false;
  }

  void refresh();
  return {
    refresh: () => void refresh(),
    stop: () => {
      isStopped = true;
    },
  };
}
