import { z } from 'zod';
import { type Ledger, STEP_STATUSES } from '../domain/ledger/ledger.ts';
import { type Call, endpoint } from './endpoint.ts';
import {
  fields,
  flag,
  idempotencyKey,
  keepSecrets,
  maskedSecrets,
  oneOf,
  optional,
  text,
  texts,
  wholeNumber,
} from './fields.ts';
import { jsonLength, listsWithin } from './fit.ts';
import { LedgerView, ledgerView } from './views.ts';

const threadId = text.describe('Names the conversation. Use the same one throughout it.');

/** Here null is not the same as absent. */
const clearable = (description: string) => text.nullish().describe(`${description} Null or "" clears it.`);

const LedgerResult = z.object({ ledger: LedgerView.nullable(), truncated: z.boolean().optional() });
const ledgerResult = (call: Call, ledger: Ledger | null) =>
  listsWithin(call, { ledger: ledger && ledgerView(ledger) });

export const readLedger = endpoint({
  input: fields({ thread_id: threadId }),
  output: LedgerResult,
  async run(call, sent) {
    const result = ledgerResult(call, await call.services.ledgers.active(call.caller, sent.thread_id));
    call.budget.spend(jsonLength(result));
    return result;
  },
});

const stepUpdate = fields(
  {
    number: wholeNumber.describe('Its place in the plan, counted from 1.'),
    status: oneOf(STEP_STATUSES).nonoptional(),
    result: clearable('What came of it.'),
  },
  'must be an object with number and status. To write the steps themselves, send plan',
);

export const updateLedger = endpoint({
  input: fields({
    thread_id: threadId,
    goal: clearable('What the whole task is for.'),
    next_action: clearable('The one concrete thing that you will do if the user says "continue".'),
    plan: optional(texts, 'Replaces the steps. A step whose text is unchanged keeps its status and result.'),
    steps: optional(
      z.array(stepUpdate, 'must be a list of objects with number and status'),
      'Changes to steps of the plan. To write the steps themselves, send plan.',
    ),
    add_findings: optional(texts, 'Facts worth keeping.'),
    add_open_questions: optional(texts, 'Questions that still need an answer.'),
    resolve_open_questions: optional(texts, 'The text of open questions that are now answered.'),
    complete: optional(flag, 'Ends the ledger: the goal is met.'),
    task_id: optional(
      text,
      'Links the ledger to this worklog, which then gets an entry for each ended step.',
    ),
    agent: optional(text, 'Your name, for those entries.'),
    claim_generation: optional(wholeNumber, 'Refuses the update if your claim on that worklog has moved on.'),
    expected_version: optional(wholeNumber, 'Refuses the update if the ledger is at another version.'),
    idempotency_key: idempotencyKey,
    keep_secrets: keepSecrets,
  }),
  output: LedgerResult.extend({ masked_secrets: maskedSecrets }),
  async run(call, sent) {
    const { ledger, maskedSecrets } = await call.services.ledgers.update(call.caller, {
      threadId: sent.thread_id,
      goal: sent.goal,
      nextAction: sent.next_action,
      plan: sent.plan,
      steps: sent.steps,
      addFindings: sent.add_findings,
      addOpenQuestions: sent.add_open_questions,
      resolveOpenQuestions: sent.resolve_open_questions,
      complete: sent.complete,
      taskId: sent.task_id,
      agent: sent.agent,
      claimGeneration: sent.claim_generation,
      expectedVersion: sent.expected_version,
      idempotencyKey: sent.idempotency_key,
      keepSecrets: sent.keep_secrets,
    });
    return { ...(maskedSecrets > 0 && { masked_secrets: maskedSecrets }), ...ledgerResult(call, ledger) };
  },
});
