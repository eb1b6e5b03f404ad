import { type Caller, requireRole } from '../../domain/access.ts';
import { Refusal, unavailable } from '../../domain/errors.ts';
import type { Approval } from '../../domain/gate/approval.ts';
import { type CardText, cardTextOf } from '../../domain/gate/card-text.ts';
import { type Classification, classifyCommand } from '../../domain/gate/classifier/classify-command.ts';
import { classifyToolCall } from '../../domain/gate/classifier/classify-tool-call.ts';
import { covers, usedUnder } from '../../domain/gate/grant.ts';
import type { GatePolicy } from '../../domain/gate/policy.ts';
import {
  fingerprintOf,
  type GateInput,
  type GateRequest,
  readGateRequest,
} from '../../domain/gate/tool-call.ts';
import {
  changedCard,
  type GateFacts,
  needsText,
  newCard,
  permit,
  type Ruling,
  refreshedCard,
  rule,
  toolsOff,
} from '../../domain/gate/verdict.ts';
import { NO_CIRCUMSTANCES } from '../../domain/gate/warnings.ts';
import { identifier, type Maybe, refuseMoreBytes } from '../../domain/input.ts';
import type { Notice } from '../../domain/ledger/thread.ts';
import { bytesOf, findLiveCards, updateApproval } from '../../store/approvals.ts';
import { newId } from '../../store/rows.ts';
import type { Finder } from '../../store/store.ts';
import { findGates, newGate } from '../../store/thread-gates.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Environment } from '../environment.ts';
import type { LivenessService } from '../ledger/liveness.ts';
import { storeCard } from './approvals.ts';
import { circumstancesOf } from './circumstances.ts';
import { activeGrants } from './grants.ts';

/** Reading more text than this takes long enough that minds must share the time. */
const HEAVY_CHARACTERS = 16_384;

type PolicyRuling = Ruling & { readonly policy: GatePolicy };
export type GateAnswer = PolicyRuling & {
  readonly notices: readonly Notice[];
  readonly noticesWait?: boolean;
};

type Request = GateRequest & { readonly classification: Classification };
/** `hasAllWarnings` is false if the conversation could not be read. No grant covers such a call. */
type Description = { readonly text: CardText; readonly hasAllWarnings: boolean };
type Lookup = <Key, Value>(finder: Finder<Key, Value>, key: Key) => Promise<Value | undefined>;

async function factsOf(lookUp: Lookup, request: Request, now: number): Promise<GateFacts> {
  const { threadId, call } = request;
  const { thread, policy } = (await lookUp(findGates, threadId)) ?? newGate(threadId);
  const name = now < thread.cardsUntil && { threadId, fingerprint: fingerprintOf(call), now };
  const cards = (name && (await lookUp(findLiveCards, name))) || [];
  return { thread, policy, cards, now, ...request };
}

export function gateService(
  { store, log }: Environment,
  liveness: LivenessService,
  ttlMs: number,
  dataFiles: readonly string[],
) {
  async function fairly<Result>(
    { mind }: Caller,
    texts: (string | null)[],
    work: () => Result,
  ): Promise<Result> {
    const isHeavy = texts.some((text) => text !== null && text.length > HEAVY_CHARACTERS);
    return isHeavy ? store.roundRobin(mind.id, async () => work()) : work();
  }

  /** A broken ledger costs a card its task, and never its verdict. */
  async function describe(caller: Caller, facts: GateFacts): Promise<Description> {
    const { threadId, call } = facts;
    const circumstances = await store
      .read(caller.mind.id, (scope) => circumstancesOf(scope, facts))
      .catch((error: unknown) => {
        log.warn({ err: error, threadId }, 'A card is made without its task');
        return NO_CIRCUMSTANCES;
      });
    const text = await fairly(caller, [call.command, call.arguments], () => cardTextOf(facts, circumstances));
    return { text, hasAllWarnings: circumstances !== NO_CIRCUMSTANCES };
  }

  /**
   * Rules again under the write lock, so that only one of many racing callers spends a card.
   * Null if the call turns out to need a card's text, and that was not prepared.
   */
  async function ruleAndStore(
    tx: Transaction,
    actor: string,
    request: Request,
    described: Description | null,
  ) {
    const text = described?.text;
    const facts = await factsOf(async (finder, key) => (await finder(tx, [key])).get(key), request, tx.now);
    const ruling = { policy: facts.policy, ...rule(facts) };
    const wantsText = needsText(facts, ruling);
    if (wantsText && !text) return null;
    const resting = (card: Approval) => ({
      ...ruling,
      card,
      reason: ruling.verdict === 'ASK' ? card.reason : ruling.reason,
    });

    if (wantsText && text) {
      if (ruling.outdated && !ruling.card) {
        const expired = { ...ruling.outdated, status: 'EXPIRED', expiresAt: tx.now } as const;
        await storeCard(tx, actor, facts.thread, expired, 'OUTDATED');
      }
      const card = ruling.card ?? newCard(facts, ruling, { text, id: newId(), actor, ttlMs });
      const grants = described.hasAllWarnings && facts.report ? await activeGrants(tx, facts) : [];
      const granting = grants.find(({ grant }) => covers(grant, facts, text));
      if (granting) {
        const used = usedUnder(granting, refreshedCard(card, text) ?? card, facts.callId);
        await storeCard(tx, actor, facts.thread, used, ruling.card ? undefined : 'NEW');
        return { policy: facts.policy, ...permit(used, facts) };
      }
      if (!ruling.card) {
        await storeCard(tx, actor, facts.thread, card, 'NEW');
        return resting(card);
      }
    }

    const changed = changedCard(facts, ruling);
    const current = changed ?? ruling.card;
    const refreshed = wantsText && text && current && refreshedCard(current, text);
    if (refreshed) await storeCard(tx, actor, facts.thread, refreshed, 'REFRESHED');
    else if (changed?.status === 'USED') await storeCard(tx, actor, facts.thread, changed);
    else if (changed) await updateApproval(tx, changed);
    return current ? resting(refreshed || current) : ruling;
  }

  async function answer(caller: Caller, request: Request, now: number): Promise<PolicyRuling> {
    const { mind, actor } = caller;
    const facts = await factsOf((finder, key) => store.load(mind.id, finder, key), request, now);
    const ruling = rule(facts);
    // Most calls change no card, and are answered without the write lock.
    const wantsText = needsText(facts, ruling);
    if (!wantsText && !changedCard(facts, ruling)) return { policy: facts.policy, ...ruling };
    const described = wantsText ? await describe(caller, facts) : null;
    const stored = await store.write(
      mind.id,
      (tx) => ruleAndStore(tx, actor, request, described),
      bytesOf(request.call),
    );
    return stored ?? answer(caller, request, await store.now(mind.id));
  }

  /** A hold or the lock denies even a call that cannot be read: a client may take a refusal as leave to go on. */
  async function readOrDeny({ mind }: Caller, input: GateInput): Promise<GateRequest | PolicyRuling> {
    try {
      return readGateRequest(input);
    } catch (refusal) {
      const now = await store.now(mind.id);
      const gate = await store.load(mind.id, findGates, identifier('threadId', input.threadId));
      const denial = gate && toolsOff(gate.thread, now);
      if (denial) return { ...denial, policy: gate.policy };
      throw refusal;
    }
  }

  return {
    async classify(caller: Caller, command: string): Promise<Classification> {
      refuseMoreBytes('command', command, 'textBytes');
      return fairly(caller, [command], () => classifyCommand(command, dataFiles));
    },

    /** Fails closed: when the store is broken the answer is an error, never a verdict. */
    async authorize(
      caller: Caller,
      input: GateInput & { takesNotices?: Maybe<boolean> },
    ): Promise<GateAnswer> {
      requireRole(caller, 'AGENT', 'ask the gate');
      try {
        const request = await readOrDeny(caller, input);
        if ('verdict' in request) return { ...request, notices: [] };
        const { call } = request;
        const classification = await fairly(caller, [call.command, call.arguments], () =>
          classifyToolCall(call, dataFiles),
        );
        const now = await store.now(caller.mind.id);
        // Both are asked for in one tick, so they share the gate's one statement.
        const [gate, ruling] = await Promise.all([
          store.load(caller.mind.id, findGates, request.threadId),
          answer(caller, { classification, ...request }, now),
        ]);
        // A caller that will ask again may be killed while it waits, and what it had taken would be lost.
        const asksAgain =
          ruling.verdict === 'ASK' && (ruling.needsReport || (!ruling.askAtPrompt && !!request.waitSeconds));
        const sign = {
          threadId: request.threadId,
          isSubagent: input.subagent != null,
          takesNotices: !asksAgain && (input.takesNotices ?? false),
        };
        const notices = await liveness.noteToolCall(caller, sign, gate?.pulse ?? null, now);
        return { ...ruling, notices, noticesWait: !sign.takesNotices && (gate?.pulse?.hasNotices ?? false) };
      } catch (error) {
        if (error instanceof Refusal) throw error;
        throw unavailable('The gate cannot reach its store, so it allows nothing.', error);
      }
    },
  };
}
