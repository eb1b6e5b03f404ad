// The commands that the console shows, each ready to paste into a shell.
import { signal } from '@preact/signals';
import { ROOT } from './sign-in.ts';

const STORED_OPEN = 'worklog-ledger:open-command';
export const PLAIN_OPEN = 'worklog open';

/** The words that start the CLI. */
export const cli = signal('worklog');
/** The line that prints a sign-in link. */
export const openCommand = signal(localStorage.getItem(STORED_OPEN) ?? PLAIN_OPEN);

/**
 * Asks the server how it was installed. It tells its paths only to an operator on its own machine, so the answer
 * is kept for the next sign-in page.
 */
export async function readCommands(key?: string): Promise<void> {
  try {
    const headers = key ? { authorization: `Bearer ${key}` } : undefined;
    const response = await fetch(new URL('commands.json', ROOT), { headers });
    const told: { worklog: string; open: string | null } = await response.json();
    if (!response.ok) return;
    cli.value = told.worklog;
    openCommand.value = told.open ?? openCommand.value;
    if (key && told.open) localStorage.setItem(STORED_OPEN, told.open);
  } catch {
    // The plain commands stay. The page says elsewhere that the server cannot be reached.
  }
}

export const SERVER_URL = ROOT.href.replace(/\/$/, '');
