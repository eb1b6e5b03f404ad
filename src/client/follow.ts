import { setTimeout as sleep } from 'node:timers/promises';
import { ActivityDocument, type ActivitySubscription, ViewerDocument } from './generated/graphql.ts';
import type { Settings } from './options.ts';
import { asWorklogError, dataOf, pauseAfter, post, readResult, sendOnce, unreachable } from './transport.ts';
import type { ActivityEvent, FollowOptions } from './types.ts';

const EVENT_STREAM = 'text/event-stream';
/** The server pings an idle stream every 12 seconds, so this much silence means that it is gone. */
const LONGEST_SILENCE_MS = 30_000;

/** One connection's events. It reads only as fast as they are consumed, so a slow consumer costs no memory. */
async function* readFeed(
  settings: Settings,
  { signal, onConnection, ...variables }: FollowOptions,
): AsyncGenerator<ActivityEvent> {
  const { createParser } = await import('eventsource-parser');
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal?.addEventListener('abort', hangUp);
  let silence = setTimeout(hangUp, settings.timeoutMs);
  try {
    signal?.throwIfAborted();
    const body = { query: ActivityDocument.toString(), variables };
    const response = await post(settings, body, EVENT_STREAM, connection.signal);
    if (!response.headers['content-type']?.startsWith(EVENT_STREAM)) await readResult(settings, response);
    onConnection?.({ isOpen: true });

    const results: string[] = [];
    const parser = createParser({ onEvent: ({ event, data }) => event === 'next' && results.push(data) });
    for await (const chunk of response.setEncoding('utf8')) {
      clearTimeout(silence);
      parser.feed(chunk);
      for (const result of results.splice(0)) yield dataOf<ActivitySubscription>(JSON.parse(result)).activity;
      silence = setTimeout(hangUp, LONGEST_SILENCE_MS);
    }
    throw unreachable(settings, 'it ended the feed');
  } catch (error) {
    throw connection.signal.aborted ? unreachable(settings, 'the feed fell silent', error) : error;
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener('abort', hangUp);
  }
}

export async function* follow(settings: Settings, options: FollowOptions): AsyncGenerator<ActivityEvent> {
  const { signal, onConnection } = options;
  let { after } = options;
  let failures = 0;
  while (!signal?.aborted) {
    const startedAt = Date.now();
    try {
      // "From now" is fixed as a cursor first, or a drop before the first event would leave a gap.
      after ??= (await sendOnce(settings, ViewerDocument, {})).viewer.cursor;
      for await (const event of readFeed(settings, { ...options, after })) {
        if (signal?.aborted) return;
        after = event.cursor;
        failures = 0;
        yield event;
      }
    } catch (cause) {
      if (signal?.aborted) return;
      const error = asWorklogError(settings, cause);
      if (!error.retryable) throw error;
      onConnection?.({ isOpen: false, error });
      if (Date.now() - startedAt > LONGEST_SILENCE_MS) failures = 0;
      await sleep(pauseAfter(failures++), undefined, { signal }).catch(() => {});
    }
  }
}
