// Whether agents are alive: their tool calls say that they are, and their processes or their silence that they are not.
import type { Caller } from '../../domain/access.ts';
import { CLOCK } from '../../domain/activity/event.ts';
import type { Fact } from '../../domain/ledger/facts.ts';
import type { Notice } from '../../domain/ledger/thread.ts';
import type { Scope } from '../../store/database.ts';
import type { Pulse } from '../../store/thread-gates.ts';
import { listSilentThreadIds, listWatchedThreads, markSeen } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Chore } from '../../store/upkeep.ts';
import { isGone, thisMachine } from '../../system/processes.ts';
import type { Environment } from '../environment.ts';
import { ConversationWrite } from './conversation-write.ts';
import { takeNotices } from './steering.ts';
import { RENEW_AFTER_MS, WorklogKeeper } from './worklog-keeper.ts';

/** After this long with no sign of life, an agent whose process cannot be seen is presumed killed. */
const SILENCE_MS = 60 * 60_000;
const SILENT_PER_STEP = 50;
/** Tool calls move `lastSeenAt` no more often than this. */
const SEEN_EVERY_MS = 1000;

async function findLosses(scope: Scope, now: number): Promise<[threadId: string, Fact][]> {
  const watched = await listWatchedThreads(scope, thisMachine());
  const gone = await Promise.all(
    watched.map(
      async ({ threadId, process, lastSeenAt }): Promise<[string, Fact][]> =>
        process && (await isGone(process, lastSeenAt)) ? [[threadId, { type: 'GONE', process }]] : [],
    ),
  );
  const silent = await listSilentThreadIds(scope, now - SILENCE_MS, thisMachine(), SILENT_PER_STEP);
  return [...gone.flat(), ...silent.map((threadId): [string, Fact] => [threadId, { type: 'SILENT' }])];
}

export const WATCH_AGENTS: Chore = {
  name: 'stop the turns of agents that have gone',
  everyMs: 2000,
  isDue: async (scope, now) => (await findLosses(scope, now)).length > 0,
  async step(tx) {
    const losses = await findLosses(tx, tx.now);
    for (const [threadId, fact] of losses) {
      const write = await ConversationWrite.beginDespiteLedger(tx, CLOCK, threadId);
      await new WorklogKeeper(write).apply(fact);
      await write.save();
    }
    return losses.length >= SILENT_PER_STEP;
  },
};

export interface ToolCallSign {
  readonly threadId: string;
  readonly isSubagent: boolean;
  readonly takesNotices: boolean;
}

export type LivenessService = ReturnType<typeof livenessService>;

export function livenessService({ store, log }: Environment) {
  /** Nobody waits for a sign of life, so a thread has only one in the write queue. More could fill it. */
  const beingStored = new Set<string>();

  async function actOn(tx: Transaction, actor: string, { threadId, isSubagent, takesNotices }: ToolCallSign) {
    const write = await ConversationWrite.begin(tx, actor, threadId);
    const keeper = new WorklogKeeper(write);
    await write.apply({ type: 'ACTING', isSubagent });
    if (write.thread.turn.phase === 'OPEN') await keeper.checkClaim();
    await keeper.renewClaim();
    const notices = takesNotices ? await takeNotices(write, isSubagent ? null : 'TOOL_CALL') : [];
    await write.save();
    return notices;
  }

  return {
    /** Brings the states up to date at once, so that an offer never calls a dead agent's work live. */
    async check({ mind }: Caller): Promise<void> {
      // A broken database is reported by the turn that follows.
      const isDue = await store
        .read(mind.id, (scope) => WATCH_AGENTS.isDue(scope, store.clock()))
        .catch(() => false);
      if (isDue) await store.upkeep.run(mind.id, WATCH_AGENTS);
    },

    /** Gives the notices that wait. Most calls wait for no write, and none fails for one. */
    async noteToolCall(
      { mind, actor }: Caller,
      sign: ToolCallSign,
      pulse: Pulse | null,
      now: number,
    ): Promise<readonly Notice[]> {
      if (!pulse) return [];
      const failed = (error: unknown) => {
        log.warn({ err: error, threadId: sign.threadId }, 'A sign of life was not stored');
        return [];
      };
      if (pulse.hasNotices && sign.takesNotices) {
        return store.write(mind.id, (tx) => actOn(tx, actor, sign)).catch(failed);
      }

      const periodOf = (at: number) => Math.floor(at / RENEW_AFTER_MS);
      const isOld = now - pulse.lastSeenAt >= SEEN_EVERY_MS;
      const isDue = periodOf(now) !== periodOf(pulse.lastSeenAt) || pulse.state === 'STOPPED';
      const name = `${mind.id} ${sign.threadId}`;
      if (!(isDue || isOld) || beingStored.has(name)) return [];
      beingStored.add(name);
      // The caller is not kept waiting, so the notices stay for its next call.
      const stored = isDue
        ? store.write(mind.id, (tx) => actOn(tx, actor, { ...sign, takesNotices: false }))
        : store.writeTogether(mind.id, markSeen, sign.threadId, 0);
      void stored.catch(failed).finally(() => beingStored.delete(name));
      return [];
    },
  };
}
