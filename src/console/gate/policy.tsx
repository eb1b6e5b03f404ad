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

const rulesIn = (lines: readonly string[] | undefined) => lines?.map((line) => line.trim()).filter(Boolean);

function PolicyForm({ stored }: { stored: PolicyFragment }) {
  const session = useSession();
  // Only what was edited is sent, so another operator's change to the rest stands.
  const [edits, setEdits] = useState<Partial<PolicyFragment>>({});
  const [saved, setSaved] = useState<{ over: PolicyFragment; policy: PolicyFragment }>();
  const { run, error } = useAction<void>();
  const policy = { ...(saved?.over === stored ? saved.policy : stored), ...edits };
  const edit = (change: Partial<PolicyFragment>) => setEdits({ ...edits, ...change });
  const isEdited = Object.keys(edits).length > 0;
  const isOperator = session.viewer.role === 'OPERATOR';

  function save(event: SubmitEvent): void {
    event.preventDefault();
    if (!isEdited) return;
    void run(async () => {
      const input = { ...edits, ask: rulesIn(edits.ask), deny: rulesIn(edits.deny) };
      const { setGatePolicy } = await session.request(SetPolicyDocument, { input });
      setSaved({ over: stored, policy: setGatePolicy.policy });
      setEdits({});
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
              Staging, a plain fetch, a new branch or worktree, init and clone lose nothing and publish
              nothing. Commits, pushes and all other git writes always ask.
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
              One rule a line: a program, and words that must all be among its arguments, such as{' '}
              <code>{example}</code>. A call that matches {effect}.
            </span>
            <textarea
              rows={4}
              dir="ltr"
              spellcheck={false}
              value={policy[name].join('\n')}
              onInput={({ currentTarget }) => edit({ [name]: currentTarget.value.split('\n') })}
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
