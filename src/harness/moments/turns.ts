// The ledger's side of a conversation: its start, each prompt, the end of each turn, and its own end.
import { isRetryable, messageOf } from '../../client/errors.ts';
import { withinMessageLimit, withinReplyLimit } from '../../client/harness-input.ts';
import { send } from '../../client/transport.ts';
import { maskSecrets } from '../../domain/secrets.ts';
import { awaitResults } from '../awaited-results.ts';
import { turnOf } from '../delivery.ts';
import type { Answer } from '../event.ts';
import * as api from '../generated/graphql.ts';
import { branchOf, type Checkout } from '../git.ts';
import type { Hook } from '../hook.ts';
import { digest } from '../local-state.ts';
import { type Turn, worklogMemory } from '../recorder.ts';
import { textRecord } from '../records.ts';
import { readTranscript } from '../transcript.ts';

function placeOf(checkout: Checkout): api.PlaceInput {
  return { repository: checkout.repository, branch: branchOf(checkout), directory: checkout.directory };
}

/** The ledger must hear of earlier turns first. If the server is up but fails on one, this one still goes ahead. */
async function flushBeforeReading(hook: Hook): Promise<void> {
  const isEmpty = await hook.flush().catch((error) => {
    if (isRetryable(error)) throw error;
    return true;
  });
  if (!isEmpty) throw new Error('Earlier records are still being sent.');
}

export async function onStart(hook: Hook): Promise<Answer> {
  const { server, threadId } = hook;
  hook.state.prune();
  const place = placeOf(hook.checkout({ afresh: true }));
  await flushBeforeReading(hook);
  const { context, degraded, reason } = (await send(server, api.RecapDocument, { threadId, place }))
    .resolveContinuation;
  if (degraded) throw new Error(reason);
  return hook.harness.speaksAt.includes('start') ? { context } : {};
}

/** The ledger ignores a cut-off reply's last sentence as unfinished. The blank line shows that this one is whole. */
function narrationOf({ harness, event }: Hook): string {
  const { items } = readTranscript(event.transcriptPath, harness.transcript ?? (() => []));
  const last = items.findLast(({ kind }) => kind === 'words' || kind === 'prompt');
  const narration = event.words ?? (last?.kind === 'words' && last.text);
  return narration ? `${narration}\n\n` : '';
}

function reportReply(hook: Hook, turnId: string | undefined, text: string, interrupted: boolean): void {
  hook.report({ type: 'reply', turnId, reply: withinReplyLimit(maskSecrets(text)), interrupted });
}

function reportText(hook: Hook, sort: 'reply' | 'compaction', text: string, id: string): void {
  for (const record of hook.options.records ? textRecord(sort, text, id) : [])
    hook.report({ type: 'record', record });
}

/** The ledger sees for itself that a turn got no reply. What it lacks is the last thing that the model said. */
function endOpenTurn(hook: Hook): void {
  const turn = hook.readTurn();
  if (!turn || turn.hasEnded) return;
  const narration = narrationOf(hook);
  if (narration) reportReply(hook, turn.turnId, narration, true);
}

async function beginTurn(hook: Hook, input: api.BeginTurnInput) {
  await flushBeforeReading(hook);
  const { resolution } = (await send(hook.server, api.BeginTurnDocument, { input })).beginTurn;
  if (resolution.degraded) throw new Error(resolution.reason);
  return resolution;
}

/** Most go-aheads change nothing about the worklog, and cost no further request. */
async function recordTurn(hook: Hook, turn: Turn): Promise<void> {
  const { taskId, claim } = worklogMemory(hook.state, hook.threadId);
  const isSettled = turn.linked === taskId && (taskId === undefined || claim?.agent === hook.agent);
  if (isSettled && !turn.request) return;
  hook.report({ type: 'turn', turn });
  await hook.flush().catch((error) => hook.warn(messageOf(error)));
}

export async function onPrompt(hook: Hook<'prompt'>): Promise<Answer> {
  const { event: prompt, threadId, agent } = hook;
  const promptId = prompt.turnId;
  const { startedAt, records } = hook.options;
  const message = withinMessageLimit(prompt.message);
  // A stable id makes a prompt that is delivered twice count as one turn. The text is part of it because
  // a message typed while a turn runs can carry that turn's id.
  const turnId = digest(prompt.sessionId, promptId ?? (prompt.isUnique ? prompt.id : startedAt), message);
  if (hook.readTurn()?.turnId !== turnId) {
    endOpenTurn(hook);
    hook.saveTurn({ turnId, promptId, startedAt, hasEnded: false });
  }

  const turn = { turnId, message, automated: prompt.automated, place: placeOf(hook.checkout()) };
  const resolution = await beginTurn(hook, { ...turn, threadId, agent, recordsReplies: true }).catch(
    (error) => {
      hook.report({
        type: 'lostTurn',
        ...turn,
        message: withinMessageLimit(maskSecrets(prompt.message)),
        records,
      });
      throw error;
    },
  );
  if (records) await recordTurn(hook, turnOf(resolution, turn));
  return { context: [hook.takeNotice(), resolution.context].filter(Boolean).join('\n\n') };
}

/** Tells the ledger that the person has typed something, before its text is known: a lost turn, which lifts the lock. */
export async function beginCommandTurn(hook: Hook): Promise<void> {
  await flushBeforeReading(hook);
  const input = { threadId: hook.threadId, turnId: hook.event.id, reply: '' };
  await send(hook.server, api.RecordReplyDocument, { input });
}

/** A reply names its turn, so that one that is sent late cannot be taken for a later turn's. */
async function endTurn(hook: Hook, reply: string | undefined): Promise<Answer> {
  const turn = hook.readTurn();
  const isSameTurn = turn !== undefined && (hook.event.turnId ?? turn.promptId) === turn.promptId;
  const turnId = isSameTurn ? turn.turnId : undefined;
  reportReply(hook, turnId, reply ?? narrationOf(hook), reply === undefined);
  reportText(hook, 'reply', reply ?? '', turnId ?? hook.event.id);
  if (turn) hook.saveTurn({ ...turn, hasEnded: true });
  await hook.flush();
  return {};
}

export async function onReply(hook: Hook<'reply'>): Promise<Answer> {
  await awaitResults(hook);
  return endTurn(hook, hook.event.text);
}

/** These events hold no reply: after an API error, the "last message" is the error's text. */
export const onCutOff = (hook: Hook) => endTurn(hook, undefined);

export async function onCompaction(hook: Hook<'compaction'>): Promise<Answer> {
  reportText(hook, 'compaction', hook.event.summary, hook.event.id);
  await hook.flush();
  return {};
}

export async function onEnd(hook: Hook): Promise<Answer> {
  endOpenTurn(hook);
  const turn = hook.readTurn();
  if (turn) hook.saveTurn({ ...turn, hasEnded: true });
  if (hook.options.records) hook.report({ type: 'end' });
  await hook.flush();
  return {};
}
