import type { Maybe } from '../input.ts';
import { TokenMasker } from '../secrets.ts';
import type { LedgerUpdate } from './apply-update.ts';

/** Masks the tokens and private keys in every text of an update. An absent field stays absent. */
export function maskUpdate(sent: LedgerUpdate, keepSecrets: Maybe<boolean>) {
  const masker = new TokenMasker(keepSecrets);
  const each = (texts: Maybe<readonly string[]>) => texts?.map((text) => masker.mask(text));
  const stored = {
    goal: masker.mask(sent.goal),
    nextAction: masker.mask(sent.nextAction),
    plan: each(sent.plan),
    putSteps: sent.putSteps?.map((step) => ({ ...step, text: masker.mask(step.text) })),
    steps: sent.steps?.map((step) => ({ ...step, result: masker.mask(step.result) })),
    addFindings: each(sent.addFindings),
    addOpenQuestions: each(sent.addOpenQuestions),
  };
  // A question is resolved by its text, which may have been stored with its secrets or without them.
  const resolveOpenQuestions = sent.resolveOpenQuestions?.flatMap((text) => [
    ...new Set([text, new TokenMasker().mask(text)]),
  ]);
  const update: LedgerUpdate = { ...sent, ...stored, resolveOpenQuestions };
  return { update, maskedSecrets: masker.count };
}
