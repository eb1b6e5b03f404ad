import type { Range } from '../domain/paging.ts';
import type { AgentTask, Worklog, WorklogStatus } from '../domain/worklog/worklog.ts';
import type { Client, Scope } from './database.ts';
import { bulkInsert, inRange, keyedBy, type RowAs, select, sql, texts, withNumbers } from './rows.ts';

type WorklogRow = RowAs<'Worklog', Worklog>;

export const saveWorklogs = bulkInsert(
  'Worklog',
  {
    id: 'TEXT',
    taskId: 'TEXT',
    title: 'TEXT',
    agent: 'TEXT',
    status: 'TEXT',
    entryCount: 'BIGINT',
    bytes: 'BIGINT',
    lastHash: 'TEXT',
    position: 'BIGINT',
    createdAt: 'BIGINT',
    updatedAt: 'BIGINT',
    closedAt: 'BIGINT',
  },
  { key: ['id'], fixed: ['taskId', 'createdAt'] },
);

export async function findWorklogsByTaskId(
  scope: Scope,
  taskIds: readonly string[],
): Promise<Map<string, Worklog>> {
  const query = sql`
    SELECT * FROM "Worklog" WHERE "mindId" = ${scope.mindId} AND "taskId" IN (${texts(scope, taskIds)})`;
  return keyedBy('taskId', await select<WorklogRow>(scope, query));
}

export async function findWorklogs(scope: Scope, ids: readonly string[]): Promise<Map<string, Worklog>> {
  const query = sql`SELECT * FROM "Worklog" WHERE "mindId" = ${scope.mindId} AND "id" IN (${texts(scope, ids)})`;
  const rows = await select<WorklogRow>(scope, query);
  return keyedBy(
    'id',
    rows.filter((row) => row.taskId !== null),
  );
}

export interface WorklogFilter {
  readonly status: WorklogStatus | null;
  readonly quietSince: number | null;
}

export async function listWorklogs(
  { db, mindId }: Scope,
  filter: WorklogFilter,
  range: Range,
): Promise<Worklog[]> {
  const rows = await db.worklog.findMany(
    inRange(range, {
      mindId,
      NOT: { taskId: null },
      status: filter.status ?? undefined,
      updatedAt: { lte: filter.quietSince ?? undefined },
    }),
  );
  return rows.map(withNumbers) as Worklog[];
}

/** Frees the task id and hides the entries at once, however many there are to purge. */
export async function hideWorklog({ db, mindId }: Scope, id: string): Promise<void> {
  await db.worklog.updateMany({ where: { mindId, id }, data: { taskId: null, title: null, agent: null } });
}

export const listHiddenWorklogs = (db: Client) =>
  db.worklog.findMany({ where: { taskId: null }, select: { mindId: true, id: true } });

export async function removeWorklog({ db, mindId }: Scope, id: string): Promise<void> {
  await db.worklog.deleteMany({ where: { mindId, id } });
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
