// The two moments at which the hook asks the ledger what the model should know: a start, and a prompt.

import { isRetryable } from '../../client/errors.ts';
import { withinMessageLimit } from '../../client/harness-input.ts';
import { maskSecrets } from '../../domain/secrets.ts';
import { harnessPid, isCheapToFind } from '../agent-process.ts';
import { sendLeftBehind, sendStranded } from '../delivery/backlog.ts';
import { conversationOf, type Item, type Sender } from '../delivery/spool.ts';
import type { Answer } from '../event.ts';
import type { FactInput } from '../generated/graphql.ts';
import { branchOf, checkoutAt } from '../git.ts';
import type { Hook } from '../hook.ts';
import { digest } from '../local-state.ts';
import { withRunnableHints } from '../own-command.ts';
import { NO_TRAIL, readTrail, skipTranscript, stopFact, type Trail } from '../recording/trail.ts';
import { scan } from '../recording/working-tree.ts';
import { unlessKnown, withNotices } from './notices.ts';
import { markWorking, reportOtherAgents } from './other-agents.ts';
import { reportHiddenRefusals } from './tool-call.ts';

/** Notes who is speaking, in which process and from where. A new process begins anew, wherever it was started. */
async function introduce(hook: Hook): Promise<Sender> {
  const { harness, event, memory, options } = hook;
  const { sender: before } = memory.known;
  const looks = isCheapToFind || event.moment === 'start' || !before;
  const pid = looks ? harnessPid(options.parentPid) : before.process?.pid;
  let process = before?.process;
  if (pid !== process?.pid || event.moment === 'start')
    process = pid ? await (await import('../../system/processes.ts')).processOf(pid) : undefined;
  if (event.moment === 'start') {
    const checkout = checkoutAt(hook.cwd, options.env);
    memory.note({ checkout, ...(digest(process) !== digest(before?.process) && { origin: checkout }) });
  }
  const sender = { ...hook.sender, process };
  if (digest(sender) !== digest(before)) memory.note({ harness: harness.name, sender });
  const home = hook.home();
  return {
    ...sender,
    nextAction: options.env.WORKLOG_NEXT_ACTION?.trim() || undefined,
    place: { repository: home.repository, branch: branchOf(home), directory: home.directory },
  };
}

/** The ledger must first hear of all that happened on this machine, or it would offer stale work. */
async function ask(
  hook: Hook,
  item: Item,
  { isFirst, takesNotices }: { isFirst: boolean; takesNotices: boolean },
) {
  if (isFirst) await sendStranded(hook, conversationOf(hook.threadId));
  await reportOtherAgents(hook, { thorough: isFirst });
  await sendLeftBehind(hook, conversationOf(hook.threadId), { waits: isFirst }).catch((error) => {
    // A fault in another conversation's facts is no reason to hold this one up.
    if (isRetryable(error)) throw error;
  });
  const receipt = await hook.outbox.flush(item, { takesNotices });
  return { notices: receipt?.notices ?? [], resolution: receipt?.resolution };
}

const startFact = (): FactInput => ({ key: `start:${Math.random()}`, start: true });

export async function onStart(hook: Hook<'start'>): Promise<Answer> {
  const { harness, event, memory, options, state } = hook;
  state.prune();
  const sender = await introduce(hook);
  skipTranscript(memory, event.transcriptPath);
  // Git's state goes with the first prompt, which is spared the wait for it.
  memory.note({ told: null, git: (options.records && !memory.known.turn && scan(hook.home()).git) || null });
  const { notices, resolution } = await ask(hook, hook.itemOf([startFact()], sender), {
    isFirst: true,
    takesNotices: harness.greets ?? false,
  });
  return harness.speaksAt.includes('start')
    ? withNotices({ context: unlessKnown(hook, resolution?.context ?? '', { directs: true }) }, notices)
    : {};
}

/** What is left of the turn before: its last words, and the error that ended it if no event said so. */
export async function leftOfTurn({ harness, event, memory, options, turnKey }: Hook): Promise<Trail> {
  if (!memory.known.turn) return NO_TRAIL;
  const { facts, stop, markRead } = readTrail(harness, memory, event.transcriptPath);
  const stopped = stop ? [await stopFact(stop, turnKey)] : [];
  return { facts: [...(options.records ? facts : []), ...stopped], markRead };
}

/** Adds the paragraphs of a recap for which the prompt's own context has none with the same heading. */
function withRecap(context: string, recap: string): string {
  const missing = recap
    .split('\n\n')
    .filter((paragraph) => !context.includes(paragraph.split('\n', 1)[0] ?? ''));
  return [...missing, context].filter(Boolean).join('\n\n');
}

/** The last lines of a hand-over name a command. No stored text opens a line in this way. */
const withRunnableShow = (context: string) => context.replace(/^ {4}`worklog show /m, withRunnableHints);

export async function onPrompt(hook: Hook<'prompt'>): Promise<Answer> {
  const { harness, event, memory, options } = hook;
  const sender = await introduce(hook);
  const { turn, git } = memory.known;
  reportHiddenRefusals(hook);
  const { facts, markRead } = await leftOfTurn(hook);
  hook.spool({ sender: hook.sender, facts });
  markRead();
  skipTranscript(memory, event.transcriptPath);

  // With its own key, a prompt that is delivered twice counts as one turn.
  const key = `prompt:${digest(event.sessionId, event.turnId ?? (event.isUnique ? event.id : options.startedAt), event.message)}`;
  if (turn?.key !== key)
    memory.note({
      turn: { id: event.turnId, key, startedAt: options.startedAt, hasReply: false },
      git: null,
    });
  markWorking(hook);
  const itemWith = (text: string, late: boolean) =>
    hook.itemOf(
      [
        ...(git && !turn ? [{ key: `git:${key}`, git }] : []),
        { key, prompt: { text: withinMessageLimit(text), automated: event.automated, late } },
      ],
      sender,
    );

  try {
    const asking = { isFirst: !turn, takesNotices: true };
    const needsRecap = !harness.speaksAt.includes('start') && !memory.known.told;
    const recap = needsRecap
      ? await ask(hook, hook.itemOf([startFact()], sender), { ...asking, takesNotices: false })
      : undefined;
    const { notices, resolution } = await ask(hook, itemWith(event.message, false), asking);
    const directs = resolution?.outcome !== 'PASS';
    const context = withRecap(
      withRunnableShow(resolution?.context ?? ''),
      directs ? '' : (recap?.resolution?.context ?? ''),
    );
    return withNotices({ context: unlessKnown(hook, context, { directs }) }, notices);
  } catch (error) {
    hook.spool(itemWith(maskSecrets(event.message), true));
    throw error;
  }
}
