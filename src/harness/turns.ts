// The ledger's side of a conversation: its start, each prompt, and the end of each turn.
import { WorklogError } from '../client/errors.ts';
import { withinMessageLimit, withinReplyLimit } from '../client/harness-input.ts';
import { send } from '../client/transport.ts';
import * as api from './generated/graphql.ts';
import { NO_OBJECTION } from './harness.ts';
import type { Hook } from './hook.ts';
import { digest } from './local-state.ts';

export async function onStart(hook: Hook): Promise<object> {
  const { server, threadId } = hook;
  hook.state.prune();
  await flushBeforeReading(hook);
  const { context, degraded, reason } = (await send(server, api.RecapDocument, { threadId }))
    .resolveContinuation;
  if (degraded) throw new Error(reason);
  return hook.withContext(context);
}

/** The ledger must hear of earlier turns first. If the server is up but fails on one, this one still goes ahead. */
async function flushBeforeReading(hook: Hook): Promise<void> {
  await hook.flush().catch((error) => {
    if (error instanceof WorklogError && error.code === 'UNREACHABLE') throw error;
  });
}

/** The ledger ignores a cut-off reply's last sentence as unfinished. The blank line shows that this one is whole. */
function narrationSince({ harness, event }: Hook, since: number): string {
  const narration = harness.readNarration(event, since);
  return narration ? `${narration}\n\n` : '';
}

/** Reports the latest turn as cut off if no reply has ended it, with the last thing that the model said in it. */
function endOpenTurn(hook: Hook): void {
  const turn = hook.readTurn();
  if (!turn || turn.hasEnded) return;
  const narration = narrationSince(hook, turn.startedAt);
  hook.report({ type: 'reply', turnId: turn.turnId, reply: withinReplyLimit(narration), interrupted: true });
  hook.saveTurn({ ...turn, hasEnded: true });
}

export async function onPrompt(hook: Hook): Promise<object> {
  const { harness, event, server, threadId, promptId } = hook;
  const { startedAt } = hook.options;
  const prompt = harness.readPrompt(event);
  const message = withinMessageLimit(prompt.message);
  // A stable id makes a prompt that is delivered twice count as one turn. The text is part of it because
  // a message typed while a turn runs can carry that turn's id.
  const turnId = digest(event.session_id, promptId ?? startedAt, message);
  if (hook.readTurn()?.turnId !== turnId) {
    endOpenTurn(hook);
    hook.saveTurn({ turnId, promptId, startedAt, hasEnded: false });
  }

  await flushBeforeReading(hook);
  const input = { threadId, turnId, message, automated: prompt.automated, recordsReplies: true };
  const { resolution } = (await send(server, api.BeginTurnDocument, { input })).beginTurn;
  if (resolution.degraded) throw new Error(resolution.reason);
  return hook.withContext(resolution.context);
}

/** A reply names its turn, so that the server can tell when that turn's prompt never reached it. */
async function endTurn(hook: Hook, reply: string | undefined): Promise<object> {
  const turn = hook.readTurn();
  const isSameTurn = turn !== undefined && (hook.promptId ?? turn.promptId) === turn.promptId;
  const text = reply ?? narrationSince(hook, turn?.startedAt ?? Date.now());
  const turnId = isSameTurn ? turn.turnId : undefined;
  hook.report({ type: 'reply', turnId, reply: withinReplyLimit(text), interrupted: reply === undefined });
  if (turn) hook.saveTurn({ ...turn, hasEnded: true });
  await hook.flush();
  return NO_OBJECTION;
}

export const onReply = (hook: Hook) => endTurn(hook, hook.harness.readReply(hook.event));

/** These events hold no reply: after an API error, the "last message" is the error's text. */
export const onCutOff = (hook: Hook) => endTurn(hook, undefined);
