import { hash } from 'node:crypto';
import { type Caller, requireRole } from '../../domain/access.ts';
import type { Budget } from '../../domain/budget.ts';
import { badField, fieldRefusal, Refusal, unavailable } from '../../domain/errors.ts';
import { agentName, identifier, type Maybe, optionalIdentifier } from '../../domain/input.ts';
import type { LedgerUpdate } from '../../domain/ledger/apply-update.ts';
import { NO_PRESENCE } from '../../domain/ledger/facts.ts';
import type { Ledger, LedgerStatus } from '../../domain/ledger/ledger.ts';
import { maskUpdate } from '../../domain/ledger/mask-update.ts';
import type { Page, PageRequest } from '../../domain/paging.ts';
import { createCommand } from '../../domain/worklog/commands.ts';
import { nameQuery } from '../../domain/worklog/search.ts';
import type { Worklog } from '../../domain/worklog/worklog.ts';
import {
  findActiveLedgerIds,
  findConversations,
  findLedgerSizes,
  findLedgers,
  findLinkedLedgerIds,
  listLedgerIds,
  searchLedgerIds,
} from '../../store/ledgers.ts';
import { findReceipt, insertReceipt } from '../../store/receipts.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Environment } from '../environment.ts';
import { readPage } from '../pages.ts';
import { ConversationWrite } from './conversation-write.ts';
import { ledgerNamed } from './ledger-changes.ts';

export interface LedgerListing extends PageRequest {
  readonly threadId?: Maybe<string>;
  readonly status?: Maybe<LedgerStatus>;
  readonly ended?: Maybe<boolean>;
  /** Each of its words is somewhere in the goal. */
  readonly text?: Maybe<string>;
}

export type LedgerService = ReturnType<typeof ledgerService>;

/** Narrows the type only: `store.load` has already thrown the Error that stands for a corrupt row. */
const sound = <Value>(value: Value) => (value ?? null) as Exclude<NonNullable<Value>, Error> | null;

export interface UpdateLedgerInput extends LedgerUpdate {
  readonly threadId: string;
  /** Links the ledger to this worklog, creating the worklog if needed. */
  readonly taskId?: Maybe<string>;
  /** Who writes the entries of ended steps. */
  readonly agent?: Maybe<string>;
  /** The claim on the linked worklog under which the caller writes. */
  readonly claimGeneration?: Maybe<number>;
  readonly idempotencyKey?: Maybe<string>;
  readonly keepSecrets?: Maybe<boolean>;
}

/** The same text for the same update, whichever interface sent it and in whatever order its fields came. */
function canonical(update: UpdateLedgerInput): string {
  const { goal, nextAction, plan, steps, addFindings, addOpenQuestions, resolveOpenQuestions } = update;
  return JSON.stringify([
    { goal, nextAction },
    steps?.map(({ number, status, result }) => ({ number, status, result })),
    [plan, addFindings, addOpenQuestions, resolveOpenQuestions, update.complete ?? false, update.taskId],
    ...(update.putSteps
      ? [update.putSteps.map(({ key, text, status, remove }) => [key, text, status, remove])]
      : []),
    ...(update.keepSecrets ? ['keepSecrets'] : []),
  ]);
}

/** Renews the claim, or refuses the update. A thread whose ledger was adopted still knows its worklog. */
async function fence(write: ConversationWrite, claimGeneration: number): Promise<void> {
  const taskId = write.ledger?.link?.taskId ?? (await write.worklog(write.thread.worklogId))?.taskId;
  if (taskId === undefined) {
    const problem = 'names a claim, but the thread has no worklog. Send taskId too, or leave it out.';
    throw write.thread.worklogId === null
      ? badField('claimGeneration', problem)
      : fieldRefusal('CONFLICT', 'claimGeneration', 'is of a worklog that was deleted.', {
          reason: 'DELETED',
        });
  }
  await write.change(createCommand({ taskId, claimGeneration }));
}

export function ledgerService({ store }: Environment) {
  async function byId({ mind }: Caller, id: string, budget: Budget): Promise<Ledger | null> {
    budget.spend((await store.load(mind.id, findLedgerSizes, id))?.bytes ?? 0);
    return sound(await store.load(mind.id, findLedgers, id));
  }

  const conversation = async ({ mind }: Caller, threadId: string) =>
    sound(await store.load(mind.id, findConversations, threadId));

  return {
    byId,
    conversation,

    active: async (caller: Caller, threadId: string) =>
      (await conversation(caller, identifier('threadId', threadId)))?.ledger ?? null,

    /** Like `active`, for a list of threads: a ledger's size is counted before it is loaded. */
    async activeWithin(caller: Caller, threadId: string, budget: Budget): Promise<Ledger | null> {
      const id = await store.load(caller.mind.id, findActiveLedgerIds, threadId);
      return id === undefined ? null : byId(caller, id, budget);
    },

    /** The ledger that was linked to the worklog last. */
    async linkedTo(caller: Caller, worklog: Worklog, budget: Budget): Promise<Ledger | null> {
      const id = await store.load(caller.mind.id, findLinkedLedgerIds, worklog.id);
      return id === undefined ? null : byId(caller, id, budget);
    },

    /** Newest first. */
    async list(caller: Caller, listing: LedgerListing, budget: Budget): Promise<Page<Ledger>> {
      const filter = {
        threadId: optionalIdentifier('threadId', listing.threadId),
        status: listing.status ?? null,
        ended: listing.ended ?? false,
      };
      const words = nameQuery(listing.text);
      const mindId = caller.mind.id;
      return readPage(store, caller.mind, listing, {
        order: 'desc',
        fetch: (range) =>
          words.length === 0
            ? store.read(mindId, (scope) => listLedgerIds(scope, filter, range))
            : store.roundRobin(mindId, () =>
                store.read(mindId, (scope) => searchLedgerIds(scope, filter, words, range)),
              ),
        node: ({ id }) => byId(caller, id, budget),
      });
    },

    /** All or nothing. Unlike a turn it fails when the ledger is broken: a silent loss would be worse. */
    async update(caller: Caller, input: UpdateLedgerInput) {
      requireRole(caller, 'AGENT', 'write ledgers');
      const threadId = identifier('threadId', input.threadId);
      const key = optionalIdentifier('idempotencyKey', input.idempotencyKey);
      const receiptName = key === null ? null : { threadId, kind: 'UPDATE' as const, key };
      const agent = agentName(input.agent);
      const { taskId, claimGeneration } = input;
      const linkCommand = taskId == null ? null : createCommand({ taskId, agent, claimGeneration });
      const text = canonical(input);
      const { update, maskedSecrets } = maskUpdate(input, input.keepSecrets);

      const work = async (tx: Transaction) => {
        const fingerprint = hash('sha256', text);
        const receipt = receiptName && (await findReceipt(tx, receiptName));
        if (receipt?.fingerprint === fingerprint) return ledgerNamed(tx, receipt.ledgerId);
        if (receipt) {
          throw fieldRefusal(
            'CONFLICT',
            'idempotencyKey',
            `"${key}" already names another update. Use a new key.`,
            { reason: 'KEY_REUSED' },
          );
        }

        const write = await ConversationWrite.begin(tx, caller.actor, threadId);
        const repository = write.thread.place?.repository ?? null;
        const worklog = linkCommand && (await write.change({ ...linkCommand, repository }));
        if (!linkCommand && claimGeneration != null) await fence(write, claimGeneration);
        const link = worklog && { worklogId: worklog.id, taskId: worklog.taskId };
        const presence = { ...NO_PRESENCE, agent: write.thread.agent ?? agent };
        await write.apply({ type: 'SEEN', presence, line: null });
        const change = await write.apply({ type: 'UPDATE', update, link }, { agent });
        await write.save();
        const ledger = change.ended ?? change.ledger;
        if (receiptName) await insertReceipt(tx, receiptName, { fingerprint, ledgerId: ledger?.id ?? null });
        return ledger;
      };
      const ledger = await store.write(caller.mind.id, work, text.length).catch((error: unknown) => {
        if (error instanceof Refusal) throw error;
        throw unavailable(
          "The ledger cannot be read or stored, so nothing changed; the server's log has the cause.",
          error,
        );
      });
      return { ledger, maskedSecrets };
    },
  };
}
