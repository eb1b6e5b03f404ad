// Until version 0.3 a thread was a set of flags. Databases, exports and the `./resolver`'s callers still hold some.
import { type Awaited, NOTHING, newThread, type Thread, type Turn } from './thread.ts';
import { stopFor } from './turn.ts';

type Texts =
  | 'latestTurnId'
  | 'firstRequest'
  | 'latestRequest'
  | 'unanswered'
  | 'narration'
  | 'asked'
  | 'answered'
  | 'takenBy';
type Unchanged =
  'threadId' | 'place' | 'agent' | 'title' | 'worklogId' | 'personTurns' | 'missedMessage' | 'yoloSuspended';

export interface FlaggedThread extends Readonly<Record<Texts, string | null>>, Pick<Thread, Unchanged> {
  readonly turnState: 'OPEN' | 'CUT_OFF' | 'FINISHED';
  readonly clarification: { readonly question: string; readonly option: string | null } | null;
  readonly offered: readonly string[];
  readonly lockedUntil: number;
}

function turnOf({
  latestTurnId: id,
  turnState,
  takenBy,
  unanswered,
  answered,
  narration,
}: FlaggedThread): Turn {
  const progress = { unanswered, answered, narration, thoughts: [] };
  if (id === null || turnState === 'FINISHED')
    return { phase: takenBy === null ? 'FINISHED' : 'WITHDRAWN', id };
  return turnState === 'OPEN'
    ? { phase: 'OPEN', id, progress }
    : { phase: 'STOPPED', id, progress, stop: stopFor('INTERRUPTED') };
}

function awaitedBy({ clarification, offered, lockedUntil, asked }: FlaggedThread): Awaited {
  if (clarification) return { kind: 'CLARIFICATION', ...clarification, offered, lockedUntil };
  return asked === null ? NOTHING : { kind: 'ANSWER', passage: asked };
}

export function upgradedThread(old: FlaggedThread): Thread {
  const { place, agent, title, worklogId, personTurns, missedMessage, yoloSuspended, takenBy } = old;
  return {
    ...newThread(old.threadId),
    place,
    agent,
    title,
    worklogId,
    personTurns,
    missedMessage,
    yoloSuspended,
    turn: turnOf(old),
    awaited: awaitedBy(old),
    work:
      takenBy === null
        ? { owner: 'SELF', requests: { first: old.firstRequest, latest: old.latestRequest } }
        : { owner: 'OTHER', takenBy },
  };
}
