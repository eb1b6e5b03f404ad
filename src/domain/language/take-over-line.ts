// The console imports this file, so it must stay free of the vocabulary.
const LINE =
  /^[\s>`]{0,8}take over worklog task\s+(?:("(?:[^"\\\n]|\\.)+")|“([^”\n]+)”|(\S+?)(?=[.`]*(?:\s|$)))[.`]*/iu;

/** Pasted as a prompt into any harness, this line takes that very task. */
export const takeOverLine = (taskId: string) => `Take over worklog task ${JSON.stringify(taskId)}.`;

/** The task that a message opens by naming. Chat programs curl its quotation marks, and people leave them out. */
export function taskNamedIn(message: string): string | null {
  const [, quoted, curled, bare] = LINE.exec(message.slice(0, 2000)) ?? [];
  if (quoted === undefined) return curled ?? bare ?? null;
  try {
    return JSON.parse(quoted) as string;
  } catch {
    return quoted.slice(1, -1);
  }
}

/** What the person added to the line. `worklog continue` puts a briefing there, which opens with a heading. */
export const besideTakeOverLine = (message: string) => message.replace(LINE, '').split(/^# /m, 1)[0] ?? '';
