import { Snippet } from '../components/controls.tsx';
import { DialogButton } from '../components/dialog.tsx';
import { cli, shellWord } from '../state/commands.ts';

interface HandOverProps {
  readonly taskId?: string;
  /** Where its thread works, if it has one. */
  readonly repository?: string;
}

const promptFor = (taskId: string) =>
  `Take over a task from another agent. Read its briefing with this command, then carry on from where it stopped:

${cli.value} briefing ${taskId.startsWith('-') ? '-- ' : ''}${shellWord(taskId)}`;

/** A button that says how to give a task to another agent. */
export function HandOver({ taskId, repository }: HandOverProps) {
  if (!taskId && !repository) return null;
  return (
    <DialogButton label="Hand over" class="hand-over" heading="Hand this task over">
      {taskId && (
        <>
          <p>Paste this to any agent that can reach the server:</p>
          <Snippet text={promptFor(taskId)} />
        </>
      )}
      {repository && (
        <>
          <p>
            {taskId ? 'Or start' : 'Start'} a new conversation in <bdi class="strong">{repository}</bdi>, in a
            harness that has the hooks. Type this, and it offers the unfinished work there:
          </p>
          <Snippet text="continue" />
        </>
      )}
    </DialogButton>
  );
}
