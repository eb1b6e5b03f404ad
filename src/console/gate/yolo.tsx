import { useState } from 'preact/hooks';
import { counted, quoted } from '../../domain/text.ts';
import { useDeliberateClick } from '../components/controls.tsx';
import { ThreadLink, threadName } from '../components/labels.tsx';
import { Problem } from '../components/notices.tsx';
import { Countdown } from '../components/time.tsx';
import {
  CloseYoloDocument,
  GatePolicyDocument,
  OpenWindowsDocument,
  OpenYoloDocument,
  type PolicyFragment,
  type ThreadNameFragment,
  type ThreadSummaryFragment,
  type YoloFragment,
} from '../generated/graphql.ts';
import { hasPassed } from '../state/clock.ts';
import { useAction, useLiveQuery, useSession } from '../state/requests.ts';

const LENGTHS_IN_SECONDS = [300, 900, 1800, 3600, 14_400];

type WithWindow = ThreadNameFragment & Pick<ThreadSummaryFragment, 'yoloWindow'>;

export const windowOf = ({ yoloWindow }: WithWindow) =>
  yoloWindow && !hasPassed(yoloWindow.expiresAt) ? yoloWindow : null;

function lengthName(seconds: number): string {
  if (seconds % 3600 === 0) return counted(seconds / 3600, 'hour');
  return seconds % 60 === 0 ? counted(seconds / 60, 'minute') : counted(seconds, 'second');
}

const TimeLeft = ({ window: { expiresAt } }: { window: YoloFragment }) =>
  expiresAt ? (
    <span class="time-left">
      <Countdown until={expiresAt} /> left
    </span>
  ) : (
    <span class="time-left">no expiry</span>
  );

interface SwitchProps {
  readonly thread: WithWindow;
  readonly ttlSeconds?: number;
  /** Its place in a list. */
  readonly position?: number;
}

function YoloSwitch({ thread, ttlSeconds, position }: SwitchProps) {
  const session = useSession();
  const { run, isBusy, error } = useAction<unknown>();
  const { threadId } = thread;
  const isOn = windowOf(thread) !== null;
  const deliberate = useDeliberateClick(`${isOn} ${isBusy} ${position}`);
  const { role } = session.viewer;
  const toggle = () =>
    isOn
      ? session.request(CloseYoloDocument, { input: { threadId } })
      : session.request(OpenYoloDocument, { input: { threadId, ttlSeconds } });
  return (
    <>
      <button
        type="button"
        class="switch"
        role="switch"
        aria-checked={isOn}
        aria-label={`YOLO for ${threadName(thread)}`}
        disabled={isOn ? role === 'VIEWER' : role !== 'OPERATOR'}
        {...deliberate(!isBusy, () => run(toggle))}
      />
      <Problem message={error} />
    </>
  );
}

const LIST = new Intl.ListFormat('en');
const named = (rules: readonly string[]) => rules.map(quoted);

function effectOf(
  thread: ThreadSummaryFragment,
  isOn: boolean,
  { lightWrites, ask, deny }: PolicyFragment,
): string {
  if (thread.hold) return 'The thread is held: no tool runs until it is released, YOLO or not.';
  if (thread.locked) return 'The thread is locked: no tool runs until its question is answered, YOLO or not.';
  if (thread.yoloSuspended)
    return 'No window covers this turn, since it began with a go-ahead that named no work.';
  const asking = [
    lightWrites === 'DEFER' ? 'git writes other than light ones' : 'all git writes',
    'commands whose text does not show what runs',
    ...named(ask),
  ];
  const denied = deny.length > 0 ? ` Never run: ${LIST.format(named(deny))}.` : '';
  return `${isOn ? 'Tools' : 'While it is on, tools'} run without asking. These still ask: ${LIST.format(asking)}.${denied}`;
}

export function YoloPanel({ thread }: { thread: ThreadSummaryFragment }) {
  const { role, yoloCapSeconds: cap } = useSession().viewer;
  const [ttlSeconds, setTtlSeconds] = useState<number>();
  const window = windowOf(thread);
  const { data } = useLiveQuery(GatePolicyDocument, {}, ({ type }) => type === 'GATE_POLICY_CHANGED');
  return (
    <section class="panel yolo" data-on={window !== null} aria-label="YOLO">
      <div>
        <h2>YOLO is {window ? 'on' : 'off'}</h2>
        <p class="hint">
          {window && `Opened by ${window.openedBy}. `}
          {data && effectOf(thread, window !== null, data.gatePolicy)}
          {role !== 'OPERATOR' && ' Only an operator can turn it on.'}
        </p>
      </div>
      {window && <TimeLeft window={window} />}
      {!window && role === 'OPERATOR' && (
        <select
          aria-label="Length of the window"
          onChange={(event) => setTtlSeconds(Number(event.currentTarget.value) || undefined)}
          value={ttlSeconds ?? ''}
        >
          {LENGTHS_IN_SECONDS.filter((seconds) => seconds < (cap ?? Infinity)).map((seconds) => (
            <option key={seconds} value={seconds}>
              {lengthName(seconds)}
            </option>
          ))}
          <option value="">{cap ? lengthName(cap) : 'No expiry'}</option>
        </select>
      )}
      <YoloSwitch thread={thread} ttlSeconds={ttlSeconds} />
    </section>
  );
}

export function OpenWindows() {
  const { data } = useLiveQuery(OpenWindowsDocument, {}, ({ type }) => type === 'YOLO_CHANGED');
  // The server lists by latest activity, an order that would change under the pointer.
  const open = (data?.threads.nodes ?? [])
    .flatMap((thread) => {
      const window = windowOf(thread);
      return window ? [{ thread, window }] : [];
    })
    .sort((one, other) => one.window.openedAt.localeCompare(other.window.openedAt));
  return (
    <section class="windows" data-empty={open.length === 0}>
      <header class="section-heading">
        <h2>YOLO windows</h2>
      </header>
      {open.length === 0 && <p class="hint">None is open. Each thread has its own switch.</p>}
      {open.map(({ thread, window }, position) => (
        <div key={thread.threadId} class="panel window">
          <ThreadLink id={thread.threadId} name={threadName(thread)} />
          <TimeLeft window={window} />
          <YoloSwitch thread={thread} position={position} />
        </div>
      ))}
    </section>
  );
}
