// How a turn or a conversation ends, and what a compaction leaves.
import { withinReplyLimit } from '../../client/harness-input.ts';
import { maskSecrets } from '../../domain/secrets.ts';
import type { Answer } from '../event.ts';
import type { Hook } from '../hook.ts';
import { digest } from '../local-state.ts';
import { passage } from '../recording/text.ts';
import { readTrail, stopFact, wordsFact } from '../recording/trail.ts';
import { awaitResults } from './awaited-results.ts';
import { markIdle } from './other-agents.ts';
import { leftOfTurn } from './prompt.ts';
import { reportHiddenRefusals, reportPromptAnswers } from './tool-call.ts';
import { backgroundPushFacts } from './tool-result.ts';

/** Two hooks that get one event give its facts one key, and the same event in another turn gives them another. */
function eventKey({ event, memory, options }: Hook): string {
  return event.isUnique ? event.id : digest(event.id, memory.known.turn?.key ?? options.startedAt);
}

export async function onReply(hook: Hook<'reply'>): Promise<Answer> {
  const { harness, event, memory, options } = hook;
  const [reply] = await Promise.all([event.text, awaitResults(hook)]);
  reportHiddenRefusals(hook);
  const { facts, markRead } = readTrail(harness, memory, event.transcriptPath, { reply });
  // These facts go with the reply, whose hook every harness waits for.
  markRead();
  const earlier = options.records ? [...facts, ...backgroundPushFacts(hook)] : [];
  const key = `reply:${eventKey(hook)}`;
  const itemWith = (text: string) =>
    hook.itemOf([...earlier, { key, reply: { text: withinReplyLimit(text) } }]);

  // A reply that arrives after the next prompt does not end that prompt's turn.
  const { turn } = memory.known;
  if (turn && (event.turnId ?? turn.id) === turn.id) {
    memory.note({ turn: { ...turn, hasReply: true } });
    markIdle(hook);
    memory.tidy();
  }
  // The server masks what it gets, so the hook spends time on that only if the reply has to wait on disk.
  await hook.flush(itemWith(reply)).catch((error) => {
    hook.spool(itemWith(maskSecrets(reply)));
    throw error;
  });
  return {};
}

export async function onCutOff(hook: Hook<'cutOff'>): Promise<Answer> {
  const { harness, event, memory, options } = hook;
  if (event.refusedAtPrompt) reportPromptAnswers(hook, memory.callsAt('prompted'), false);
  reportHiddenRefusals(hook);
  const { facts, stop, markRead } = readTrail(harness, memory, event.transcriptPath);
  const words = event.words ? [wordsFact(event.words, hook.turnKey)] : [];
  // Some harnesses report an error as an interrupt, and only their transcript tells the two apart.
  const cause = event.stop.reason === 'INTERRUPTED' ? (stop ?? event.stop) : event.stop;
  hook.report(...(options.records ? [...facts, ...words] : []), await stopFact(cause, eventKey(hook)));
  markRead();
  markIdle(hook);
  await hook.flush();
  return {};
}

export async function onCompaction(hook: Hook<'compaction'>): Promise<Answer> {
  const { event, memory, options } = hook;
  memory.note({ told: null });
  const summary = passage(event.summary);
  if (options.records && summary)
    hook.report({ key: `compaction:${digest(summary)}`, compaction: { summary } });
  await hook.flush();
  return {};
}

export async function onEnd(hook: Hook<'end'>): Promise<Answer> {
  reportHiddenRefusals(hook);
  const { facts, markRead } = await leftOfTurn(hook);
  hook.report(...facts, { key: `end:${digest(eventKey(hook), hook.sender.process)}`, end: true });
  markRead();
  markIdle(hook);
  await hook.flush();
  return {};
}
