// How a person learns that a call waits for them, and what happens when nobody can.
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { send } from '../../client/transport.ts';
import type { Approval } from '../../client/types.ts';
import { oneLine, shorten } from '../../domain/text.ts';
import { descendsFrom, harnessProcess, terminalsOf } from '../agent-process.ts';
import { ApprovalWatchedDocument } from '../generated/graphql.ts';
import type { Hook } from '../hook.ts';
import { attempt } from '../local-state.ts';
import { withRunnableHints } from '../own-command.ts';

const TITLE = 'Worklog Ledger: a call waits for you';
const SHOWN_CHARACTERS = 120;

/**
 * The token of `worklog run`, for a hook that runs under that very process. A copied variable counts for nothing.
 * Nor does a background server that the run has started, as it runs the hooks of the person's other windows too.
 */
export function runTokenOf({ harness, options }: Hook): string | undefined {
  const token = options.env.WORKLOG_RUN?.trim();
  if (!token || harness.clientOf?.(harnessProcess(options.parentPid))) return undefined;
  return descendsFrom(options.parentPid, Number.parseInt(token, 10)) ? token : undefined;
}

export const canPrompt = ({ event, options }: Hook) =>
  event.moment === 'tool' && (event.canPrompt?.(harnessProcess(options.parentPid)) ?? false);

/** A hook has no terminal of its own, so it writes to the harness's. */
function ringBell(terminal: string): void {
  const descriptor = openSync(terminal, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  attempt(() => writeSync(descriptor, '\x07'));
  closeSync(descriptor);
}

function notifyDesktop({ options }: Hook, text: string): void {
  const script = [
    'on run argv',
    'display notification (item 2 of argv) with title (item 1 of argv)',
    'end run',
  ];
  // A notification's body may hold markup, and `notify-send` reads backslash escapes.
  const escaped = text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`).replaceAll('\\', '\\\\');
  const [program, args] =
    process.platform === 'darwin'
      ? ['osascript', [...script.flatMap((line) => ['-e', line]), TITLE, text]]
      : ['notify-send', ['--app-name=Worklog Ledger', '--', TITLE, escaped]];
  process
    .getBuiltinModule('node:child_process')
    .spawn(program, args, { env: options.env, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}

/** Tells the person of a card that the hook is about to wait for. False if the run is headless and nobody listens. */
export async function summonPerson(hook: Hook, card: Approval): Promise<boolean> {
  const { event, memory, options, server } = hook;
  const harness = harnessProcess(options.parentPid);
  if (event.moment === 'tool' && event.isHeadless?.(harness)) {
    const found = await send(server, ApprovalWatchedDocument, { id: card.id }).catch(() => undefined);
    if (found?.approval?.watched === false) return false;
  }
  // Hooks that are installed twice both wait, and only one of them rings.
  const summons = `${event.id} ${card.id}`;
  if (memory.swap({ summons }).summons === summons) return true;
  const call = shorten(oneLine(card.command ?? card.tool), SHOWN_CHARACTERS);
  const answer = withRunnableHints('Run `worklog approve`.');
  const client = hook.harness.clientOf?.(harness);
  const terminals = client ? attempt(() => terminalsOf(client, hook.cwd)) : [harness.terminal];
  for (const terminal of new Set(terminals)) attempt(() => terminal && ringBell(terminal));
  attempt(() => notifyDesktop(hook, `${call}\n${answer}`));
  hook.warn(`A call waits for your approval: ${call}. ${answer}`);
  return true;
}
