import { type Caller, requireRole } from '../../domain/access.ts';
import type { Maybe } from '../../domain/input.ts';
import { type Claim, claimTtlMs, lastClaim } from '../../domain/worklog/claim.ts';
import { claimant, claimCommand } from '../../domain/worklog/commands.ts';
import { readLabels } from '../../domain/worklog/queue.ts';
import type { Worklog } from '../../domain/worklog/worklog.ts';
import { firstInQueue } from '../../store/queue.ts';
import { keyedBy } from '../../store/rows.ts';
import type { Chore } from '../../store/upkeep.ts';
import { findWorklogs, listDueClaims, saveWorklogs } from '../../store/worklogs.ts';
import type { Environment } from '../environment.ts';
import { announceClaim, changeWorklog } from './worklog-changes.ts';

const CLAIMS_PER_STEP = 200;

export interface Claimed {
  readonly worklog: Worklog;
  readonly claim: Claim;
}

export interface QueueRequest {
  readonly agent: string;
  /** Only a task that has all of these. */
  readonly labels?: Maybe<readonly string[]>;
  readonly ttlSeconds?: Maybe<number>;
}

/** Makes the events of expired claims and of throttled heartbeats. An expiry also puts its task back in the queue. */
export const ANNOUNCE_CLAIMS: Chore = {
  name: 'announce claims',
  everyMs: 2000,
  isDue: async (scope, now) => (await listDueClaims(scope, now, 1)).length > 0,
  async step(tx) {
    // Read under the mind's lock, so that only one server makes each event.
    const due = await listDueClaims(tx, tx.now, CLAIMS_PER_STEP);
    await saveWorklogs(
      tx,
      due.map((worklog) => announceClaim(tx, worklog)),
      keyedBy('taskId', due),
    );
    return due.length === CLAIMS_PER_STEP;
  },
};

export function queueService({ store }: Environment) {
  return {
    /** Claims the most urgent, oldest free task. Null if there is none. */
    async claimNext(caller: Caller, { ttlSeconds, ...request }: QueueRequest): Promise<Claimed | null> {
      requireRole(caller, 'AGENT', 'claim worklogs');
      const agent = claimant(request.agent);
      const labels = readLabels(request.labels ?? []);
      claimTtlMs(ttlSeconds);
      return store.write(caller.mind.id, async (tx) => {
        while (await ANNOUNCE_CLAIMS.step(tx));
        const id = await firstInQueue(tx, labels);
        const free = id && (await findWorklogs(tx, [id])).get(id);
        if (!free) return null;
        const commands = [claimCommand({ taskId: free.taskId, agent, ttlSeconds })];
        const [{ worklog } = { worklog: free }] = await changeWorklog(tx, { actor: caller.actor, commands });
        return { worklog, claim: lastClaim(worklog) as Claim };
      });
    },
  };
}
