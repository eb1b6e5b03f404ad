import { badField, fieldRefusal } from '../errors.ts';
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
  /** Who added each rule, by its list and text. */
  readonly addedBy?: Readonly<Record<string, string>>;
}

export const DEFAULT_POLICY: GatePolicy = { lightWrites: 'ASK', ask: [], deny: [], decideAtPrompt: false };

type Editable = Omit<GatePolicy, 'addedBy'> &
  Record<'addAsk' | 'addDeny' | 'removeAsk' | 'removeDeny', readonly string[]>;
export type PolicyChange = { readonly [Field in keyof Editable]?: Maybe<Editable[Field]> };

const RULE_LISTS = { ask: ['addAsk', 'removeAsk'], deny: ['addDeny', 'removeDeny'] } as const;
type RuleList = keyof typeof RULE_LISTS;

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

/** A whole list may have been read before another operator added to it, so it drops only its sender's own rules. */
function changedRules(policy: GatePolicy, change: PolicyChange, list: RuleList, actor: string): string[] {
  const [add, remove] = RULE_LISTS[list];
  const removed = new Set(change[remove]?.map((rule) => rule.trim()));
  const whole = change[list] ? readRules(list, change[list]) : policy[list];
  const rules = [
    ...new Set([...whole.filter((rule) => !removed.has(rule)), ...readRules(add, change[add] ?? [])]),
  ];
  refuseMoreItems(list, rules.length, 'listItems');
  for (const rule of policy[list]) {
    const author = policy.addedBy?.[`${list} ${rule}`] ?? actor;
    if (author === actor || rules.includes(rule) || removed.has(rule)) continue;
    const problem = `leaves out ${quoted(rule)}, which ${author} added. Keep it, or name it in ${remove}.`;
    throw fieldRefusal('CONFLICT', list, problem, { reason: 'STALE_VERSION' });
  }
  return rules;
}

/** A field that is left out stays as it is. */
export function changedPolicy(policy: GatePolicy, change: PolicyChange, actor: string): GatePolicy {
  const rules = {
    ask: changedRules(policy, change, 'ask', actor),
    deny: changedRules(policy, change, 'deny', actor),
  };
  const authors = (['ask', 'deny'] as const).flatMap((list) =>
    rules[list].flatMap((rule) => {
      const author = policy[list].includes(rule) ? policy.addedBy?.[`${list} ${rule}`] : actor;
      return author === undefined ? [] : [[`${list} ${rule}`, author]];
    }),
  );
  return {
    lightWrites: change.lightWrites ?? policy.lightWrites,
    ...rules,
    decideAtPrompt: change.decideAtPrompt ?? policy.decideAtPrompt,
    ...(authors.length > 0 && { addedBy: Object.fromEntries(authors) }),
  };
}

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
