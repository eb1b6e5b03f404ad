import { hash } from 'node:crypto';
import { type ExecutionArgs, print, visit } from 'graphql';
import type { Caller } from '../../domain/access.ts';

/**
 * Subscriptions with equal keys show any event alike. Only the cursor that one started from is left out:
 * it picks events and shapes none, and subscribers that have reconnected all have different ones.
 */
export function shareKeyOf(
  { mind, role }: Caller,
  { document, operationName, variableValues }: ExecutionArgs,
): string {
  const values: unknown[] = [];
  let depth = 0;
  const shaping = visit(document, {
    VariableDefinition: () => false,
    Field: {
      enter: () => void depth++,
      leave: () => void depth--,
    },
    Argument: ({ name }, _key, _parent, _path, ancestors) =>
      // A fragment's first level may be anywhere in the result, so only the operation's own counts.
      depth === 1 &&
      name.value === 'after' &&
      (ancestors[2] as { kind: string }).kind === 'OperationDefinition'
        ? null
        : undefined,
    Variable: ({ name }) => void values.push({ value: variableValues?.[name.value] }),
  });
  return hash('sha256', JSON.stringify([mind.id, role, operationName, print(shaping), values]));
}
