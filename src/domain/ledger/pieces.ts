// Each piece of work has its own ledger, title and worklog. This applies the rules of piece-rules.ts to a conversation.
import type { Change } from './change.ts';
import type { Decision } from './decide.ts';
import type { Fact } from './facts.ts';
import { completed, declaredAction, emptyLedger, type Ledger, superseded } from './ledger.ts';
import { isGoAhead, type Message } from './message.ts';
import { evolvePiece, NO_PIECE, type Piece, type PieceEvent, type Standing } from './piece-rules.ts';
import { type Conversation, hasPiece, IN_EARLIER_WORKLOG, requestsOf } from './thread.ts';
import { hasOwnWork } from './thread-state.ts';

function standingOfWork({ thread, ledger }: Conversation): Standing {
  const action = declaredAction(ledger);
  const steps = ledger?.steps ?? [];
  return {
    isCutOff: 'progress' in thread.turn,
    awaitsAnswer:
      ['ANSWER', 'CLARIFICATION'].includes(thread.awaited.kind) || Boolean(action && !action.isCourtesy),
    steps: steps.length === 0 ? 'NONE' : steps.every(({ status }) => status === 'DONE') ? 'DONE' : 'OPEN',
  };
}

/** What a decided prompt says about the piece of work. */
export function pieceEventOfPrompt(
  { effect, outcome }: Decision,
  message: Message,
  before: Conversation,
): PieceEvent | null {
  const standing = standingOfWork(before);
  if (effect.type === 'HEAR' && effect.role !== 'REMARK') {
    return {
      type: 'MESSAGE',
      text: message.whole,
      kind: message.kind === 'QUESTION' ? 'QUESTION' : 'OTHER',
      standing,
    };
  }
  if (effect.type === 'ADOPT')
    return effect.source === 'UNFINISHED_TURN'
      ? null
      : { type: 'ACCEPTED', text: effect.text, isOffer: effect.source !== 'DECLARED', standing };
  const agrees = !message.automated && outcome === 'PASS' && (isGoAhead(message) || message.choice !== null);
  return agrees ? { type: 'ACCEPTED', text: '', isOffer: false, standing } : null;
}

/** What a fact other than a prompt says about the piece of work. */
export function pieceEventOf(fact: Fact, before: Conversation, { ledger }: Conversation): PieceEvent | null {
  switch (fact.type) {
    case 'WORDS':
    case 'REPLY':
    case 'PLAN':
      return { type: fact.type, text: fact.text };
    case 'CHOICE':
      return { type: 'CHOICE', text: fact.answer };
    case 'COMMIT':
      return { type: 'COMMIT', text: fact.subject };
    case 'FILES':
      return { type: 'FILES', names: fact.paths };
    case 'UPDATE':
    case 'STEPS': {
      if ('goal' in fact.update && fact.update.goal !== undefined)
        return { type: 'GOAL', text: ledger?.goal ?? null };
      const known = new Set(before.ledger?.steps.map(({ text }) => text));
      const names = (ledger?.steps ?? []).map(({ text }) => text).filter((text) => !known.has(text));
      return names.length > 0 ? { type: 'STEPS', names } : null;
    }
    default:
      return null;
  }
}

/** A goal that the piece did not give to its ledger came with that ledger, as in a take-over. */
function pieceOf({ thread, ledger }: Conversation): Piece {
  const { piece } = thread;
  const text = ledger?.goal;
  if (!text || text === piece.title?.text) return piece;
  return { ...piece, title: { text, source: text === requestsOf(thread).first ? 'REQUEST' : 'AGENT' } };
}

/** The earlier ledger goes into history. What the open turn is bound to, or has planned, is the new work's. */
function withNewLedger(change: Change, earlier: Ledger, event: PieceEvent, fresh: Ledger): Change {
  const { thread } = change;
  const open =
    event.type === 'PLAN' || event.type === 'MESSAGE'
      ? []
      : earlier.steps.filter(({ status }) => status !== 'DONE');
  const left = { ...earlier, steps: earlier.steps.filter((step) => !open.includes(step)) };
  const isDone = left.steps.every(({ status }) => status === 'DONE');
  const action = earlier.action?.boundTurnId === thread.turn.id ? earlier.action : null;
  const trail = thread.trail.flatMap((call) =>
    call.after < 0 ? [] : { ...call, after: call.after - IN_EARLIER_WORKLOG },
  );
  const request = (event.type === 'ACCEPTED' && event.text) || requestsOf(thread).latest;
  return {
    ...change,
    thread: { ...thread, trail, work: { owner: 'SELF', requests: { first: request, latest: request } } },
    ledger: { ...fresh, steps: open, action },
    ended: isDone ? completed(left) : superseded({ ...left, action: null }, fresh.id),
  };
}

/** Ends the piece of work if the event begins another, and gives the thread and its ledger the one name of the work. */
export function withPiece(change: Change, event: PieceEvent | null, newLedgerId: string): Change {
  const { thread, ledger, ended } = change;
  if (ended && !ledger)
    return { ...change, thread: { ...thread, piece: NO_PIECE, title: ended.goal ?? thread.title } };
  // What follows the end of a ledger, such as the reply that reports it, is not new work.
  const isOver = thread.work.owner === 'OTHER' || thread.turn.phase === 'WITHDRAWN' || !hasPiece(change);
  const counts = event && (!isOver || event.type === 'MESSAGE' || event.type === 'GOAL');
  const { piece, begins } = counts
    ? evolvePiece(pieceOf(change), event)
    : { piece: pieceOf(change), begins: false };

  const fresh = emptyLedger(newLedgerId, thread.threadId);
  const next =
    event && begins && ledger && ledger.id !== newLedgerId
      ? withNewLedger(change, ledger, event, fresh)
      : change;
  const name = piece.title?.text ?? null;
  // A passing question has a title, but is no work.
  const isGoal = name !== null && (hasOwnWork(next) || piece.stage !== 'DISCUSSED');
  return {
    ...next,
    thread: { ...next.thread, piece, title: name ?? (event?.type === 'GOAL' ? null : thread.title) },
    ledger: isGoal ? { ...(next.ledger ?? fresh), goal: name } : next.ledger,
  };
}
