// Each harness has a tool of its own for a to-do list. A call of one becomes an update of the ledger's steps.
import { type Fields, fieldsOf, textOf } from '../client/harness-input.ts';
import { LIMITS } from '../domain/limits.ts';
import { oneLine } from '../domain/text.ts';
import type { StepStatus, UpdateLedgerInput } from './generated/graphql.ts';
import { storable } from './records.ts';

export type PlanUpdate = Pick<UpdateLedgerInput, 'plan' | 'steps' | 'putSteps'>;

const LIST_TOOLS = ['TodoWrite', 'update_plan', 'write_todos', 'todowrite'];
export const PLAN_TOOLS = [...LIST_TOOLS, 'TaskCreate', 'TaskUpdate'];
const DROPPED: readonly unknown[] = ['cancelled', 'deleted'];

const statusOf = (word: unknown): StepStatus =>
  word === 'completed' ? 'DONE' : word === 'in_progress' ? 'RUNNING' : 'PENDING';

const stepText = (text: unknown) => storable(oneLine(textOf(text) ?? ''), LIMITS.lineCharacters) || undefined;

function wholeList(items: unknown[]): PlanUpdate {
  const steps = items
    .map(fieldsOf)
    .flatMap(({ content, step, description, status }) => {
      const text = stepText(content ?? step ?? description);
      return text && !DROPPED.includes(status) ? [{ text, status: statusOf(status) }] : [];
    })
    .slice(0, LIMITS.listItems);
  return {
    plan: steps.map(({ text }) => text),
    steps: steps.map(({ status }, index) => ({ number: index + 1, status })),
  };
}

/** Undefined for any other tool. Task ids start at 1 in every conversation, so a step's key has `agent` in it. */
export function planUpdateOf(
  { tool_name, tool_input, tool_response }: Fields,
  agent: string,
): PlanUpdate | undefined {
  const { todos, plan, subject, status, taskId } = fieldsOf(tool_input);
  const list = todos ?? plan;
  if (LIST_TOOLS.includes(String(tool_name))) return Array.isArray(list) ? wholeList(list) : undefined;
  if (!PLAN_TOOLS.includes(String(tool_name))) return undefined;

  const { task, success } = fieldsOf(tool_response);
  const id = taskId ?? fieldsOf(task).id;
  if (id === undefined || success === false) return undefined;
  const change = DROPPED.includes(status)
    ? { remove: true }
    : { status: status ? statusOf(status) : undefined };
  return { putSteps: [{ key: `${agent}/${id}`, text: stepText(subject), ...change }] };
}
