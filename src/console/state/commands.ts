// The commands that the console shows, each ready to paste into a shell.
import { signal } from '@preact/signals';
import { ROOT } from './sign-in.ts';

/** How the CLI is started, and the line that prints a sign-in link. The server knows how it was installed. */
export const commands = signal({ worklog: 'worklog', open: 'worklog open' });

fetch(new URL('commands.json', ROOT))
  .then(async (response) => {
    const told = await response.json();
    if (response.ok) commands.value = told;
  })
  .catch(() => {});

export const SERVER_URL = ROOT.href.replace(/\/$/, '');

export const shellWord = (text: string) =>
  /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
