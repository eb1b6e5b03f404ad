import { useState } from 'preact/hooks';
import { Loaded, Problem } from '../components/notices.tsx';
import { GatePolicyDocument, type PolicyFragment, SetPolicyDocument } from '../generated/graphql.ts';
import { useAction, useLiveQuery, useSession } from '../state/requests.ts';

const RULE_LISTS = [
  { name: 'ask', label: 'Always ask', example: 'npm publish', effect: 'needs a card, under YOLO too' },
  {
    name: 'deny',
    label: 'Never run',
    example: 'git push --force',
    effect: 'is denied, whatever card it has',
  },
] as const;

type Edits = Partial<PolicyFragment>;

/** The rules that were added to a list and taken out of it, since its editing began. */
function differences(began: readonly string[] = [], lines: readonly string[] = []) {
  const rules = lines.map((line) => line.trim()).filter(Boolean);
  return [rules.filter((rule) => !began.includes(rule)), began.filter((rule) => !rules.includes(rule))];
}

function PolicyForm({ stored }: { stored: PolicyFragment }) {
  const session = useSession();
  // Only what was edited is sent, rule by rule, so another operator's changes stand.
  const [{ edits, began }, setEditing] = useState<{ edits: Edits; began: Edits }>({ edits: {}, began: {} });
  const [saved, setSaved] = useState<{ over: PolicyFragment; policy: PolicyFragment }>();
  const { run, error } = useAction<void>();
  const policy = { ...(saved?.over === stored ? saved.policy : stored), ...edits };
  const edit = (change: Edits, before: Edits = {}) =>
    setEditing({ edits: { ...edits, ...change }, began: { ...before, ...began } });
  const isEdited = Object.keys(edits).length > 0;
  const isOperator = session.viewer.role === 'OPERATOR';

  function save(event: SubmitEvent): void {
    event.preventDefault();
    if (!isEdited) return;
    void run(async () => {
      const { ask, deny, ...switches } = edits;
      const [addAsk, removeAsk] = differences(began.ask, ask);
      const [addDeny, removeDeny] = differences(began.deny, deny);
      const input = { ...switches, addAsk, removeAsk, addDeny, removeDeny };
      const { setGatePolicy } = await session.request(SetPolicyDocument, { input });
      setSaved({ over: stored, policy: setGatePolicy.policy });
      setEditing({ edits: {}, began: {} });
    });
  }

  return (
    <form class="panel policy" aria-label="Gate policy" onSubmit={save}>
      <fieldset disabled={!isOperator}>
        <label class="check">
          <input
            type="checkbox"
            checked={policy.lightWrites === 'DEFER'}
            onChange={({ currentTarget }) => edit({ lightWrites: currentTarget.checked ? 'DEFER' : 'ASK' })}
          />
          <span>
            Let light writes through
            <span class="hint">
              Staging, a plain fetch, switch or mv, a new branch or worktree, init and clone lose nothing and
              publish nothing. Commits, pushes and all other git writes always ask.
            </span>
          </span>
        </label>
        <label class="check">
          <input
            type="checkbox"
            checked={policy.decideAtPrompt}
            onChange={({ currentTarget }) => edit({ decideAtPrompt: currentTarget.checked })}
          />
          <span>
            Allow an answer at the agent’s own prompt
            <span class="hint">
              Whoever sits at the harness decides, with no operator key. The card records it.
            </span>
          </span>
        </label>
        {RULE_LISTS.map(({ name, label, example, effect }) => (
          <label key={name}>
            {label}
            <span class="hint">
              One rule a line: a tool’s name, or a program and words that must all be among its arguments,
              such as <code>{example}</code>. A call that matches {effect}.
            </span>
            <textarea
              rows={4}
              dir="ltr"
              spellcheck={false}
              value={policy[name].join('\n')}
              onInput={({ currentTarget }) =>
                edit({ [name]: currentTarget.value.split('\n') }, { [name]: policy[name] })
              }
            />
          </label>
        ))}
      </fieldset>
      <Problem message={error} />
      {isOperator ? (
        <p class="meta">
          <button type="submit" class="primary" aria-disabled={!isEdited}>
            Save
          </button>
          <span role="status" class="passing">
            {saved && !isEdited && 'Saved.'}
          </span>
        </p>
      ) : (
        <p class="hint">Only an operator can change the policy.</p>
      )}
    </form>
  );
}

export function Policy() {
  const query = useLiveQuery(GatePolicyDocument, {}, ({ type }) => type === 'GATE_POLICY_CHANGED');
  return <Loaded query={query}>{({ gatePolicy }) => <PolicyForm stored={gatePolicy} />}</Loaded>;
}
