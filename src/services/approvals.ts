import { type Caller, requireRole } from '../domain/access.ts';
import type { Budget } from '../domain/budget.ts';
import { Refusal } from '../domain/errors.ts';
import { type Approval, type ApprovalStatus, asOf, decideCard } from '../domain/gate/approval.ts';
import type { ThreadGate } from '../domain/gate/thread-gate.ts';
import { identifier, type Maybe, optionalIdentifier, optionalLine } from '../domain/input.ts';
import type { Page, PageRequest } from '../domain/paging.ts';
import {
  bytesOf,
  findApprovalSizes,
  findApprovals,
  insertApproval,
  listApprovalIds,
  updateApproval,
} from '../store/approvals.ts';
import { saveThreadGate, threadGateOf } from '../store/thread-gates.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Environment } from './environment.ts';
import { readPage } from './pages.ts';

export interface ApprovalListing extends PageRequest {
  readonly threadId?: Maybe<string>;
  readonly status?: Maybe<ApprovalStatus>;
}

/** Stores a new card or its new status, with an event that names the status. */
export async function storeCard(tx: Transaction, actor: string, thread: ThreadGate, card: Approval) {
  const { id: approvalId, threadId, status, expiresAt } = card;
  const event = { actor, threadId, approvalId, reason: `The card became ${status}.`, bytes: bytesOf(card) };
  const position = tx.record({ type: 'APPROVAL_CHANGED', ...event });
  await (status === 'PENDING' ? insertApproval(tx, card, position) : updateApproval(tx, card));
  if (expiresAt > thread.cardsUntil) await saveThreadGate(tx, { ...thread, cardsUntil: expiresAt });
}

export function approvalService({ store }: Environment, ttlMs: number) {
  async function find({ mind }: Caller, rawId: string, budget: Budget): Promise<Approval | null> {
    const id = identifier('id', rawId);
    budget.spend((await store.load(mind.id, findApprovalSizes, id))?.bytes ?? 0);
    const card = await store.load(mind.id, findApprovals, id);
    return card ? asOf(card, store.clock()) : null;
  }

  return {
    find,

    /** Newest first. */
    async list(caller: Caller, listing: ApprovalListing, budget: Budget): Promise<Page<Approval>> {
      const threadId = optionalIdentifier('threadId', listing.threadId);
      const filter = { threadId, status: listing.status ?? null, now: store.clock() };
      return readPage(store, caller.mind, listing, {
        order: 'desc',
        fetch: (range) => store.read(caller.mind.id, (scope) => listApprovalIds(scope, filter, range)),
        node: ({ id }) => find(caller, id, budget),
      });
    },

    async decide(caller: Caller, input: { id: string; approve: boolean; note?: Maybe<string> }) {
      requireRole(caller, 'OPERATOR', 'decide approvals');
      const id = identifier('id', input.id);
      const decision = { approve: input.approve, note: optionalLine('note', input.note), by: caller.actor };
      return store.write(caller.mind.id, async (tx) => {
        const pending = (await findApprovals(tx, [id])).get(id);
        if (!pending)
          throw new Refusal('NOT_FOUND', `There is no approval "${id}". List the approvals to check the id.`);
        const thread = await threadGateOf(tx, pending.threadId);
        const card = decideCard(pending, decision, { ...thread, now: store.clock(), ttlMs });
        await storeCard(tx, caller.actor, thread, card);
        return card;
      });
    },
  };
}
