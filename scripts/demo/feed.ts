import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import type { ActivityEvent } from '../../src/client/index.ts';
import { aside } from './print.ts';

const ACTIVITY = `subscription ($after: String) {
  activity(after: $after) {
    cursor type taskId threadId outcome reason entry { content } ledger { status version nextAction }
  }
}`;

function detailOf({ type, outcome, reason, taskId, threadId, entry, ledger }: ActivityEvent) {
  if (type === 'LEDGER_CHANGED' && ledger) {
    return `${ledger.status} v${ledger.version}, next action: ${ledger.nextAction ?? 'none'}`;
  }
  return outcome ?? reason ?? entry?.content.split('\n')[0] ?? taskId ?? threadId;
}

/** A websocket subscriber to everything after a cursor. */
export function openFeed(origin: string, key: string, after: string) {
  const socket = createClient({
    url: `${origin.replace('http', 'ws')}/graphql`,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${key}` },
    retryAttempts: 0,
  });
  const events = socket.iterate<{ activity: ActivityEvent }>({ query: ACTIVITY, variables: { after } });
  let cursor = after;

  return {
    async printUpTo(end: string) {
      while (cursor !== end) {
        const { value } = await events.next();
        const event = value?.data?.activity;
        if (!event) throw new Error(`The feed gave no event: ${JSON.stringify(value)}`);
        aside('feed', `${event.type.padEnd(17)} ${detailOf(event)}`);
        cursor = event.cursor;
      }
    },

    /** Returns the cursor to resume from. */
    async close() {
      await events.return?.();
      await socket.dispose();
      return cursor;
    },
  };
}
