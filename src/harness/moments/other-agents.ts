// A killed agent reports nothing, and Codex has no event for a usage limit. So each open turn leaves a marker,
// and the hooks of other conversations on this machine report how it ended, with its last words.
import { existsSync } from 'node:fs';
import { Outbox } from '../delivery/outbox.ts';
import { conversationOf } from '../delivery/spool.ts';
import type { FactInput } from '../generated/graphql.ts';
import { HARNESSES, type HarnessName } from '../harnesses/registry.ts';
import type { Hook } from '../hook.ts';
import { isRunning, namesIn, removeFile, writeWhole } from '../local-state.ts';
import { Memory } from '../memory.ts';
import { isPaused, unrecorded } from '../pause.ts';
import { readTrail, stopFact } from '../recording/trail.ts';

const FOLDER = 'working';

const markerOf = ({ state, name, memory }: Hook) =>
  state.path(FOLDER, `${name}.${memory.known.sender?.process?.pid ?? ''}`);

/** Replacing a file makes some file systems flush it. */
export const markWorking = (hook: Hook) => existsSync(markerOf(hook)) || writeWhole(markerOf(hook), '');

export const markIdle = (hook: Hook) => removeFile(markerOf(hook));

/** Spools what is new of another conversation's open turn. Says whether that turn has ended. */
async function reportOn(hook: Hook, memory: Memory, pid: number): Promise<boolean> {
  const { harness, sender, turn, transcript, origin, checkout } = memory.known;
  const agent = sender?.process;
  // A conversation that was resumed has a new process, and a new marker.
  if (!sender || !turn || turn.hasReply || (agent?.pid ?? 0) !== pid) return true;
  const { isGone } = await import('../../system/processes.ts');
  const isDead = agent
    ? await isGone({ ...agent, startedAt: agent.startedAt ?? null }, turn.startedAt)
    : false;
  const { facts, stop, markRead } = readTrail(HARNESSES[harness as HarnessName], memory, transcript?.path);
  const all: FactInput[] = [
    ...(sender.keepsWorklog ? facts : []),
    ...(stop ? [await stopFact(stop, turn.key)] : []),
    ...(isDead ? [{ key: `gone:${turn.key}`, gone: agent }] : []),
  ];
  const places = () => [origin, checkout].flatMap((place) => place?.repository ?? []);
  const item = isPaused(places, hook.options.env)
    ? unrecorded({ sender, facts: all })
    : { sender, facts: all };
  if (item.facts.length > 0) new Outbox(hook, conversationOf(sender.threadId)).add(item);
  markRead();
  return isDead || stop !== undefined;
}

/** Only for agents whose process is gone, unless `thorough`: that reads the transcripts of the living too. */
export async function reportOtherAgents(hook: Hook, { thorough }: { thorough: boolean }): Promise<void> {
  const { state } = hook;
  for (const marker of namesIn(state.path(FOLDER))) {
    const [name, pid] = marker.split('.');
    if (!name || name === hook.name || !(thorough || (pid && !isRunning(Number(pid))))) continue;
    const hasEnded = await reportOn(hook, new Memory(state.path('conversations', name)), Number(pid));
    if (hasEnded) removeFile(state.path(FOLDER, marker));
  }
}
