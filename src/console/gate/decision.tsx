import { useLayoutEffect, useState } from 'preact/hooks';
import { Problem } from '../components/notices.tsx';
import { DecideDocument } from '../generated/graphql.ts';
import { useAction } from '../state/requests.ts';
import { useSession } from '../state/sign-in.ts';

const SETTLE_MS = 600;

/** A card that has just appeared or moved up may lie under a click that was meant for something else. */
function useHasSettled(position: number): boolean {
  const [settledAt, setSettledAt] = useState<number>();
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettledAt(position), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [position]);
  return settledAt === position;
}

interface DecisionProps {
  readonly id: string;
  readonly position: number;
  readonly isReadWhole: boolean;
}

export function Decision({ id, position, isReadWhole }: DecisionProps) {
  const hasSettled = useHasSettled(position);
  const session = useSession();
  const [note, setNote] = useState('');
  const { run, isBusy, result, error } = useAction<unknown>();
  const { role } = session.viewer;
  if (role !== 'OPERATOR') {
    return (
      <p class="hint">
        Only an operator can approve or reject. You are signed in with the {role.toLowerCase()} role.
      </p>
    );
  }

  const isSent = isBusy || result !== undefined;
  const button = (approve: boolean, isEnabled: boolean) => ({
    'aria-disabled': !isEnabled,
    onClick: ({ currentTarget }: { currentTarget: HTMLElement }) => {
      if (!isEnabled) return;
      void run(async () => {
        // The card is about to be removed, so move the keyboard focus first.
        currentTarget.closest<HTMLElement>('aside, main')?.focus({ preventScroll: true });
        return session.request(DecideDocument, { input: { id, approve, note: note.trim() || null } });
      });
    },
  });
  return (
    <div class="decision">
      <input
        aria-label="Note for the agent"
        placeholder="Note for the agent (optional)"
        dir="auto"
        value={note}
        onInput={(event) => setNote(event.currentTarget.value)}
      />
      <button type="button" class="danger" {...button(false, !isSent)}>
        Reject
      </button>
      <button type="button" class="primary" {...button(true, hasSettled && isReadWhole && !isSent)}>
        Approve
      </button>
      <Problem message={error} />
    </div>
  );
}
