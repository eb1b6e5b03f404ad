import { hash } from 'node:crypto';
import { type Caller, requireRole } from '../domain/access.ts';
import { Refusal, unavailable } from '../domain/errors.ts';
import { identifier, type Maybe, optionalIdentifier } from '../domain/input.ts';
import { applyUpdate, type LedgerUpdate } from '../domain/ledger/apply-update.ts';
import type { Ledger } from '../domain/ledger/ledger.ts';
import { createCommand, type WorklogCommand } from '../domain/worklog/commands.ts';
import { conversationOf } from '../store/ledgers.ts';
import { newId } from '../store/random.ts';
import { findReceipt, insertReceipt } from '../store/receipts.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Environment } from './environment.ts';
import { ledgerNamed, storeConversation } from './ledger-changes.ts';
import type { LedgerReads } from './ledger-reads.ts';
import { changeWorklog } from './worklog-changes.ts';

export interface UpdateLedgerInput extends LedgerUpdate {
  readonly threadId: string;
  /** Links the ledger to this worklog, creating the worklog if needed. */
  readonly taskId?: Maybe<string>;
  readonly idempotencyKey?: Maybe<string>;
}

/** The same text for the same update, whichever interface sent it and in whatever order its fields came. */
function canonical(update: UpdateLedgerInput): string {
  const { goal, nextAction, plan, steps, addFindings, addOpenQuestions, resolveOpenQuestions } = update;
  return JSON.stringify([
    { goal, nextAction },
    steps?.map(({ number, status, result }) => ({ number, status, result })),
    [plan, addFindings, addOpenQuestions, resolveOpenQuestions, update.complete ?? false, update.taskId],
  ]);
}

async function linkTo(tx: Transaction, actor: string, threadId: string, command: WorklogCommand | null) {
  const [change] = command ? await changeWorklog(tx, { actor, threadId, commands: [command] }) : [];
  return change ? { worklogId: change.worklog.id, taskId: change.worklog.taskId } : null;
}

export function ledgerService({ store }: Environment, reads: LedgerReads) {
  return {
    ...reads,

    /** All or nothing. Unlike a turn it fails when the ledger is broken: a silent loss would be worse. */
    async update(caller: Caller, input: UpdateLedgerInput): Promise<Ledger | null> {
      requireRole(caller, 'AGENT', 'write ledgers');
      const threadId = identifier('threadId', input.threadId);
      const key = optionalIdentifier('idempotencyKey', input.idempotencyKey);
      const receiptName = key === null ? null : { threadId, kind: 'UPDATE' as const, key };
      const linkCommand = input.taskId == null ? null : createCommand({ taskId: input.taskId });
      const text = canonical(input);

      const work = async (tx: Transaction) => {
        const fingerprint = hash('sha256', text);
        const receipt = receiptName && (await findReceipt(tx, receiptName));
        if (receipt?.fingerprint === fingerprint) return ledgerNamed(tx, receipt.ledgerId);
        if (receipt) {
          throw new Refusal(
            'CONFLICT',
            `The idempotencyKey "${key}" already names another update. Use a new key.`,
          );
        }

        const before = await conversationOf(tx, threadId);
        const link = await linkTo(tx, caller.actor, threadId, linkCommand);
        const after = applyUpdate(before, input, { link, newLedgerId: newId() });
        const ledger = await storeConversation(tx, caller.actor, before, after);
        if (receiptName) await insertReceipt(tx, receiptName, { fingerprint, ledgerId: ledger?.id ?? null });
        return ledger;
      };
      return store.write(caller.mind.id, work, text.length).catch((error: unknown) => {
        if (error instanceof Refusal) throw error;
        throw unavailable(
          "The ledger cannot be read or stored, so nothing changed; the server's log has the cause.",
          error,
        );
      });
    },
  };
}
