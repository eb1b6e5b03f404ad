import { badField, badInput, Refusal } from '../errors.ts';
import { identifier, type Maybe } from '../input.ts';
import type { AgentTask } from './worklog.ts';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
/** Three whole groups or more, and then only what a UUID would go on with. Less may be a name: `20260131-1200`. */
const CUT_UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){2}(-[0-9a-f]{0,3}|-[0-9a-f]{4}(-[0-9a-f]{0,11})?)?$/i;
/** A date and two numbers, such as `20260131-1200-0001`. */
const DATED_NAME = /^20\d\d[01]\d[0-3]\d-\d{4}-\d{4}(-\d{1,4})?$/;
/** These name REST routes. */
const RESERVED = new Set(['push', 'create', 'list']);

export const isUuid = (taskId: string) => UUID.test(taskId);

export function readTaskId(text: string): string {
  const taskId = identifier('taskId', text);
  return isUuid(taskId) ? taskId.toLowerCase() : taskId;
}

export const optionalTaskId = (text: Maybe<string>) => (text == null ? null : readTaskId(text));

export function writableTaskId(text: string): string {
  const taskId = readTaskId(text);
  if (RESERVED.has(taskId)) throw badField('taskId', `"${taskId}" is reserved for a route. Choose another.`);
  return taskId;
}

export function readUuid(text: string): string {
  const uuid = identifier('uuid', text);
  if (!isUuid(uuid)) throw badField('uuid', 'is not in the form 8-4-4-4-12 hexadecimal digits.');
  return uuid.toLowerCase();
}

/** A registered task has no position, so the list of them is in order of these. */
export type TaskKey = Pick<AgentTask, 'createdAt' | 'uuid'>;

export const taskCursor = ({ createdAt, uuid }: TaskKey) => `t${createdAt}-${uuid}`;

export function parseTaskCursor(cursor: string): TaskKey {
  const [, createdAt, uuid = ''] = /^t(\d{1,15})-(.{36})$/.exec(cursor) ?? [];
  if (!isUuid(uuid)) throw badInput('The cursor is malformed. Send one exactly as agentTasks gave it.');
  return { createdAt: Number(createdAt), uuid };
}

const taskNotFound = (message: string, hint: string) =>
  new Refusal('TASK_NOT_FOUND', `${message} ${hint}`, { hint });

export const noSuchWorklog = (taskId: string) =>
  taskNotFound(
    `There is no worklog "${taskId}".`,
    'List the worklogs to check the id, or push an entry first.',
  );

/** Only GraphQL can register a task, so the other interfaces give another hint. */
export const UNREGISTERED = {
  graphql: 'Register it with registerAgentTask, or use a free-form id such as "run-145-ci-27".',
  elsewhere: 'Use a free-form id such as "run-145-ci-27", or the UUID of the task that you were given.',
};

/** Models invent and truncate UUIDs, and a log under such an id is one that no sibling would find. */
export function enforceUuidRule(taskId: string, isRegistered: boolean, hasWorklog: boolean): void {
  // The first release allowed some of these ids, and their worklogs stay writable.
  if (!hasWorklog && CUT_UUID.test(taskId) && !DATED_NAME.test(taskId)) {
    throw taskNotFound(
      `"${taskId}" looks like a UUID that was cut short.`,
      'Send all 36 characters of a registered task, or use a free-form id such as "run-145-ci-27".',
    );
  }
  if (isUuid(taskId) && !isRegistered) {
    throw taskNotFound(`No agent task is registered as ${taskId}.`, UNREGISTERED.graphql);
  }
}
