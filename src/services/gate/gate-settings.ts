import { isDeepStrictEqual } from 'node:util';
import { type Caller, requireRole } from '../../domain/access.ts';
import { CLOCK } from '../../domain/activity/event.ts';
import { OPEN_STATUSES } from '../../domain/gate/approval.ts';
import { forbiddenBy } from '../../domain/gate/card-text.ts';
import {
  changedPolicy,
  type GatePolicy,
  type PolicyChange,
  policySummary,
} from '../../domain/gate/policy.ts';
import { openWindow, windowExpiry, type YoloWindow } from '../../domain/gate/thread-gate.ts';
import { identifier, type Maybe } from '../../domain/input.ts';
import { LIMITS } from '../../domain/limits.ts';
import { newest } from '../../domain/paging.ts';
import { isoTime } from '../../domain/text.ts';
import { findApprovals, listApprovalIds } from '../../store/approvals.ts';
import {
  closeOverdueWindows,
  findGates,
  hasOverdueWindows,
  policyOf,
  savePolicy,
  saveThreadGate,
  threadGateOf,
} from '../../store/thread-gates.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Chore } from '../../store/upkeep.ts';
import { announceCard } from '../activity/indirect-changes.ts';
import type { Environment } from '../environment.ts';

// What an operator sets for the gate: a mind's policy, and a thread's YOLO window.

/** An open card shows whether the policy forbids its call. A page of each status bounds the time under the lock. */
async function announceForbidden(tx: Transaction, actor: string, before: GatePolicy, policy: GatePolicy) {
  if (isDeepStrictEqual(before.deny, policy.deny)) return;
  for (const status of OPEN_STATUSES) {
    for (const { id } of await listApprovalIds(tx, { status }, newest(LIMITS.pageSize))) {
      const card = (await findApprovals(tx, [id])).get(id);
      if (!card || forbiddenBy(before, card) === forbiddenBy(policy, card)) continue;
      announceCard(tx, actor, card, 'The policy for its call has changed.');
    }
  }
}

export function policyService({ store }: Environment) {
  return {
    find: ({ mind }: Caller): Promise<GatePolicy> => store.read(mind.id, policyOf),

    async set(caller: Caller, change: PolicyChange): Promise<GatePolicy> {
      requireRole(caller, 'OPERATOR', "set the gate's policy");
      return store.write(caller.mind.id, async (tx) => {
        const before = await policyOf(tx);
        const policy = changedPolicy(before, change, caller.actor);
        if (isDeepStrictEqual(before, policy)) return policy;
        await savePolicy(tx, policy);
        tx.record({ type: 'GATE_POLICY_CHANGED', actor: caller.actor, reason: policySummary(policy) });
        await announceForbidden(tx, caller.actor, before, policy);
        return policy;
      });
    },
  };
}

const WINDOWS_PER_STEP = 200;

export const EXPIRE_WINDOWS: Chore = {
  name: 'expire YOLO windows',
  everyMs: 2000,
  isDue: hasOverdueWindows,
  async step(tx) {
    const closed = await closeOverdueWindows(tx, WINDOWS_PER_STEP);
    for (const { threadId } of closed) {
      tx.record({ type: 'YOLO_CHANGED', actor: CLOCK, threadId, reason: 'The YOLO window expired.' });
    }
    return closed.length === WINDOWS_PER_STEP;
  },
};

/** `longestSeconds` is a window's default length and its cap; null lets windows last until they are closed. */
export function yoloService({ store }: Environment, longestSeconds: number | null) {
  return {
    longestSeconds,

    async find({ mind }: Caller, threadId: string): Promise<YoloWindow | null> {
      const now = await store.now(mind.id);
      const gate = await store.load(mind.id, findGates, identifier('threadId', threadId));
      return openWindow(gate?.thread.yolo ?? null, now);
    },

    /** Replaces a window that is already open. */
    async open(caller: Caller, input: { threadId: string; ttlSeconds?: Maybe<number> }): Promise<YoloWindow> {
      requireRole(caller, 'OPERATOR', 'open YOLO windows');
      const threadId = identifier('threadId', input.threadId);
      return store.write(caller.mind.id, async (tx) => {
        const expiresAt = windowExpiry(input.ttlSeconds, longestSeconds, tx.now);
        const yolo = { threadId, openedBy: caller.actor, openedAt: tx.now, expiresAt };
        const reason = `A YOLO window was opened ${expiresAt === null ? 'with no expiry' : `until ${isoTime(expiresAt)}`}.`;
        tx.record({ type: 'YOLO_CHANGED', actor: caller.actor, threadId, reason });
        await saveThreadGate(tx, { ...(await threadGateOf(tx, threadId)), yolo });
        return yolo;
      });
    },

    async close(caller: Caller, rawThreadId: string): Promise<void> {
      requireRole(caller, 'AGENT', 'close YOLO windows');
      const threadId = identifier('threadId', rawThreadId);
      await store.write(caller.mind.id, async (tx) => {
        const thread = await threadGateOf(tx, threadId);
        if (!openWindow(thread.yolo, tx.now)) return;
        const reason = 'The YOLO window was closed.';
        tx.record({ type: 'YOLO_CHANGED', actor: caller.actor, threadId, reason });
        await saveThreadGate(tx, { ...thread, yolo: null });
      });
    },
  };
}
