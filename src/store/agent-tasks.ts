import type { AgentTask } from '../domain/worklog/worklog.ts';
import type { Scope } from './database.ts';
import { keyedBy, withNumbers } from './rows.ts';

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
