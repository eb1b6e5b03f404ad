// Brings the cards that releases 0.1 and 0.2 stored to today's form.
import { maskSecrets } from '../secrets.ts';
import type { Purpose, ToolCall } from './approval.ts';
import { cardTextOf } from './card-text.ts';
import { classifyToolCall } from './classifier/classify-tool-call.ts';
import { DEFAULT_POLICY } from './policy.ts';
import { argumentsHashOf } from './tool-call.ts';
import { NO_CIRCUMSTANCES } from './warnings.ts';

interface StoredCard extends ToolCall {
  readonly reason: string;
  readonly argumentsHash: string | null;
  readonly purpose: string | null;
}

/** The columns that change; null for a card of today. 0.1 stored the call unmasked, and neither stored a risk. */
export function upgradedCard(card: StoredCard) {
  const stored: Partial<Purpose> = JSON.parse(card.purpose ?? '{}');
  if (stored.revision) return null;
  const call = { tool: card.tool, command: card.command, arguments: card.arguments, cwd: card.cwd };
  const text = cardTextOf(
    {
      call,
      classification: classifyToolCall(call),
      policy: DEFAULT_POLICY,
      sensitive: false,
      report: stored.report ?? null,
      reportHash: null,
    },
    { ...NO_CIRCUMSTANCES, task: stored.task ?? null, request: stored.request ?? null },
  );
  return {
    command: text.command,
    arguments: text.arguments,
    reason: maskSecrets(card.reason),
    // Taken before masking, so that an approved card still matches its call.
    argumentsHash: card.argumentsHash ?? argumentsHashOf(call),
    purpose: JSON.stringify(text.purpose),
  };
}
