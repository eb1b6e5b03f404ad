import { useRef } from 'preact/hooks';
import { Icon } from '../components/icon.tsx';
import { isNotifying, toggleNotifying } from '../gate/notifications.ts';
import logo from '../icon.svg';
import { useSession } from '../state/requests.ts';
import { hrefOf, route } from '../state/route.ts';
import { SECTIONS } from '../state/shortcuts.ts';
import { signOut } from '../state/sign-in.ts';
import { nextTheme, theme } from '../state/theme.ts';

const SECTION_NAMES = {
  fleet: 'Fleet',
  activity: 'Activity',
  worklogs: 'Worklogs',
  threads: 'Threads',
  approvals: 'Approvals',
};
const STATUS_NAMES = { connecting: 'Connecting', live: 'Live', disconnected: 'Offline' };
const SHORTCUTS = [
  ['1 2 3 4 5', 'Fleet, activity, worklogs, threads, approvals'],
  ['/', 'Search'],
  ['j k', 'Next and previous row'],
  ['Enter', 'Open the row'],
  ['Esc', 'Leave a field'],
  ['?', 'This list'],
] as const;

const named = (name: string) => ({ 'aria-label': name, title: name });

function Shortcuts() {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button
        type="button"
        class="desktop"
        {...named('Keyboard shortcuts')}
        onClick={() => dialog.current?.showModal()}
      >
        <Icon name="keyboard" />
      </button>
      <dialog ref={dialog} id="shortcuts" class="panel" aria-label="Keyboard shortcuts">
        <h2>Keyboard shortcuts</h2>
        <dl class="facts">
          {SHORTCUTS.map(([keys, action]) => (
            <>
              <dt>
                {keys.split(' ').map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dt>
              <dd>{action}</dd>
            </>
          ))}
        </dl>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </dialog>
    </>
  );
}

export function Sidebar({ waiting }: { waiting: string | null }) {
  const {
    viewer,
    status: { value: status },
  } = useSession();
  return (
    <header class="sidebar">
      <a class="brand" href={hrefOf('fleet')}>
        <img src={logo} alt="Worklog Ledger" width="26" height="26" />
        <span aria-hidden="true">Worklog Ledger</span>
      </a>
      <nav aria-label="Sections">
        {SECTIONS.map((section) => (
          <a key={section} href={hrefOf(section)} aria-current={section === route.value.section && 'page'}>
            <Icon name={section} />
            {SECTION_NAMES[section]}
            {section === 'approvals' && waiting && <span class="count">{waiting}</span>}
          </a>
        ))}
      </nav>
      <div class="account">
        <p title="Mind and role">
          <bdi class="strong">{viewer.mind}</bdi> <span class="hint">{viewer.role.toLowerCase()}</span>
        </p>
        <p class="connection" data-status={status} role="status">
          {STATUS_NAMES[status]}
        </p>
      </div>
      <div class="tools">
        <button type="button" {...named(`Theme: ${theme.value}`)} onClick={nextTheme}>
          <Icon name="theme" />
        </button>
        {isSecureContext && 'Notification' in window && (
          <button
            type="button"
            {...named('Notify me of new cards')}
            aria-pressed={isNotifying.value}
            onClick={toggleNotifying}
          >
            <Icon name="bell" />
          </button>
        )}
        <Shortcuts />
        <a class="desktop" href="graphql" target="_blank" rel="noopener" {...named('GraphiQL')}>
          <Icon name="code" />
        </a>
        <button type="button" {...named('Sign out')} onClick={signOut}>
          <Icon name="signOut" />
        </button>
      </div>
    </header>
  );
}
