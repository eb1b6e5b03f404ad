import { CLOCK, type EventType } from '../../domain/activity/event.ts';
import { Refusal } from '../../domain/errors.ts';
import { applyCommand, type WorklogChange } from '../../domain/worklog/apply-command.ts';
import { type DeletedClaim, dueNews, hasUnannouncedExpiry, nameHash } from '../../domain/worklog/claim.ts';
import type { WorklogCommand } from '../../domain/worklog/commands.ts';
import { isUuid } from '../../domain/worklog/task-id.ts';
import type { Entry, Worklog } from '../../domain/worklog/worklog.ts';
import { findRetriedEntries } from '../../store/entries.ts';
import { newId } from '../../store/rows.ts';
import type { Transaction } from '../../store/transaction.ts';
import {
  findAgentTasks,
  findDeletedClaims,
  findWorklogsByTaskId,
  saveWorklogs,
} from '../../store/worklogs.ts';

/** Commands that apply in order, all or nothing. */
export interface WorklogRequest {
  readonly actor: string;
  readonly commands: readonly WorklogCommand[];
  /** The conversation that caused them, if one did. */
  readonly threadId?: string;
}

interface Known {
  /** By task id. */
  readonly worklogs: Map<string, Worklog>;
  /** By `retryName`. */
  readonly retried: Map<string, Entry>;
}

const retryName = (worklogId: string, key: string) => `${worklogId} ${key}`;

/**
 * The one path by which worklogs change. However many requests there are, it reads once, decides in
 * memory and writes once. A refused request leaves no trace and does not disturb the others.
 */
export async function changeWorklogs(
  tx: Transaction,
  requests: readonly WorklogRequest[],
): Promise<(WorklogChange[] | Refusal)[]> {
  const commands = requests.flatMap((request) => request.commands);
  const taskIds = [...new Set(commands.map((command) => command.taskId))];
  const registered = await findAgentTasks(tx, taskIds.filter(isUuid));
  const known = await loadKnown(tx, taskIds, commands);
  const stored = new Map(known.worklogs);
  const changed = new Map<string, Worklog>();
  const appended: Entry[] = [];
  const deletedClaims = await findDeletedClaims(
    tx,
    commands
      .filter(({ claim, taskId }) => claim && !stored.get(taskId)?.claimGeneration)
      .map(({ taskId }) => nameHash(taskId)),
  );

  // A feed hears that a claim expired before it hears of what followed, even if the chore has not come by yet.
  for (const worklog of stored.values()) {
    if (!hasUnannouncedExpiry(worklog, tx.now)) continue;
    const expired = announceClaim(tx, worklog);
    known.worklogs.set(expired.taskId, expired);
    changed.set(expired.id, expired);
  }

  const results = requests.map((request) => {
    try {
      const changes = decideRequest(tx, request, known, registered, deletedClaims);
      for (const change of changes) {
        if (change.worklog === known.worklogs.get(change.worklog.taskId)) continue;
        remember(known, change);
        changed.set(change.worklog.id, change.worklog);
        if (change.entry) appended.push(change.entry);
        record(tx, request, change);
      }
      return changes;
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  });

  await saveWorklogs(tx, [...changed.values()], stored, appended);
  return results;
}

/** For a change that is part of a larger write, which its refusal must undo. */
export async function changeWorklog(tx: Transaction, request: WorklogRequest): Promise<WorklogChange[]> {
  const [result = []] = await changeWorklogs(tx, [request]);
  if (result instanceof Refusal) throw result;
  return result;
}

/** Records the event that a claim owes. The caller saves the worklog that it returns. */
export function announceClaim(tx: Transaction, before: Worklog): Worklog {
  const { worklog, event } = dueNews(before, tx.now);
  record(
    tx,
    { actor: CLOCK },
    { worklog, entry: null, events: event ? [event] : [], agent: worklog.claimAgent },
  );
  return worklog;
}

async function loadKnown(tx: Transaction, taskIds: string[], commands: WorklogCommand[]): Promise<Known> {
  const worklogs = await findWorklogsByTaskId(tx, taskIds);
  const keys: [string, string][] = [];
  for (const { taskId, idempotencyKey } of commands) {
    const worklog = worklogs.get(taskId);
    if (worklog && idempotencyKey !== null) keys.push([worklog.id, idempotencyKey]);
  }
  const entries = await findRetriedEntries(tx, keys);
  return {
    worklogs,
    retried: new Map(entries.map((entry) => [retryName(entry.worklogId, entry.idempotencyKey ?? ''), entry])),
  };
}

function decideRequest(
  tx: Transaction,
  { commands }: WorklogRequest,
  known: Known,
  registered: ReadonlyMap<string, unknown>,
  deletedClaims: ReadonlyMap<string, DeletedClaim>,
): WorklogChange[] {
  const own: Known = { worklogs: new Map(), retried: new Map() };
  let { position, stamp } = tx.head;
  return commands.map((command) => {
    const { taskId, idempotencyKey, content } = command;
    const worklog = own.worklogs.get(taskId) ?? known.worklogs.get(taskId);
    const name =
      worklog && idempotencyKey !== null && content !== null ? retryName(worklog.id, idempotencyKey) : '';
    const change = applyCommand(command, {
      worklog,
      retried: own.retried.get(name) ?? known.retried.get(name),
      isRegistered: registered.has(taskId),
      deletedClaim: command.claim ? deletedClaims.get(nameHash(taskId)) : undefined,
      head: { position, stamp },
      now: tx.now,
      newId,
    });
    position += change.events.length;
    remember(own, change);
    return change;
  });
}

function remember(known: Known, { worklog, entry }: WorklogChange): void {
  known.worklogs.set(worklog.taskId, worklog);
  if (entry?.idempotencyKey != null) known.retried.set(retryName(worklog.id, entry.idempotencyKey), entry);
}

const CLAIM_EVENTS: readonly EventType[] = [
  'WORKLOG_CLAIMED',
  'CLAIM_RENEWED',
  'CLAIM_EXPIRED',
  'WORKLOG_RELEASED',
];

function record(
  tx: Transaction,
  { actor, threadId }: Omit<WorklogRequest, 'commands'>,
  { worklog, entry, events, agent }: Pick<WorklogChange, 'worklog' | 'entry' | 'events' | 'agent'>,
): void {
  for (const type of events) {
    const bytes = type === 'ENTRY_ADDED' ? entry?.bytes : 0;
    tx.record({
      type,
      actor,
      agent: type === 'ENTRY_ADDED' ? null : agent,
      claimGeneration: CLAIM_EVENTS.includes(type) ? worklog.claimGeneration : null,
      threadId,
      taskId: worklog.taskId,
      worklogId: worklog.id,
      status: worklog.status,
      bytes,
    });
  }
}
