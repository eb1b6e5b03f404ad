// What the model and the person are told, and what they are spared because they know it already.
import { messageOf, WorklogError } from '../../client/errors.ts';
import { strandedRecords } from '../delivery/backlog.ts';
import type { Receipt } from '../delivery/outbox.ts';
import type { Answer } from '../event.ts';
import type { Hook } from '../hook.ts';
import { digest } from '../local-state.ts';
import { withRunnableHints } from '../own-command.ts';

export type Notice = Receipt['notices'][number];

export const NOT_WORKING = 'Worklog Ledger is not working, so git writes will be denied.';

const joined = (texts: readonly (string | false | undefined)[], separator: string) =>
  texts.filter(Boolean).join(separator) || undefined;

/** Adds the server's notices to an answer, each for its reader. */
export function withNotices(answer: Answer, notices: readonly Notice[]): Answer {
  const textsFor = (reader: Notice['audience']) =>
    notices.flatMap(({ audience, text }) => (audience === reader ? text : []));
  const { decision } = answer;
  const forModel = textsFor('MODEL');
  return {
    ...answer,
    // Of a call that is denied, some harnesses show the model only the reason.
    ...(decision?.kind === 'deny'
      ? { decision: { ...decision, reason: [decision.reason, ...forModel].join('\n\n') } }
      : { context: joined([...forModel, answer.context], '\n\n') }),
    notice: joined([...textsFor('PERSON').map(withRunnableHints), answer.notice], '\n'),
  };
}

/** Nothing if the model still has every paragraph of it, unless it `directs` this turn. */
export function unlessKnown(hook: Hook, context: string, { directs }: { directs: boolean }): string {
  // The ledger hears nothing during a pause, so what it says may be stale.
  if (hook.isPaused) return '';
  const { memory } = hook;
  const paragraphs = context.split('\n\n').map((paragraph) => digest(paragraph));
  const isKnown = paragraphs.every((paragraph) => memory.known.told?.includes(paragraph));
  if (!isKnown) memory.note({ told: paragraphs });
  return isKnown && !directs ? '' : context;
}

/** Adds what the person should know about the hook itself. A fault is told at the start, and when it first shows. */
export function withWarnings(hook: Hook, answer: Answer, error?: unknown): Answer {
  const { access, event, memory, state } = hook;
  const isStart = event.moment === 'start';
  // A server that is only down for a moment costs nothing, as the facts wait in the spool.
  const isPassing = !isStart && error instanceof WorklogError && error.code === 'UNREACHABLE';
  const failure = error !== undefined && `${NOT_WORKING} ${messageOf(error)}`;
  const damage =
    access.fault && access.key && `Worklog Ledger: ${access.fault} The hooks use what they can read of it.`;
  const fault = joined([!isPassing && failure, damage], '\n');
  const warned = fault ? digest(fault) : null;
  const isNew = warned !== (memory.known.warned ?? null);
  if (isNew) memory.note({ warned });

  const refused = state.read('refused');
  if (refused?.isNews) state.write('refused', { ...refused, isNews: false });
  const losses = [
    hook.outbox.dropUnsaved() &&
      `This was not recorded: the server did not take it, and ${state.folder} cannot be written. Is the disk full?`,
    refused?.isNews && refused.message,
    isStart &&
      hook.isPaused &&
      'Recording is paused here, and the gate is on. `worklog unpause` records again.',
    ...(isStart && error === undefined ? strandedRecords(state, access.url) : []),
  ].map((loss) => loss && `Worklog Ledger: ${loss}`);
  const warnings = joined([(isStart || isNew) && fault, ...losses], '\n');
  return { ...answer, notice: joined([answer.notice, warnings && withRunnableHints(warnings)], '\n') };
}
