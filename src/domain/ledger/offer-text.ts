// How offered work is described, to the model and to the person.
import { clip, counted } from '../text.ts';
import { conditionOf, defaultAmong, type UnfinishedWork } from './offers.ts';
import { LONGEST_ITEM, quotable } from './plan.ts';
import { type Place, requestsOf, type StopReason, stopOf, type Thread } from './thread.ts';
import { nextMove } from './thread-state.ts';

const LONGEST_TITLE = 160;
const LONGEST_NAME = 60;

const STOPS: Record<StopReason, string> = {
  KILLED: 'killed',
  USAGE_LIMIT: 'stopped by its usage limit',
  ERROR: 'stopped by an error',
  INTERRUPTED: 'interrupted',
};

export const UNATTENDED_HINT =
  'For unattended runs, WORKLOG_NEXT_ACTION in the environment says what a first "continue" means.';

export const quote = (text: string, units: number) => `“${clip(quotable(text), units)}”`;

function age(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return 'under a minute';
  if (minutes < 120) return counted(minutes, 'minute');
  return minutes < 48 * 60
    ? counted(Math.floor(minutes / 60), 'hour')
    : counted(Math.floor(minutes / 1440), 'day');
}

/** Who had the work, and where if that is not here. */
export function whereabouts({ agent, place }: Thread, here: Place | null): string {
  const isHere = place?.directory === here?.directory && place?.branch === here?.branch;
  const parts = [
    agent && `by ${quote(agent, LONGEST_NAME)}`,
    place?.branch && !isHere && `on branch ${quote(place.branch, LONGEST_NAME)}`,
    place?.directory && place.directory !== here?.directory && `in ${quote(place.directory, LONGEST_ITEM)}`,
  ];
  return parts.map((part) => (part ? `, ${part}` : '')).join('');
}

function condition(thread: Thread): string {
  if (thread.hold) return 'put on hold by a person';
  switch (conditionOf(thread)) {
    case 'LIVE':
      return 'live: its agent is still working';
    case 'SILENT':
      return 'not known to be dead';
    case 'WAITING':
      return 'waiting for a person';
    default:
      return STOPS[stopOf(thread)?.reason ?? 'KILLED'];
  }
}

/** Why a turn never finished, as a sentence. Null if it did, or is still running. */
export function stopLine(thread: Thread, now: number): string | null {
  const stop = stopOf(thread);
  if (!stop) return null;
  const when = `${age(now - thread.lastSeenAt)} ago`;
  if (stop.isPresumed) return `Its agent fell silent in mid-turn ${when}, and is not known to be dead.`;
  const detail = stop.detail ? `: ${quote(stop.detail, LONGEST_TITLE)}` : '';
  const byWhom = stop.reason === 'INTERRUPTED' ? ' by the user' : '';
  return `Its agent was ${STOPS[stop.reason]}${byWhom} in mid-turn, ${when}${detail}.`;
}

const nameOf = (work: UnfinishedWork) =>
  quote(work.thread.title ?? nextMove(work) ?? work.thread.threadId, LONGEST_TITLE);

export const offerLine = (work: UnfinishedWork, index: number, here: Place | null, now: number) =>
  `${index + 1}. ${nameOf(work)}, last active ${age(now - work.activeAt)} ago${whereabouts(work.thread, here)} (${condition(work.thread)})`;

export function nextOf(work: UnfinishedWork): string {
  const { title } = work.thread;
  const move = nextMove(work);
  // The title is taken from the first request.
  const isTold = move === title || move === requestsOf(work.thread).first;
  return title && move && !isTold ? `. Next: ${quote(move, LONGEST_TITLE)}` : '';
}

/** For the person. At a start, other agents that are simply at work are no news. */
export function offerNotice(
  offers: readonly UnfinishedWork[],
  here: Place | null,
  now: number,
  isAsked: boolean,
) {
  const hasDefault = defaultAmong(offers) !== null;
  if (offers.length === 0 || !(isAsked || hasDefault)) return null;
  const answer = hasDefault
    ? `Answer "yes" for the first${offers.length > 1 ? ', or give a number' : ''}.`
    : 'A yes takes nothing from a live agent. To take its work, give its number.';
  return [
    'Unfinished work in this repository:',
    ...offers.map((work, index) => offerLine(work, index, here, now)),
    isAsked ? answer : 'Say "continue" to take it over, or drop it with `worklog dismiss`.',
  ].join('\n');
}

export function takenNotice(work: UnfinishedWork, taker: Thread): string {
  const { agent, threadId } = work.thread;
  const from =
    threadId === taker.threadId
      ? ''
      : ` from ${quote(agent ?? threadId, LONGEST_NAME)} (${condition(work.thread)})`;
  return `Took over ${nameOf(work)}${from}.`;
}
