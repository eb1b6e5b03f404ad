import { takeOverLine } from '../../domain/language/take-over-line.ts';
import { Snippet } from '../components/controls.tsx';
import { Dialog, DialogButton } from '../components/dialog.tsx';

interface HandOverProps {
  /** The task's id, or its thread's if it has no worklog. */
  readonly id: string;
  readonly name: string;
  /** The agent that is still on it. */
  readonly liveAgent?: string;
}

export const HandOver = ({ id, name, liveAgent }: HandOverProps) => (
  <DialogButton label="Hand over">
    <Dialog heading="Hand this task over" subject={name}>
      <p>Send this line as the prompt of any agent that has the hooks:</p>
      <Snippet text={takeOverLine(id)} />
      <p class="hint">
        That agent takes the claim, is told how far the work has come, and goes on in the same worklog.
      </p>
      {liveAgent && (
        <p class="caution">
          <bdi>{liveAgent}</bdi> is still on this task, and will lose it.
        </p>
      )}
    </Dialog>
  </DialogButton>
);
