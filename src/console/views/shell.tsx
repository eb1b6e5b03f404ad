import { useEffect, useRef } from 'preact/hooks';
import { Rail } from '../gate/rail.tsx';
import { type PendingCards, usePendingCards } from '../gate/use-gate.ts';
import { route } from '../state/route.ts';
import { onShortcut } from '../state/shortcuts.ts';
import { useSession } from '../state/sign-in.ts';
import { Activity } from './activity.tsx';
import { Approvals } from './approvals.tsx';
import { Sidebar } from './sidebar.tsx';
import { Thread } from './thread.tsx';
import { Threads } from './threads.tsx';
import { Worklog } from './worklog.tsx';
import { Worklogs } from './worklogs.tsx';

const TITLE = 'Worklog Ledger';

function View({ pending }: { pending: PendingCards }) {
  const { section, id } = route.value;
  if (section === 'worklogs') return id ? <Worklog key={id} taskId={id} /> : <Worklogs />;
  if (section === 'threads') return id ? <Thread key={id} threadId={id} /> : <Threads />;
  return section === 'approvals' ? <Approvals pending={pending} /> : <Activity />;
}

export function Shell() {
  const isDisconnected = useSession().socket.status.value === 'disconnected';
  const pending = usePendingCards();
  const waiting = pending.cards.length > 0 ? pending.count : null;
  const { section, id, params } = route.value;
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    addEventListener('keydown', onShortcut);
    return () => removeEventListener('keydown', onShortcut);
  }, []);

  useEffect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ''}${isDisconnected ? 'Disconnected · ' : ''}${TITLE}`;
    return () => {
      document.title = TITLE;
    };
  }, [waiting, isDisconnected]);

  useEffect(() => {
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [section, id, params.get('after')]);

  return (
    <div class="shell" data-section={section}>
      <Sidebar waiting={waiting} />
      <p class="visually-hidden" role="status">
        {waiting && `Waiting for approval: ${waiting}`}
      </p>
      <main ref={main} tabIndex={-1}>
        <View pending={pending} />
      </main>
      <Rail pending={section === 'approvals' ? null : pending} />
      {isDisconnected && (
        <p class="disconnected" role="alert">
          Disconnected. Reconnecting; nothing will be missed.
        </p>
      )}
    </div>
  );
}
