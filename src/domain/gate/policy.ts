import { badField } from '../errors.ts';
import { line, type Maybe, refuseMoreItems } from '../input.ts';
import { LIMITS } from '../limits.ts';
import { clip, quoted } from '../text.ts';
import type { Classification } from './classifier/classify-command.ts';
import { matchRules, ruleProblem } from './classifier/policy-rules.ts';

/** What an operator has set for a whole mind. */
export interface GatePolicy {
  readonly lightWrites: 'ASK' | 'DEFER';
  readonly ask: readonly string[];
  readonly deny: readonly string[];
  /** A person may answer a card at the harness's own prompt. */
  readonly decideAtPrompt: boolean;
}

export const DEFAULT_POLICY: GatePolicy = { lightWrites: 'ASK', ask: [], deny: [], decideAtPrompt: false };

export type PolicyChange = { readonly [Field in keyof GatePolicy]?: Maybe<GatePolicy[Field]> };

function readRules(field: string, rules: readonly string[]): string[] {
  refuseMoreItems(field, rules.length, 'listItems');
  const checked = rules.map((text) => {
    const rule = line(field, text).trim();
    const problem = ruleProblem(rule);
    if (problem) throw badField(field, `holds ${quoted(rule)}, which is no rule. ${problem}`);
    return rule;
  });
  return [...new Set(checked)];
}

/** A field that is left out stays as it is. */
export const changedPolicy = (policy: GatePolicy, change: PolicyChange): GatePolicy => ({
  lightWrites: change.lightWrites ?? policy.lightWrites,
  ask: change.ask ? readRules('ask', change.ask) : policy.ask,
  deny: change.deny ? readRules('deny', change.deny) : policy.deny,
  decideAtPrompt: change.decideAtPrompt ?? policy.decideAtPrompt,
});

/** For the event, which outlives the policy. */
export function policySummary({ lightWrites, ask, deny, decideAtPrompt }: GatePolicy): string {
  const listed = (rules: readonly string[]) =>
    clip(rules.map(quoted).join(', '), LIMITS.lineCharacters) || 'none';
  const prompt = decideAtPrompt ? 'allowed' : 'not allowed';
  return `Light writes: ${lightWrites}. Deciding at the prompt: ${prompt}. Ask: ${listed(ask)}. Deny: ${listed(deny)}.`;
}

export interface CallFacts {
  readonly classification: Classification;
  readonly policy: Omit<GatePolicy, 'decideAtPrompt'>;
  readonly sensitive: boolean;
}

export interface Need {
  readonly need: 'FORBIDDEN' | 'PERSON' | 'PERSON_OR_YOLO' | 'NOTHING';
  readonly reason: string;
}

/** What a call needs before it runs, whatever its thread and its cards. The first row that fits decides. */
export function needOf({ classification, policy, sensitive }: CallFacts): Need {
  const denied = matchRules(policy.deny, classification);
  const asked = matchRules(policy.ask, classification) ?? denied;
  const isExempt = classification.onlyLightWrites && policy.lightWrites === 'DEFER';

  if (denied?.certain) {
    return { need: 'FORBIDDEN', reason: `The gate's policy forbids ${quoted(denied.rule)}.` };
  }
  if (classification.class === 'OPAQUE' || (classification.class === 'GIT_WRITE' && !isExempt)) {
    return { need: 'PERSON', reason: classification.reason };
  }
  if (asked) {
    const verb = asked.certain ? 'matches' : 'may match';
    return { need: 'PERSON', reason: `It ${verb} the rule ${quoted(asked.rule)} of the gate's policy.` };
  }
  if (sensitive && classification.class !== 'GIT_READ') {
    return { need: 'PERSON_OR_YOLO', reason: 'The caller marked this call as sensitive.' };
  }
  return { need: 'NOTHING', reason: "The gate has no objection; the harness's own policy decides." };
}
