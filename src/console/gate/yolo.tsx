import { useState } from 'preact/hooks';
import { Problem } from '../components/notices.tsx';
import { Countdown } from '../components/time.tsx';
import {
  CloseYoloDocument,
  OpenYoloDocument,
  ThreadYoloDocument,
  type YoloFragment,
} from '../generated/graphql.ts';
import { hasPassed } from '../state/clock.ts';
import { useAction, useLiveQuery } from '../state/requests.ts';
import { useSession } from '../state/sign-in.ts';

export const TimeLeft = ({ window: { expiresAt } }: { window: YoloFragment }) =>
  expiresAt ? (
    <span class="time-left">
      <Countdown until={expiresAt} /> left
    </span>
  ) : (
    <span class="time-left">no expiry</span>
  );

interface SwitchProps {
  readonly threadId: string;
  readonly isOn: boolean;
  readonly ttlSeconds?: number;
}

export function YoloSwitch({ threadId, isOn, ttlSeconds }: SwitchProps) {
  const session = useSession();
  const { run, error } = useAction<unknown>();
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
        aria-label={`YOLO for ${threadId}`}
        disabled={isOn ? role === 'VIEWER' : role !== 'OPERATOR'}
        onClick={() => run(toggle)}
      />
      <Problem message={error} />
    </>
  );
}

export function YoloPanel({ threadId }: { threadId: string }) {
  const { role } = useSession().viewer;
  const [ttlSeconds, setTtlSeconds] = useState<number>();
  const { data, error } = useLiveQuery(
    ThreadYoloDocument,
    { threadId },
    (change) => change.type === 'YOLO_CHANGED' && change.threadId === threadId,
  );
  const window = data?.yoloWindow && !hasPassed(data.yoloWindow.expiresAt) ? data.yoloWindow : null;
  return (
    <section class="panel yolo" data-on={window !== null} aria-label="YOLO">
      <div>
        <h2>YOLO is {window ? 'on' : 'off'}</h2>
        <p class="hint">
          {window
            ? `Opened by ${window.openedBy}. Tools run without asking; git writes still ask.`
            : 'While it is on, tools run without asking. Git writes always ask.'}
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
          <option value="">Default length</option>
          <option value="300">5 minutes</option>
          <option value="900">15 minutes</option>
          <option value="1800">30 minutes</option>
        </select>
      )}
      {data && <YoloSwitch threadId={threadId} isOn={window !== null} ttlSeconds={ttlSeconds} />}
      <Problem message={error} />
    </section>
  );
}
