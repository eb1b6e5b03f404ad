import { isDeepStrictEqual } from 'node:util';
import { excerpt } from '../briefing/excerpt.ts';
import { readReply } from '../language/read-reply.ts';
import { quoted } from '../text.ts';
import { applyDegradedPrompt, applyPrompt } from './apply-prompt.ts';
import { applyReply } from './apply-reply.ts';
import { applyUpdate } from './apply-update.ts';
import type { Change, Circumstances } from './change.ts';
import type { Fact, WorkFact } from './facts.ts';
import { giveUp } from './hand-over.ts';
import { emptyLedger } from './ledger.ts';
import { adopt, forgetOffer, forgetWork } from './linked-work.ts';
import { pieceEventOf, withPiece } from './pieces.ts';
import { steer, steered, whileUnread } from './steering.ts';
import {
  type Conversation,
  clarificationOf,
  isOnHold,
  NO_WORK,
  NOTHING,
  progressOf,
  type Stop,
  stopOf,
  type Thread,
  wasCutOff,
} from './thread.ts';
import { hasOwnWork } from './thread-state.ts';
import {
  openLostTurn,
  resumeTurn,
  SILENCE,
  stopFor,
  stopTurn,
  withActionAside,
  withdrawTurn,
  withoutWork,
  withProgress,
} from './turn.ts';

const TRAIL_CALLS = 60;
const KEPT_THOUGHTS = { count: 2, characters: 1000 };
const MOST_NOTICES = 20;

/** The one way in which a conversation changes. It throws a Refusal for an update that cannot be made. */
export function transition(stored: Conversation, fact: Fact, circumstances: Circumstances): Change {
  if (fact.type === 'DEGRADED') {
    return applyDegradedPrompt(stored.thread, fact.prompt, circumstances.turnId ?? '');
  }
  const change = whileUnread(apply(caughtUp(stored), fact, circumstances));
  const event = isEarlierTurn(stored.thread, circumstances) ? null : pieceEventOf(fact, stored, change);
  return settled(withPiece(change, event, circumstances.newLedgerId));
}

/** Applies what a degraded turn could not: its message sets the next action aside. */
function caughtUp({ thread, ledger }: Conversation): Conversation {
  if (!thread.missedMessage) return { thread, ledger };
  return { thread: { ...thread, missedMessage: false }, ledger: withActionAside(ledger) };
}

function apply(
  before: Conversation,
  fact: Exclude<Fact, { type: 'DEGRADED' }>,
  circumstances: Circumstances,
): Change {
  const { thread, ledger } = before;
  const { now, turnId, newLedgerId } = circumstances;
  const withThread = (changed: Thread) => ({ thread: changed, ledger });

  switch (fact.type) {
    case 'PROMPT':
      if (fact.isLate && isEarlierTurn(thread, circumstances)) return inDoubt(before);
      return steered(before, fact, (from) => applyPrompt(from, fact, turnId ?? '', circumstances));
    case 'UNHEARD':
      return openLostTurn(before, turnId ?? '');
    case 'GAP':
      return inDoubt(before);
    case 'REPLY':
      return endTurn(before, fact.text, fact.interrupted ? stopFor('INTERRUPTED') : null, circumstances);
    case 'STOP': {
      const hasReply = thread.turn.phase === 'FINISHED' && (turnId ?? thread.turn.id) === thread.turn.id;
      return hasReply ? before : endTurn(before, wholeSentences(fact.words), fact.stop, circumstances);
    }
    case 'UPDATE':
      return applyUpdate(before, fact.update, fact.link, newLedgerId);

    case 'START': {
      // The conversation is resumed by another process, so the one that opened its turn has gone.
      const isReplaced = fact.process && thread.process && !isDeepStrictEqual(fact.process, thread.process);
      return withThread(isReplaced ? killed(thread) : thread);
    }
    case 'END':
      return withThread(stopTurn(thread, stopFor('INTERRUPTED')));
    case 'SEEN': {
      const { agent, place, process, transcriptPath } = fact.presence;
      return withThread({
        ...thread,
        agent: agent ?? thread.agent,
        place: place ?? thread.place,
        process: process ?? thread.process,
        transcriptPath: transcriptPath ?? thread.transcriptPath,
        lastSeenAt: Math.max(thread.lastSeenAt, now),
        backfilledTo: fact.line,
      });
    }
    case 'ACTING': {
      // A subagent may run on in the background after the turn has stopped.
      const goesOn = !(fact.isSubagent && wasCutOff(thread));
      return withThread({ ...(goesOn ? acting(thread) : thread), lastSeenAt: now });
    }
    case 'GONE':
      return withThread(isDeepStrictEqual(fact.process, thread.process) ? killed(thread) : thread);
    case 'SILENT':
      return withThread(stopTurn(thread, SILENCE));
    case 'NOTICES_TAKEN':
      return withThread({ ...thread, notices: [] });

    case 'MESSAGE':
    case 'DELIVERED':
    case 'HELD':
    case 'RELEASED':
      return steer(before, fact);

    case 'LINKED': {
      const { link, generation, rival } = fact;
      const isNew = link.worklogId !== thread.worklogId;
      const text = rival && `${quoted(rival)} is also at work on ${quoted(link.taskId)}.`;
      return {
        thread: {
          ...thread,
          claim: generation === null ? null : { worklogId: link.worklogId, generation },
          notices:
            text && (isNew || thread.claim)
              ? [...thread.notices, { audience: 'MODEL', text }]
              : thread.notices,
          trail:
            isNew && thread.worklogId !== null ? thread.trail.filter(({ after }) => after < 0) : thread.trail,
        },
        ledger: { ...(ledger ?? emptyLedger(newLedgerId, thread.threadId)), link },
      };
    }
    case 'CLAIM_LOST':
      return giveUp(before, fact.to, null);
    case 'ADOPTED':
      return adopt(before, fact, newLedgerId);
    case 'WORKLOG_DELETED':
      return forgetWork(before, fact.worklogId);
    case 'OFFER_DELETED':
      return forgetOffer(before, fact.threadId);
    case 'DISMISSED':
      return abandoned(before);
    case 'WORKLOG_CLOSED':
      if (fact.isAbandoned) return abandoned(before);
      // An open turn goes on, since agents close their own worklogs.
      return inDoubt(withThread(thread.turn.phase === 'STOPPED' ? withdrawTurn(thread) : thread));

    default:
      if (isEarlierTurn(thread, circumstances)) return before;
      return applyWork(
        withThread(stopOf(thread)?.isPresumed ? resumeTurn(thread) : thread),
        fact,
        circumstances,
      );
  }
}

const isEarlierTurn = ({ turn }: Thread, { turnId, isKnownTurn }: Circumstances) =>
  isKnownTurn && turnId !== turn.id;

const abandoned = ({ thread, ledger }: Conversation): Change => ({
  thread: withdrawTurn(withoutWork(thread)),
  ledger: null,
  ended: ledger && { ...ledger, status: 'ABANDONED', action: null },
});

const killed = (thread: Thread) => (wasCutOff(thread) ? thread : stopTurn(thread, stopFor('KILLED')));

/** A cut-off reply's last sentence is ignored as unfinished. The blank line shows that this one is whole. */
const wholeSentences = (words: string) => (words ? `${words}\n\n` : '');

/** The person may have cancelled what is open, so a go-ahead can only have it recommended. */
function inDoubt({ thread, ledger }: Conversation): Conversation {
  const doubted = isOnHold(thread) ? thread : withProgress(thread, { unanswered: null, narration: null });
  return {
    thread: { ...doubted, awaited: clarificationOf(thread) ?? NOTHING },
    ledger: withActionAside(ledger),
  };
}

/** A reply to an earlier turn is too late. One to a turn that the thread has never seen shows that turn was lost. */
function endTurn(
  before: Conversation,
  text: string,
  stop: Stop | null,
  circumstances: Circumstances,
): Change {
  const { thread } = before;
  const { turnId } = circumstances;
  if (turnId === null || turnId === thread.turn.id) return applyReply(before, text, stop, circumstances);
  if (isEarlierTurn(thread, circumstances)) return before;
  const after = applyReply(openLostTurn(before, turnId), text, stop, circumstances);
  // Nothing says whether the lost turn came before the message that still waits for its reply.
  return progressOf(thread).unanswered === null ? after : inDoubt(after);
}

/**
 * A call shows that the turn goes on, as after a limit has reset. Only a person resumes what they interrupted,
 * and a call from a killed agent comes from a hook that has outlived it.
 */
function acting(thread: Thread): Thread {
  const stop = stopOf(thread);
  const goesOn = stop?.isPresumed || stop?.reason === 'USAGE_LIMIT' || stop?.reason === 'ERROR';
  return goesOn ? resumeTurn(thread) : thread;
}

function applyWork(before: Conversation, fact: WorkFact, { newLedgerId, entryCount }: Circumstances): Change {
  const { thread, ledger } = before;
  switch (fact.type) {
    case 'WORDS': {
      const { narration } = readReply(wholeSentences(fact.text), { interrupted: true });
      return { thread: narration ? withProgress(thread, { narration }) : thread, ledger };
    }
    case 'THOUGHT': {
      const thought = excerpt(fact.text, 'END').within(KEPT_THOUGHTS.characters);
      const thoughts = [...progressOf(thread).thoughts, thought].slice(-KEPT_THOUGHTS.count);
      return { thread: withProgress(thread, { thoughts }), ledger };
    }
    case 'CALL': {
      const { tool, summary, failed, found } = fact;
      const call = { tool, summary, failed, ...(found && { found }), after: entryCount };
      return { thread: { ...thread, trail: [...thread.trail, call].slice(-TRAIL_CALLS) }, ledger };
    }
    case 'GIT': {
      // Agents often make their branch in mid-turn.
      const place = thread.place && { ...thread.place, branch: fact.git.branch ?? thread.place.branch };
      return { thread: { ...thread, place, git: fact.git }, ledger };
    }
    case 'STEPS':
      return thread.turn.phase === 'WITHDRAWN' ? before : applyUpdate(before, fact.update, null, newLedgerId);
    default:
      return before;
  }
}

/** Derives the fields that follow from the others. */
function settled(change: Change): Change {
  const { thread, ledger, ended, handedOver } = change;
  const latest = ledger ?? ended ?? null;
  // In a withdrawn turn the agent may still be at the old work, so there only a goal is new work.
  const hasNewWork = thread.turn.phase === 'WITHDRAWN' ? ledger?.goal != null : hasOwnWork(change);
  return {
    ...change,
    thread: {
      ...thread,
      work: thread.work.owner === 'OTHER' && hasNewWork ? NO_WORK : thread.work,
      worklogId: latest?.link?.worklogId ?? thread.worklogId,
      notices: thread.notices.slice(-MOST_NOTICES),
    },
    ledger: ledger && { ...ledger, clarificationPending: clarificationOf(thread) !== null },
    ended: ended && { ...ended, clarificationPending: false },
    ...(handedOver && { handedOver: { ...handedOver, after: settled(handedOver.after) } }),
  };
}
