import type { Window } from '../domain/paging.ts';
import type { DeletedClaim } from '../domain/worklog/claim.ts';
import type { TaskKey } from '../domain/worklog/task-id.ts';
import type { AgentTask, Entry, Worklog } from '../domain/worklog/worklog.ts';
import { tailsOf } from './block-keys.ts';
import { countWorklogs, removeEmptyCounts } from './counts.ts';
import type { Scope } from './database.ts';
import { deleteEntries, indexEntriesAgain, insertEntries, nextChunk } from './entries.ts';
import { forgetAgents } from './events.ts';
import { dequeue, enqueue, isQueuedAlike } from './queue.ts';
import {
  bulkInsert,
  empty,
  keyedBy,
  type RowAs,
  raw,
  type Sql,
  select,
  sql,
  texts,
  withNumbers,
} from './rows.ts';
import { indexNames, unindexNames } from './search.ts';

export type WorklogRow = RowAs<'Worklog', Omit<Worklog, 'labels'> & { readonly labels: string | null }>;

/** `Extra` names the query's further columns. */
export const selectWorklogs = async <Extra = unknown>(
  scope: Scope,
  query: Sql,
): Promise<(Worklog & Extra)[]> =>
  (await select<WorklogRow & Extra>(scope, query)).map((row) => ({
    ...row,
    labels: row.labels === null ? [] : JSON.parse(row.labels),
  }));

const writeRows = bulkInsert(
  'Worklog',
  {
    id: 'TEXT',
    taskId: 'TEXT',
    title: 'TEXT',
    agent: 'TEXT',
    latestAgent: 'TEXT',
    repository: 'TEXT',
    status: 'TEXT',
    entryCount: 'BIGINT',
    bytes: 'BIGINT',
    lastHash: 'TEXT',
    position: 'BIGINT',
    createdAt: 'BIGINT',
    updatedAt: 'BIGINT',
    closedAt: 'BIGINT',
    recorded: 'BOOLEAN',
    backdated: 'BOOLEAN',
    claimGeneration: 'BIGINT',
    claimAgent: 'TEXT',
    claimTtlMs: 'BIGINT',
    claimExpiresAt: 'BIGINT',
    claimDueAt: 'BIGINT',
    claimQuietUntil: 'BIGINT',
    labels: 'TEXT',
    priority: 'BIGINT',
    queuePosition: 'BIGINT',
    tail: 'TEXT',
  },
  { key: ['id'], fixed: ['taskId', 'createdAt'], summed: ['tail'] },
);

/** The rows alone. `saveWorklogs` also keeps the counts, the queue and the search index. */
export function writeWorklogs(scope: Scope, worklogs: readonly Worklog[], appended: readonly Entry[] = []) {
  const tails = tailsOf(appended);
  return writeRows(
    scope,
    worklogs.map((worklog) => ({
      ...worklog,
      labels: worklog.labels.length > 0 ? JSON.stringify(worklog.labels) : null,
      tail: tails.get(worklog.id) ?? '',
    })),
  );
}

const isCountedAlike = (a: Worklog, b: Worklog) =>
  a.status === b.status &&
  a.agent === b.agent &&
  a.latestAgent === b.latestAgent &&
  a.repository === b.repository;

/** With their new entries. `stored` holds, by task id, those that are in the database, as they are there. */
export async function saveWorklogs(
  scope: Scope,
  worklogs: readonly Worklog[],
  stored: ReadonlyMap<string, Worklog>,
  appended: readonly Entry[] = [],
): Promise<void> {
  const differing = (isAlike: (before: Worklog, after: Worklog) => boolean) =>
    worklogs.filter((worklog) => {
      const before = stored.get(worklog.taskId);
      return !before || !isAlike(before, worklog);
    });
  const storedOf = (changed: Worklog[]) => changed.flatMap(({ taskId }) => stored.get(taskId) ?? []);

  await writeWorklogs(scope, worklogs, appended);
  const recounted = differing(isCountedAlike);
  await countWorklogs(scope, storedOf(recounted), recounted);
  const requeued = differing(isQueuedAlike);
  await dequeue(
    scope,
    storedOf(requeued).map(({ id }) => id),
  );
  await enqueue(scope, requeued);
  const renamed = differing((before, after) => before.title === after.title);
  await unindexNames(
    scope,
    storedOf(renamed).map(({ id }) => id),
  );
  await indexNames(scope, renamed);
  for (const worklog of worklogs) {
    const before = stored.get(worklog.taskId);
    if (before && before.repository !== worklog.repository) await indexEntriesAgain(scope, worklog);
  }
  await insertEntries(scope, appended, keyedBy('id', worklogs));
}

export async function findWorklogsByTaskId(
  scope: Scope,
  taskIds: readonly string[],
): Promise<Map<string, Worklog>> {
  const query = sql`
    SELECT * FROM "Worklog" WHERE "mindId" = ${scope.mindId} AND "taskId" IN (${texts(scope, taskIds)})`;
  return keyedBy('taskId', await selectWorklogs(scope, query));
}

export async function findWorklogs(scope: Scope, ids: readonly string[]): Promise<Map<string, Worklog>> {
  const query = sql`SELECT * FROM "Worklog" WHERE "mindId" = ${scope.mindId} AND "id" IN (${texts(scope, ids)})`;
  const rows = await selectWorklogs(scope, query);
  return keyedBy(
    'id',
    rows.filter((row) => row.taskId !== null),
  );
}

export const findOwners = (scope: Scope, entries: readonly { worklogId: string }[]) =>
  findWorklogs(scope, [...new Set(entries.map((entry) => entry.worklogId))]);

/** Frees the task id and hides the entries at once, however many there are to purge. */
export async function hideWorklog(scope: Scope, worklog: Worklog): Promise<void> {
  await scope.db.worklog.updateMany({
    where: { mindId: scope.mindId, id: worklog.id },
    data: { taskId: null, claimDueAt: null },
  });
  await countWorklogs(scope, [worklog], []);
  await unindexNames(scope, [worklog.id]);
  await dequeue(scope, [worklog.id]);
  await forgetAgents(scope, worklog);
}

/** The worklogs whose claim owes an event. */
export const listDueClaims = (scope: Scope, now: number, limit: number) =>
  selectWorklogs(
    scope,
    sql`SELECT * FROM "Worklog" WHERE "mindId" = ${scope.mindId} AND "claimDueAt" <= ${now}
        ORDER BY "claimDueAt" LIMIT ${limit}`,
  );

export const saveDeletedClaims = bulkInsert(
  'DeletedClaim',
  { taskHash: 'TEXT', generation: 'BIGINT', holderHash: 'TEXT', heldUntil: 'BIGINT' },
  { key: ['taskHash'], fixed: [] },
);

export async function findDeletedClaims(
  scope: Scope,
  taskHashes: readonly string[],
): Promise<Map<string, DeletedClaim>> {
  if (taskHashes.length === 0) return new Map();
  const query = sql`
    SELECT * FROM "DeletedClaim" WHERE "mindId" = ${scope.mindId} AND "taskHash" IN (${texts(scope, taskHashes)})`;
  return keyedBy('taskHash', await select<RowAs<'DeletedClaim', DeletedClaim>>(scope, query));
}

export const findHiddenWorklog = ({ db, mindId }: Scope) =>
  db.worklog.findFirst({ where: { mindId, taskId: null }, select: { id: true } });

/** Deletes one chunk of a hidden worklog's entries, or at last its row. Returns whether there was any to do. */
export async function purgeChunk(scope: Scope): Promise<boolean> {
  const hidden = await findHiddenWorklog(scope);
  if (!hidden) return false;
  const positions = await nextChunk(scope, hidden.id, 0);
  if (positions.length > 0) await deleteEntries(scope, positions);
  else {
    await scope.db.worklog.deleteMany({ where: { mindId: scope.mindId, id: hidden.id } });
    await removeEmptyCounts(scope);
  }
  return true;
}

export async function findAgentTasks(
  { db, mindId }: Scope,
  uuids: readonly string[],
): Promise<Map<string, AgentTask>> {
  if (uuids.length === 0) return new Map();
  const rows = await db.agentTask.findMany({ where: { mindId, uuid: { in: [...uuids] } } });
  return keyedBy('uuid', rows.map(withNumbers));
}

export async function insertAgentTask({ db, mindId }: Scope, task: AgentTask): Promise<void> {
  await db.agentTask.create({ data: { ...task, mindId } });
}

export async function findAgentTasksById(
  { db, mindId }: Scope,
  ids: readonly string[],
): Promise<Map<string, AgentTask>> {
  return keyedBy(
    'id',
    (await db.agentTask.findMany({ where: { mindId, id: { in: [...ids] } } })).map(withNumbers),
  );
}

export function listAgentTasks(scope: Scope, window: Window<TaskKey>): Promise<AgentTask[]> {
  const { above, below, take } = window;
  const order = raw(window.order);
  return select<RowAs<'AgentTask', AgentTask>>(
    scope,
    sql`SELECT * FROM "AgentTask" WHERE "mindId" = ${scope.mindId}
          ${above ? sql`AND ("createdAt", "uuid") > (${above.createdAt}, ${above.uuid})` : empty}
          ${below ? sql`AND ("createdAt", "uuid") < (${below.createdAt}, ${below.uuid})` : empty}
        ORDER BY "createdAt" ${order}, "uuid" ${order} LIMIT ${take}`,
  );
}
