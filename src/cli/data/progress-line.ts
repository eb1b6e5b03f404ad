import type { Progress } from '../../services/operations/progress.ts';

const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 2000;

export interface ProgressLine {
  readonly update: Progress;
  /** Makes room on a terminal for other output. */
  readonly clear: () => void;
  readonly done: number;
}

/** On stderr: one line that is redrawn on a terminal, and a line now and then in a log. */
export function progressLine(verb: string, unit: string): ProgressLine {
  const { stderr } = process;
  const interval = stderr.isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  let shownAt = performance.now();
  const line = {
    done: 0,
    update(done: number, total: number) {
      line.done = done;
      if (performance.now() - shownAt < interval) return;
      shownAt = performance.now();
      line.clear();
      const percent = Math.floor((100 * done) / total);
      stderr.write(`${verb}: ${done} of ${total} ${unit} (${percent}%)${stderr.isTTY ? '' : '\n'}`);
    },
    clear() {
      if (stderr.isTTY) stderr.write('\r\x1b[K');
    },
  };
  return line;
}
