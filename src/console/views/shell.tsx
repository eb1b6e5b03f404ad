import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { closeDialog, OpenDialog } from '../components/dialog.tsx';
import { Fleet } from '../fleet/fleet.tsx';
import { type Desk, useDesk } from '../gate/desk.ts';
import { useNotifications } from '../gate/notifications.ts';
import { Rail } from '../gate/rail.tsx';
import { returnTo } from '../state/place.ts';
import { useSession } from '../state/requests.ts';
import { route } from '../state/route.ts';
import { onShortcut } from '../state/shortcuts.ts';
import { Activity } from './activity.tsx';
import { Approval, Approvals } from './approvals.tsx';
import { Sidebar } from './sidebar.tsx';
import { EarlierTask, Thread } from './thread.tsx';
import { Threads } from './threads.tsx';
import { Worklog } from './worklog.tsx';
import { Worklogs } from './worklogs.tsx';

const TITLE = 'Worklog Ledger';

function View({ desk }: { desk: Desk }) {
  const { section, id, params } = route.value;
  const task = params.get('task');
  switch (section) {
    case 'fleet':
      return <Fleet desk={desk} />;
    case 'worklogs':
      return id ? <Worklog key={id} taskId={id} /> : <Worklogs />;
    case 'threads':
      if (id && task) return <EarlierTask key={task} threadId={id} id={task} />;
      return id ? <Thread key={id} threadId={id} /> : <Threads />;
    case 'approvals':
      return id ? <Approval key={id} id={id} /> : <Approvals desk={desk} />;
    default:
      return <Activity />;
  }
}

export function Shell() {
  const isDisconnected = useSession().status.value === 'disconnected';
  const desk = useDesk();
  const waiting = desk.waitingCount > 0 ? String(desk.waitingCount) : null;
  const { section, id, params, place, visit } = route.value;
  const main = useRef<HTMLElement>(null);
  useNotifications(desk);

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

  useLayoutEffect(() => {
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [section, id, params.get('task'), params.get('after')]);
  useLayoutEffect(() => place && returnTo(place), [visit]);
  useLayoutEffect(desk.clear, [section]);
  useLayoutEffect(() => closeDialog, [section, id]);

  const besideView = desk.cards.filter(
    ({ threadId }) => section !== 'threads' || threadId !== id || params.has('task'),
  );
  return (
    <div class="shell" data-section={section}>
      <Sidebar waiting={waiting} />
      <p class="visually-hidden" role="status">
        {waiting && `Waiting for approval: ${waiting}`}
      </p>
      <main ref={main} tabIndex={-1}>
        <View desk={desk} />
      </main>
      {section !== 'fleet' && <Rail desk={desk} cards={section === 'approvals' ? undefined : besideView} />}
      <OpenDialog />
      {isDisconnected && (
        <p class="disconnected" role="alert">
          Disconnected. Reconnecting; nothing will be missed.
        </p>
      )}
    </div>
  );
}
