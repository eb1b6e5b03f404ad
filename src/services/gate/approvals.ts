import { type Caller, requireRole } from '../../domain/access.ts';
import { CLOCK } from '../../domain/activity/event.ts';
import type { Budget } from '../../domain/budget.ts';
import { badField, Refusal } from '../../domain/errors.ts';
import {
  type Approval,
  type ApprovalStatus,
  asOf,
  type CardDecision,
  decideCard,
  decideCardAtPrompt,
  hasLostCaller,
  OPEN_STATUSES,
} from '../../domain/gate/approval.ts';
import { forbiddenBy } from '../../domain/gate/card-text.ts';
import { turnGrant, turnOffer } from '../../domain/gate/grant.ts';
import type { ThreadGate } from '../../domain/gate/thread-gate.ts';
import { identifier, type Maybe, optionalIdentifier, optionalLine } from '../../domain/input.ts';
import type { CountedPage, PageRequest } from '../../domain/paging.ts';
import {
  bytesOf,
  countApprovals,
  findApprovalSizes,
  findApprovals,
  findPromptedCard,
  insertApproval,
  listApprovalIds,
  listOverdueCardIds,
  taskOfCard,
  updateApproval,
} from '../../store/approvals.ts';
import { findGates, policyOf, saveThreadGate, threadGateOf } from '../../store/thread-gates.ts';
import { findThreads } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Chore } from '../../store/upkeep.ts';
import type { Environment } from '../environment.ts';
import { refreshState } from '../ledger/ledger-changes.ts';
import { readPage } from '../pages.ts';

export interface ApprovalListing extends PageRequest {
  readonly threadId?: Maybe<string>;
  readonly status?: Maybe<ApprovalStatus>;
}

export interface DecisionInput {
  readonly id: string;
  readonly approve: boolean;
  readonly note?: Maybe<string>;
  readonly revision?: Maybe<number>;
  readonly restOfTurn?: Maybe<boolean>;
  readonly branch?: Maybe<string>;
}

const CHANGES = {
  GRANTED: 'The card became APPROVED, with the plain commits and pushes of the rest of its turn.',
  GRANT_ENDED: "The card's grant was ended.",
  REFRESHED: 'The card was asked for again, and shows something new.',
  OUTDATED: 'The card became EXPIRED: what it showed has changed.',
};

/** Stores a card with an event that says how it changed; by default, that it has a new status. */
export async function storeCard(
  tx: Transaction,
  actor: string,
  thread: ThreadGate,
  card: Approval,
  change?: 'NEW' | keyof typeof CHANGES,
) {
  const { id: approvalId, threadId, status, expiresAt } = card;
  const event = {
    ...(await taskOfCard(tx, card)),
    actor,
    agent: card.agent,
    threadId,
    approvalId,
    status,
    reason: change && change !== 'NEW' ? CHANGES[change] : `The card became ${status}.`,
    bytes: bytesOf(card),
  };
  const position = tx.record({ type: 'APPROVAL_CHANGED', ...event });
  await (change === 'NEW' ? insertApproval(tx, card, position) : updateApproval(tx, card));
  // An expiry is no activity in the thread.
  if (status !== 'EXPIRED')
    await saveThreadGate(tx, { ...thread, cardsUntil: Math.max(thread.cardsUntil, expiresAt) });
  await refreshState(tx, actor, threadId);
}

const EXPIRED_PER_STEP = 20;

/** Makes the event of each expiry. Lists and counts go by the stored status too, which lets them use an index. */
export const EXPIRE_CARDS: Chore = {
  name: 'expire cards',
  everyMs: 2000,
  isDue: async (scope, now) => (await listOverdueCardIds(scope, now, 1)).length > 0,
  async step(tx) {
    const ids = await listOverdueCardIds(tx, tx.now, EXPIRED_PER_STEP);
    for (const card of (await findApprovals(tx, ids)).values()) {
      await storeCard(tx, CLOCK, await threadGateOf(tx, card.threadId), asOf(card, tx.now));
    }
    return ids.length === EXPIRED_PER_STEP;
  },
};

/** Short, because a shutdown waits for it, and another server's decision shows only at its end. */
const LONGEST_WAIT_MS = 1000;

export function approvalService({ store }: Environment, ttlMs: number) {
  const waiters = new Set<{ readonly id: string; readonly wake: () => void }>();
  store.on('commit', (_, events) => {
    for (const { approvalId } of events) {
      if (approvalId !== null) for (const { id, wake } of waiters) if (id === approvalId) wake();
    }
  });

  async function find({ mind }: Caller, rawId: string, budget: Budget): Promise<Approval | null> {
    const id = identifier('id', rawId);
    const now = await store.now(mind.id);
    budget.spend((await store.load(mind.id, findApprovalSizes, id))?.bytes ?? 0);
    const card = await store.load(mind.id, findApprovals, id);
    return card ? asOf(card, now) : null;
  }

  /** `judge` gives the decided card, or null to leave it as it is. */
  async function storeDecision(
    tx: Transaction,
    before: Approval,
    answer: Pick<CardDecision, 'approve' | 'note' | 'by'>,
    judge: (card: Approval, decision: CardDecision) => Approval | null,
  ): Promise<Approval> {
    const thread = await threadGateOf(tx, before.threadId);
    const card = judge(before, { ...answer, personTurns: thread.personTurns, now: tx.now, ttlMs });
    if (card)
      await storeCard(tx, answer.by, thread, card, card.grant && !before.grant ? 'GRANTED' : undefined);
    return card ?? before;
  }

  return {
    find,

    /** A long poll. It listens before it reads, so that no decision falls between the two. */
    async findAfterWait(caller: Caller, rawId: string, waitMs: number, budget: Budget) {
      const waiter = { id: identifier('id', rawId), wake() {} };
      const woken = new Promise<void>((resolve) => {
        waiter.wake = resolve;
      });
      const timer = setTimeout(waiter.wake, Math.max(0, Math.min(waitMs, LONGEST_WAIT_MS)));
      waiters.add(waiter);
      try {
        const card = await find(caller, rawId, budget);
        if (card?.status !== 'PENDING') return card;
        await woken;
        return await find(caller, rawId, budget);
      } finally {
        clearTimeout(timer);
        waiters.delete(waiter);
      }
    },

    hasLostCaller: async ({ mind }: Caller, card: Approval) => hasLostCaller(card, await store.now(mind.id)),

    /** Why the policy now denies an open card's call; null if it does not. */
    async forbidden({ mind }: Caller, card: Approval, budget: Budget): Promise<string | null> {
      const gate =
        OPEN_STATUSES.includes(card.status) && (await store.load(mind.id, findGates, card.threadId));
      if (!gate || gate.policy.deny.length === 0) return null;
      budget.spendOnReading(card.command ?? card.arguments ?? '');
      return forbiddenBy(gate.policy, card);
    },

    /** Newest first. */
    async list(caller: Caller, listing: ApprovalListing, budget: Budget): Promise<CountedPage<Approval>> {
      const { mind } = caller;
      const threadId = optionalIdentifier('threadId', listing.threadId) ?? undefined;
      const filter = { threadId, status: listing.status ?? undefined };
      if (filter.status) {
        const now = await store.now(mind.id);
        const isDue = await store.read(mind.id, (scope) => EXPIRE_CARDS.isDue(scope, now));
        if (isDue) await store.upkeep.run(mind.id, EXPIRE_CARDS);
      }
      const page = await readPage(store, mind, listing, {
        order: 'desc',
        fetch: (range) => store.read(mind.id, (scope) => listApprovalIds(scope, filter, range)),
        node: ({ id }) => find(caller, id, budget),
      });
      return { ...page, count: () => store.read(mind.id, (scope) => countApprovals(scope, filter)) };
    },

    async decide(caller: Caller, input: DecisionInput) {
      requireRole(caller, 'OPERATOR', 'decide approvals');
      const id = identifier('id', input.id);
      const answer = { approve: input.approve, note: optionalLine('note', input.note), by: caller.actor };
      const branch = optionalLine('branch', input.branch);
      if (input.restOfTurn && !input.approve) throw badField('restOfTurn', 'goes only with an approval.');
      if (branch !== null && !input.restOfTurn) throw badField('branch', 'goes only with restOfTurn.');
      return store.write(caller.mind.id, async (tx) => {
        const card = (await findApprovals(tx, [id])).get(id);
        if (!card)
          throw new Refusal('NOT_FOUND', `There is no approval "${id}". List the approvals to check the id.`);
        const checks = { seen: input.revision ?? null, forbidden: forbiddenBy(await policyOf(tx), card) };
        const thread = input.restOfTurn
          ? (await findThreads(tx, [card.threadId])).get(card.threadId)
          : undefined;
        return storeDecision(tx, card, answer, (card, decision) => ({
          ...decideCard(card, decision, checks),
          ...(input.restOfTurn && { grant: turnGrant(turnOffer(card, thread), branch) }),
        }));
      });
    },

    /** Null, and no write, for a call that the gate did not send to the prompt. */
    async recordPromptDecision(
      caller: Caller,
      input: { threadId: string; callId: string; approve: boolean },
    ) {
      requireRole(caller, 'AGENT', 'record answers at a prompt');
      const { mind, actor } = caller;
      const threadId = identifier('threadId', input.threadId);
      const callId = identifier('callId', input.callId);
      if (!(await store.read(mind.id, (scope) => findPromptedCard(scope, threadId, callId)))) return null;
      return store.write(mind.id, async (tx) => {
        const card = await findPromptedCard(tx, threadId, callId);
        return (
          card &&
          storeDecision(tx, card, { approve: input.approve, note: null, by: actor }, decideCardAtPrompt)
        );
      });
    },
  };
}
