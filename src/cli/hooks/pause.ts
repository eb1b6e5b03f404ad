import { checkoutAt } from '../../harness/git.ts';
import { withRunnableHints } from '../../harness/own-command.ts';
import { setPaused } from '../../harness/pause.ts';
import { print } from '../client/terminal.ts';

export async function pause(paused: boolean): Promise<void> {
  const { repository } = checkoutAt(process.cwd());
  setPaused(repository, paused, process.env);
  await print(
    paused
      ? `Recording is paused in ${repository}. The gate stays on. ${withRunnableHints('`worklog unpause` records again.')}`
      : `Recording is on in ${repository}.`,
  );
}
