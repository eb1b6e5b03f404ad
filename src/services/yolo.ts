import { type Caller, requireRole } from '../domain/access.ts';
import { openWindow, windowExpiry, type YoloWindow } from '../domain/gate/yolo.ts';
import { identifier, type Maybe } from '../domain/input.ts';
import { isoTime } from '../domain/text.ts';
import { findThreads, saveThread, threadOf } from '../store/threads.ts';
import type { Environment } from './environment.ts';

/** `longestSeconds` is a window's default length and its cap; null lets windows last until they are closed. */
export function yoloService({ store }: Environment, longestSeconds: number | null) {
  return {
    async find({ mind }: Caller, threadId: string): Promise<YoloWindow | null> {
      const thread = await store.load(mind.id, findThreads, identifier('threadId', threadId));
      return openWindow(thread?.yolo ?? null, store.clock());
    },

    /** Replaces a window that is already open. */
    async open(caller: Caller, input: { threadId: string; ttlSeconds?: Maybe<number> }): Promise<YoloWindow> {
      requireRole(caller, 'OPERATOR', 'open YOLO windows');
      const threadId = identifier('threadId', input.threadId);
      const openedAt = store.clock();
      const expiresAt = windowExpiry(input.ttlSeconds, longestSeconds, openedAt);
      const yolo = { threadId, openedBy: caller.actor, openedAt, expiresAt };
      const reason = `A YOLO window was opened ${expiresAt === null ? 'with no expiry' : `until ${isoTime(expiresAt)}`}.`;
      await store.write(caller.mind.id, async (tx) => {
        await saveThread(tx, { ...(await threadOf(tx, threadId)), yolo });
        tx.record({ type: 'YOLO_CHANGED', actor: caller.actor, threadId, reason });
      });
      return yolo;
    },

    async close(caller: Caller, rawThreadId: string): Promise<void> {
      requireRole(caller, 'AGENT', 'close YOLO windows');
      const threadId = identifier('threadId', rawThreadId);
      await store.write(caller.mind.id, async (tx) => {
        const thread = await threadOf(tx, threadId);
        if (!openWindow(thread.yolo, store.clock())) return;
        await saveThread(tx, { ...thread, yolo: null });
        tx.record({
          type: 'YOLO_CHANGED',
          actor: caller.actor,
          threadId,
          reason: 'The YOLO window was closed.',
        });
      });
    },
  };
}
