// Which of the other conversations' work a thread is offered, and when it takes some without being asked.
import { fitOf, type WorkName } from '../language/message/resumption.ts';
import { emptyLedger, type Ledger } from './ledger.ts';
import {
  type Conversation,
  isOnHold,
  newThread,
  type Place,
  requestsOf,
  stopOf,
  type Thread,
} from './thread.ts';

const MOST_OFFERS = 3;
const HOUR_MS = 3_600_000;
/** Older work is no longer offered, though a person can still name it. */
const OFFERED_FOR_MS = 7 * 24 * HOUR_MS;
const TAKEN_AT_ONCE_FOR_MS = 24 * HOUR_MS;
/** How long a usage limit is taken to last if the harness did not say. */
const UNSTATED_LIMIT_MS = HOUR_MS;

/** Another conversation, with work that is not finished. */
export interface UnfinishedWork extends Conversation {
  /** Its last sign of life, in its thread or in its worklog. */
  readonly activeAt: number;
  /** A person rejected a card in the turn at which it stopped. */
  readonly wasRefused: boolean;
}

/** In the order in which work is offered. SILENT is an open turn whose agent may or may not be alive. */
const CONDITIONS = ['STOPPED', 'INTERRUPTED', 'SILENT', 'WAITING', 'LIVE'] as const;

export function conditionOf({ turn, process }: Thread): (typeof CONDITIONS)[number] {
  if (turn.phase === 'OPEN') return process ? 'LIVE' : 'SILENT';
  if (turn.phase !== 'STOPPED') return 'WAITING';
  if (turn.stop.isPresumed) return 'SILENT';
  return turn.stop.reason === 'INTERRUPTED' ? 'INTERRUPTED' : 'STOPPED';
}

export const isLive = ({ thread }: Conversation) => conditionOf(thread) === 'LIVE';

/** The work that a plain yes takes: the first on offer, unless its agent is at work. */
export const defaultAmong = <Work extends Conversation>([first]: readonly (Work | undefined)[]) =>
  first && !isLive(first) ? first : null;

/** Stopped work first. Then the same branch, the same directory, work that got somewhere, and the latest. */
function inOrder(works: readonly UnfinishedWork[], here: Place | null): UnfinishedWork[] {
  const rank = ({ thread }: UnfinishedWork) => CONDITIONS.indexOf(conditionOf(thread));
  const weight = ({ thread: { place, trail }, ledger }: UnfinishedWork) =>
    (place?.branch === here?.branch ? 4 : 0) +
    (place?.directory === here?.directory ? 2 : 0) +
    (trail.length > 0 || ledger?.steps.length ? 1 : 0);
  return works.toSorted((a, b) => rank(a) - rank(b) || weight(b) - weight(a) || b.activeAt - a.activeAt);
}

/** Whether a name tells one piece of work from another, which a plain "continue" does not. */
export const isSpecific = (name: WorkName | null): name is WorkName =>
  name !== null && (name.harness !== null || name.subject.length > 0);

export function fitOfWork(name: WorkName, { thread, ledger }: Conversation): number {
  const { first, latest } = requestsOf(thread);
  const steps = ledger?.steps.map(({ text }) => text) ?? [];
  return fitOf(name, [
    thread.title,
    ledger?.goal ?? null,
    first,
    latest,
    thread.place?.branch ?? null,
    ...steps,
  ]);
}

/** The work that fits a name best. A harness that has no such work narrows nothing: people mix them up. */
function bestFits(works: readonly UnfinishedWork[], name: WorkName): UnfinishedWork[] {
  const fitting = works.map((work) => ({ work, fit: fitOfWork(name, work) })).filter(({ fit }) => fit > 0);
  const ofHarness = fitting.filter(({ work }) => isByHarness(work, name));
  const among = ofHarness.length > 0 ? ofHarness : fitting;
  const best = Math.max(...among.map(({ fit }) => fit));
  return among.filter(({ fit }) => fit === best).map(({ work }) => work);
}

const isByHarness = ({ thread }: Conversation, { harness }: WorkName) =>
  harness === null || (thread.agent ?? thread.threadId).toLowerCase().includes(harness);

/** All that could be offered in a place, best first. */
export function openWork(
  works: readonly UnfinishedWork[],
  here: Place | null,
  name: WorkName | null,
  now: number,
) {
  const current = name?.subject.length
    ? works
    : works.filter(({ activeAt }) => now - activeAt < OFFERED_FOR_MS);
  return inOrder(isSpecific(name) ? bestFits(current, name) : current, here);
}

export const offersAmong = (...args: Parameters<typeof openWork>) => openWork(...args).slice(0, MOST_OFFERS);

function wasLostAt({ process, place }: Thread, { thread, activeAt }: UnfinishedWork, now: number): boolean {
  const stop = stopOf(thread);
  const isHere =
    process !== null &&
    process.machine === thread.process?.machine &&
    place?.directory != null &&
    place.directory === thread.place?.directory &&
    place.branch === thread.place.branch;
  if (!isHere || !stop || stop.isPresumed) return false;
  if (stop.reason === 'USAGE_LIMIT') return now < (stop.resetsAt ?? activeAt + UNSTATED_LIMIT_MS);
  return stop.reason === 'KILLED' && now - activeAt < TAKEN_AT_ONCE_FOR_MS;
}

/** The work that a person's first "continue" can only mean: all that was lost right here, and none that they stopped. */
export function obviousWork(
  works: readonly UnfinishedWork[],
  taker: Thread,
  name: WorkName | null,
  now: number,
) {
  const [work, ...others] = works.filter((each) => wasLostAt(taker, each, now));
  if (!work || others.length > 0 || taker.personTurns > 0) return null;
  const { thread } = work;
  const wasStopped = work.wasRefused || isOnHold(thread) || thread.hold !== null || thread.missedMessage;
  if (wasStopped || thread.backfilledTo !== null) return null;
  // With no question to catch a mistake, every word of a name must fit.
  const isMeant =
    !isSpecific(name) ||
    (isByHarness(work, name) && openWork(works, taker.place, { ...name, isWhole: true }, now)[0] === work);
  return isMeant ? work : null;
}

/** The work in a worklog that no other conversation has. It stands under the taker's id, so nobody gives it up. */
export function workInWorklog(
  takerId: string,
  worklog: { id: string; taskId: string; title: string | null; updatedAt: number },
  lastLedger: Ledger | null,
): UnfinishedWork {
  const title = worklog.title ?? worklog.taskId;
  const link = { worklogId: worklog.id, taskId: worklog.taskId };
  return {
    thread: {
      ...newThread(takerId),
      title,
      work: { owner: 'SELF', requests: { first: title, latest: title } },
    },
    ledger: lastLedger ?? { ...emptyLedger('', takerId), link },
    activeAt: worklog.updatedAt,
    wasRefused: false,
  };
}
