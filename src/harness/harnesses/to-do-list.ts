// Each harness has a tool of its own for a to-do list. A call of one becomes an update of the ledger's steps.
import { fieldsOf, textOf } from '../../client/harness-input.ts';
import { LIMITS } from '../../domain/limits.ts';
import { oneLine } from '../../domain/text.ts';
import type { StepsUpdate } from '../event.ts';
import type { StepStatus } from '../generated/graphql.ts';

const DROPPED: readonly unknown[] = ['cancelled', 'deleted'];

const statusOf = (word: unknown): StepStatus =>
  word === 'completed' ? 'DONE' : word === 'in_progress' ? 'RUNNING' : 'PENDING';

const stepText = (text: unknown) => oneLine(textOf(text) ?? '') || undefined;

/** For a tool that is given the whole list each time. `textField` holds an item's text. */
export function wholeList(items: unknown, textField: string): StepsUpdate | undefined {
  if (!Array.isArray(items)) return undefined;
  const steps = items
    .map(fieldsOf)
    .flatMap(({ [textField]: written, status }) => {
      const text = stepText(written);
      return text && !DROPPED.includes(status) ? [{ text, status: statusOf(status) }] : [];
    })
    .slice(0, LIMITS.listItems);
  return {
    plan: steps.map(({ text }) => text),
    steps: steps.map(({ status }, index) => ({ number: index + 1, status })),
  };
}

/** For a tool that adds or changes one item. */
export function oneStep(key: string, text: unknown, status: unknown): StepsUpdate {
  const change = DROPPED.includes(status)
    ? { remove: true }
    : { status: status ? statusOf(status) : undefined };
  return { putSteps: [{ key, text: stepText(text), ...change }] };
}
