import { activityService } from './activity.ts';
import { approvalService } from './approvals.ts';
import { authenticationService } from './authentication.ts';
import { entryService } from './entries.ts';
import type { Environment } from './environment.ts';
import { gateService } from './gate.ts';
import { policyService, yoloService } from './gate-settings.ts';
import { keyService } from './keys.ts';
import { ledgerService } from './ledgers.ts';
import { keepPruning } from './pruning.ts';
import { reportService } from './reports.ts';
import { statsService } from './stats.ts';
import { statusService } from './status.ts';
import { threadService } from './threads.ts';
import { turnService } from './turns.ts';
import type { JwtSettings } from './user-tokens.ts';
import { worklogService } from './worklogs.ts';

export interface ServiceSettings {
  readonly jwt: JwtSettings | null;
  /** Null means that windows do not expire. */
  readonly yoloTtlSeconds: number | null;
  readonly approvalTtlSeconds: number;
  /** Null means that nothing is pruned. */
  readonly pruneOlderThanMs: number | null;
}

export type Services = ReturnType<typeof createServices>;

/** What every interface calls. A service checks the caller and the input, decides, and commits with the event. */
export function createServices(environment: Environment, settings: ServiceSettings) {
  const ledgers = ledgerService(environment);
  const entries = entryService(environment);
  const reports = reportService(environment, ledgers);
  const approvalTtlMs = settings.approvalTtlSeconds * 1000;
  if (settings.pruneOlderThanMs !== null) keepPruning(environment.store, settings.pruneOlderThanMs);
  return {
    authentication: authenticationService(environment, settings.jwt),
    status: statusService(environment),
    keys: keyService(environment.store),
    worklogs: worklogService(environment),
    entries,
    stats: statsService(environment),
    reports,
    ledgers,
    threads: threadService(environment),
    turns: turnService(environment, ledgers, reports),
    gate: gateService(environment, approvalTtlMs),
    approvals: approvalService(environment, approvalTtlMs),
    policy: policyService(environment),
    yolo: yoloService(environment, settings.yoloTtlSeconds),
    activity: activityService(environment, ledgers, entries),
  };
}
