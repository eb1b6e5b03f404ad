import { type Caller, requireRole } from '../domain/access.ts';
import { Refusal, unavailable } from '../domain/errors.ts';
import { type Approval, fingerprintOf, readToolCall, type ToolCallInput } from '../domain/gate/approval.ts';
import { type Classification, classifyCommand } from '../domain/gate/classifier/classify-command.ts';
import { classifyToolCall } from '../domain/gate/classifier/classify-tool-call.ts';
import { changesState, type Ruling, rule } from '../domain/gate/verdict.ts';
import { agentName, identifier, type Maybe, optionalIdentifier, refuseMoreBytes } from '../domain/input.ts';
import { newThread } from '../domain/ledger/thread.ts';
import { bytesOf, findLiveCards, updateApproval } from '../store/approvals.ts';
import { newId } from '../store/random.ts';
import { findThreads, threadOf } from '../store/threads.ts';
import type { Transaction } from '../store/transaction.ts';
import { storeCard } from './approvals.ts';
import type { Environment } from './environment.ts';

export interface AuthorizeInput extends ToolCallInput {
  readonly threadId: string;
  readonly agent?: Maybe<string>;
  readonly sensitive?: Maybe<boolean>;
  readonly callId?: Maybe<string>;
}

type Request = ReturnType<typeof checkRequest>;

function checkRequest(input: AuthorizeInput) {
  const call = readToolCall(input);
  return {
    call,
    threadId: identifier('threadId', input.threadId),
    agent: agentName(input.agent),
    callId: optionalIdentifier('callId', input.callId),
    sensitive: input.sensitive ?? false,
    classification: classifyToolCall(call),
  };
}

export function gateService({ store }: Environment, approvalTtlMs: number) {
  /** Most calls need no card, and are answered here without the write lock. */
  async function ruleByReading({ mind }: Caller, request: Request): Promise<Ruling | null> {
    const { threadId } = request;
    const thread = (await store.load(mind.id, findThreads, threadId)) ?? newThread(threadId);
    const now = store.clock();
    const cards =
      now < thread.cardsUntil
        ? await store.load(mind.id, findLiveCards, {
            threadId,
            fingerprint: fingerprintOf(request.call),
            now,
          })
        : [];
    const ruling = rule({ ...request, thread, cards: cards ?? [], now });
    return changesState(ruling, thread) ? null : ruling;
  }

  /** Rules again under the lock, so that of many callers racing for one card, one wins. */
  async function ruleAndStore(tx: Transaction, actor: string, request: Request): Promise<Ruling> {
    const { threadId, call } = request;
    const thread = await threadOf(tx, threadId);
    const now = store.clock();
    const name = { threadId, fingerprint: fingerprintOf(call), now };
    const cards = (await findLiveCards(tx, [name])).get(name) ?? [];
    const ruling = rule({ ...request, thread, cards, now });
    if (!changesState(ruling, thread)) return ruling;

    if (ruling.card?.status === 'PENDING') {
      const card = { ...ruling.card, turnId: thread.latestTurnId };
      await updateApproval(tx, card);
      return { ...ruling, card };
    }
    const card: Approval = ruling.card
      ? { ...ruling.card, status: 'USED', usedByCallId: request.callId }
      : {
          ...call,
          id: newId(),
          threadId,
          fingerprint: name.fingerprint,
          agent: request.agent,
          reason: ruling.reason.toWellFormed(),
          status: 'PENDING',
          requestedBy: actor,
          turnId: thread.latestTurnId,
          decidedBy: null,
          decidedAt: null,
          decidedAtPersonTurn: null,
          note: null,
          usedByCallId: null,
          createdAt: now,
          expiresAt: now + approvalTtlMs,
        };
    await storeCard(tx, actor, thread, card);
    return { ...ruling, card };
  }

  return {
    classify(command: string): Classification {
      refuseMoreBytes('command', command, 'textBytes');
      return classifyCommand(command);
    },

    /** Fails closed: when the store is broken the answer is an error, never a verdict. */
    async authorize(caller: Caller, input: AuthorizeInput): Promise<Ruling> {
      requireRole(caller, 'AGENT', 'ask the gate');
      const request = checkRequest(input);
      try {
        return (
          (await ruleByReading(caller, request)) ??
          (await store.write(
            caller.mind.id,
            (tx) => ruleAndStore(tx, caller.actor, request),
            bytesOf(request.call),
          ))
        );
      } catch (error) {
        if (error instanceof Refusal) throw error;
        throw unavailable('The gate cannot reach its store, so it allows nothing.', error);
      }
    },
  };
}
