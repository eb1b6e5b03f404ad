import { randomBytes } from 'node:crypto';
import { type Caller, requireRole } from '../../domain/access.ts';
import { CLOCK } from '../../domain/activity/event.ts';
import { Refusal } from '../../domain/errors.ts';
import type { Approval } from '../../domain/gate/approval.ts';
import {
  cardIdIn,
  type GrantingCard,
  hashOfToken,
  isStillInTurn,
  type RunInput,
  readRun,
  runCard,
  runToken,
  turnOffer,
} from '../../domain/gate/grant.ts';
import type { GateFacts } from '../../domain/gate/verdict.ts';
import { identifier, type Maybe } from '../../domain/input.ts';
import { type ProcessInput, readProcess } from '../../domain/ledger/read-facts.ts';
import { findApprovals, listGrantingCards } from '../../store/approvals.ts';
import type { Scope } from '../../store/database.ts';
import { deleteLiveRun, insertLiveRun, listLiveRuns } from '../../store/receipts.ts';
import { newId } from '../../store/rows.ts';
import { threadGateOf } from '../../store/thread-gates.ts';
import { findThreads } from '../../store/threads.ts';
import type { Chore } from '../../store/upkeep.ts';
import { isGone } from '../../system/processes.ts';
import { endKey, keyService } from '../access/keys.ts';
import { announceCard } from '../activity/indirect-changes.ts';
import type { Environment } from '../environment.ts';
import { storeCard } from './approvals.ts';

const hasGrant = (card: Approval | undefined): card is GrantingCard => card?.grant !== undefined;

async function isActive(scope: Scope, card: GrantingCard, now: number): Promise<boolean> {
  const { grant, threadId, expiresAt, createdAt } = card;
  if (grant.ended) return false;
  if (grant.scope === 'RUN') return now < expiresAt && !(await isGone(grant.process, createdAt));
  return isStillInTurn(card, (await findThreads(scope, [threadId])).get(threadId));
}

/** The cards whose grants are active for this caller. A turn's is for the agent that asked, and a run's for all in it. */
export async function activeGrants(scope: Scope, facts: GateFacts): Promise<GrantingCard[]> {
  const { run, thread, subagent, now } = facts;
  const ofRun = run === null ? [] : [...(await findApprovals(scope, [cardIdIn(run)])).values()];
  const ofTurn = thread.latestTurnId
    ? await listGrantingCards(scope, thread.threadId, thread.latestTurnId)
    : [];
  const isCallers = ({ grant, subagent: asker }: GrantingCard) =>
    grant.scope === 'RUN' ? grant.tokenHash === hashOfToken(run ?? '') : asker === subagent;
  const active: GrantingCard[] = [];
  for (const card of [...ofRun.filter(({ grant }) => grant?.scope === 'RUN'), ...ofTurn].filter(hasGrant)) {
    if (isCallers(card) && (await isActive(scope, card, now))) active.push(card);
  }
  return active;
}

/** A card that has been deleted counts too. */
async function lapsedRuns(scope: Scope, now: number) {
  const lapsed: [string, GrantingCard | null][] = [];
  for (const id of await listLiveRuns(scope)) {
    const card = (await findApprovals(scope, [id])).get(id);
    if (!hasGrant(card)) lapsed.push([id, null]);
    else if (!(await isActive(scope, card, now))) lapsed.push([id, card]);
  }
  return lapsed;
}

/** It only makes the event. An agent that outlasts its grant still needs the run's key. */
export const ANNOUNCE_RUNS: Chore = {
  name: 'announce runs that have lapsed',
  everyMs: 2000,
  isDue: async (scope, now) => (await lapsedRuns(scope, now)).length > 0,
  async step(tx) {
    for (const [id, card] of await lapsedRuns(tx, tx.now)) {
      await deleteLiveRun(tx, id);
      if (card && !card.grant.ended) announceCard(tx, CLOCK, card, 'Its run was killed, or its time is up.');
    }
    return false;
  },
};

export interface StartedRun {
  readonly card: Approval;
  readonly token: string;
  readonly key: string | null;
}

export function grantService({ store }: Environment) {
  return {
    async isActive({ mind }: Caller, card: GrantingCard): Promise<boolean> {
      const now = await store.now(mind.id);
      return store.read(mind.id, (scope) => isActive(scope, card, now));
    },

    turnOffer: async ({ mind }: Caller, card: Approval) =>
      card.status === 'PENDING'
        ? turnOffer(card, await store.load(mind.id, findThreads, card.threadId))
        : null,

    async startRun(
      caller: Caller,
      input: RunInput & { process: ProcessInput; needsKey?: Maybe<boolean> },
    ): Promise<StartedRun> {
      requireRole(caller, 'OPERATOR', 'start a run that may commit');
      const { mind, actor } = caller;
      const run = readRun(input);
      const process = readProcess('process', input.process);
      return store.write(mind.id, async (tx) => {
        const id = newId();
        const token = runToken(process.pid, id, randomBytes(32).toString('hex'));
        const key = input.needsKey ? await keyService(store).createForRun(tx, mind, `run-${id}`) : null;
        const card = runCard(
          run,
          { ...run.terms, scope: 'RUN', tokenHash: hashOfToken(token), process, keyId: key?.id ?? null },
          { id, actor, now: tx.now },
        );
        await storeCard(tx, actor, await threadGateOf(tx, card.threadId), card, 'NEW');
        await insertLiveRun(tx, id);
        return { card, token, key: key?.secret ?? null };
      });
    },

    /** An agent may too, as that only takes leave away. */
    async end(caller: Caller, rawId: string): Promise<Approval> {
      requireRole(caller, 'AGENT', 'end grants');
      const id = identifier('id', rawId);
      return store.write(caller.mind.id, async (tx) => {
        const card = (await findApprovals(tx, [id])).get(id);
        if (!hasGrant(card)) throw new Refusal('NOT_FOUND', `There is no card "${id}" with a grant.`);
        const { grant } = card;
        if (grant.ended) return card;
        const ended = { ...card, grant: { ...grant, ended: true } };
        await storeCard(tx, caller.actor, await threadGateOf(tx, card.threadId), ended, 'GRANT_ENDED');
        if (grant.scope === 'RUN' && grant.keyId) await endKey(tx, grant.keyId, 'as its run ended');
        return ended;
      });
    },
  };
}
