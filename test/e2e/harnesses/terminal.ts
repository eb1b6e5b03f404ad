// A program in a pseudo-terminal of tmux's, whose screen a test reads as a person would.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';

export function openTerminal(argv: string[], cwd: string, env: Record<string, string | undefined>) {
  const folder = mkdtempSync(join(tmpdir(), 'worklog-tmux-'));
  const tmux = (...args: string[]) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', join(folder, 'socket'), ...args], {
      encoding: 'utf8',
      env: { PATH: process.env.PATH },
    });
  const variables = Object.entries({ ...env, TERM: 'xterm-256color', LANG: 'C.UTF-8' }).flatMap(
    ([name, value]) => (value === undefined ? [] : `${name}=${value}`),
  );
  const window = ['-x', '120', '-y', '60', '-c', cwd];
  tmux(
    'set',
    '-g',
    'remain-on-exit',
    'on',
    ';',
    'new-session',
    '-d',
    ...window,
    'env',
    '-i',
    ...variables,
    ...argv,
  );
  const pid = Number(tmux('display', '-p', '#{pane_pid}'));
  onTestFinished(() => {
    if (tmux('display', '-p', '#{pane_dead}').trim() === '0') process.kill(-pid, 'SIGKILL');
    tmux('kill-server');
    rmSync(folder, { recursive: true, force: true });
  });

  const screen = () => tmux('capture-pane', '-p', '-J');
  return {
    screen,
    async shows(pattern: RegExp) {
      await expect.poll(screen, { timeout: 90_000, interval: 200 }).toMatch(pattern);
      if (process.env.WORKLOG_TEST_SCREENS) console.log(screen().replace(/\n{3,}/g, '\n\n'));
    },
    /** By tmux's name for it, such as `y` or `Escape`. */
    press: (key: string) => void tmux('send-keys', key),
    hasRung: () => tmux('display', '-p', '#{window_bell_flag}').trim() === '1',
  };
}
