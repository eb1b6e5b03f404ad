import { homedir } from 'node:os';
import { pathsTo } from '../domain/gate/classifier/own-data.ts';
import { isPostgresUrl, sqlitePathOf } from '../store/open-database.ts';
import { authenticationService } from './access/authentication.ts';
import { keyService } from './access/keys.ts';
import type { JwtSettings } from './access/user-tokens.ts';
import { activityService } from './activity/activity.ts';
import { statusService } from './admin/status.ts';
import type { Environment } from './environment.ts';
import { approvalService } from './gate/approvals.ts';
import { gateService } from './gate/gate.ts';
import { policyService, yoloService } from './gate/gate-settings.ts';
import { grantService } from './gate/grants.ts';
import { factService } from './ledger/facts.ts';
import { ledgerService } from './ledger/ledgers.ts';
import { livenessService } from './ledger/liveness.ts';
import { offerService } from './ledger/offers.ts';
import { steeringService } from './ledger/steering.ts';
import { threadService } from './ledger/threads.ts';
import { turnService } from './ledger/turns.ts';
import { entryService } from './worklog/entries.ts';
import { queueService } from './worklog/queue.ts';
import { reportService } from './worklog/reports.ts';
import { statsService } from './worklog/stats.ts';
import { worklogService } from './worklog/worklogs.ts';

export interface ServiceSettings {
  readonly databaseUrl: string;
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
  const liveness = livenessService(environment);
  const turns = turnService(environment, ledgers, reports, liveness);
  const activity = activityService(environment, ledgers, entries);
  const approvalTtlMs = settings.approvalTtlSeconds * 1000;
  const { databaseUrl } = settings;
  const dataFiles = isPostgresUrl(databaseUrl) ? [] : pathsTo(sqlitePathOf(databaseUrl), homedir());
  return {
    authentication: authenticationService(environment, settings.jwt),
    status: statusService(environment),
    keys: keyService(environment.store),
    worklogs: worklogService(environment),
    queue: queueService(environment),
    entries,
    stats: statsService(environment, entries),
    reports,
    ledgers,
    threads: threadService(environment),
    turns,
    offers: offerService(environment, liveness),
    facts: factService(environment, turns, liveness),
    gate: gateService(environment, liveness, approvalTtlMs, dataFiles),
    approvals: approvalService(environment, approvalTtlMs),
    grants: grantService(environment),
    policy: policyService(environment),
    yolo: yoloService(environment, settings.yoloTtlSeconds),
    steering: steeringService(environment, activity),
    activity,
  };
}
