import { type Caller, requireRole } from '../domain/access.ts';
import type { Budget } from '../domain/budget.ts';
import { Refusal } from '../domain/errors.ts';
import { type Approval, type ApprovalStatus, asOf, decideCard } from '../domain/gate/approval.ts';
import { identifier, type Maybe, optionalIdentifier, optionalLine } from '../domain/input.ts';
import type { Thread } from '../domain/ledger/thread.ts';
import type { Page, PageRequest } from '../domain/paging.ts';
import {
  bytesOf,
  findApprovalSizes,
  findApprovals,
  insertApproval,
  listApprovalIds,
  updateApproval,
} from '../store/approvals.ts';
import { saveThread, threadOf } from '../store/threads.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Environment } from './environment.ts';
import { readPage } from './pages.ts';

export interface ApprovalListing extends PageRequest {
  readonly threadId?: Maybe<string>;
  readonly status?: Maybe<ApprovalStatus>;
}

export interface DecideInput {
  readonly id: string;
  readonly approve: boolean;
  readonly note?: Maybe<string>;
}

/** Stores a new card or its new status. The event's reason keeps that status, as the card itself moves on. */
export async function storeCard(
  tx: Transaction,
  actor: string,
  thread: Thread,
  card: Approval,
): Promise<void> {
  const { id: approvalId, threadId, status, expiresAt } = card;
  const reason = `The card became ${status}.`;
  const position = tx.record({
    type: 'APPROVAL_CHANGED',
    actor,
    threadId,
    approvalId,
    reason,
    bytes: bytesOf(card),
  });
  await (status === 'PENDING' ? insertApproval(tx, card, position) : updateApproval(tx, card));
  if (expiresAt > thread.cardsUntil) await saveThread(tx, { ...thread, cardsUntil: expiresAt });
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

    async decide(caller: Caller, input: DecideInput): Promise<Approval> {
      requireRole(caller, 'OPERATOR', 'decide approvals');
      const id = identifier('id', input.id);
      const decision = {
        approve: input.approve,
        note: optionalLine('note', input.note),
        by: caller.actor,
        ttlMs,
      };
      return store.write(caller.mind.id, async (tx) => {
        const pending = (await findApprovals(tx, [id])).get(id);
        if (!pending)
          throw new Refusal('NOT_FOUND', `There is no approval "${id}". List the approvals to check the id.`);
        const thread = await threadOf(tx, pending.threadId);
        const card = decideCard(pending, {
          ...decision,
          personTurns: thread.personTurns,
          now: store.clock(),
        });
        await storeCard(tx, caller.actor, thread, card);
        return card;
      });
    },
  };
}
