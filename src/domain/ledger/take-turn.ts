import { clarifyingQuestion } from '../language/clarifying-question.ts';
import { readMessage } from '../language/read-message.ts';
import { maskSecrets } from '../secrets.ts';
import { clip, isLongerThan, normalized } from '../text.ts';
import { turnContext } from './context.ts';
import {
  type Decision,
  decide,
  interpret,
  isGoAhead,
  type Message,
  pickedWork,
  type Said,
  type Surroundings,
} from './decide.ts';
import { asLeft, handOver, hasOwnWork, nextMove, type UnfinishedWork } from './hand-over.ts';
import {
  type Action,
  bound,
  declared,
  declaredAction,
  emptyLedger,
  type Ledger,
  type Source,
  setAside,
  superseded,
} from './ledger.ts';
import { currentStep, extracted, quotable } from './plan.ts';
import {
  type Conversation,
  caughtUp,
  openRequest,
  openTurn,
  type Place,
  type Thread,
  withoutTask,
} from './thread.ts';

const CLARIFY_LOCK_MS = 15 * 60_000;
/** Far more than is kept, so that a secret which starts in the kept part is whole when it is masked. */
const MASKED_CHARACTERS = 32_000;
/** What a turn keeps for good of each of its texts. */
const KEPT_BYTES = 200;
const SHORTEST_GOAL = 40;
/** Three facts of this length leave a question that fits the context. */
const LONGEST_FACT = 700;
/** One word alone is a greeting or a name, unless it is a slash command or its script has no spaces. */
const MORE_THAN_A_WORD = /\s|^\/|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]{3}/u;

export interface TurnRequest extends Said, Surroundings {
  readonly turnId: string;
  readonly now: number;
  /** The caller records every reply, so a turn that has none was cut off. */
  readonly recordsReplies: boolean;
  /** For a ledger that this turn may start. */
  readonly newLedgerId: string;
  /** Null keeps what the thread has. */
  readonly place: Place | null;
  readonly agent: string | null;
}

export interface Resolution extends Decision {
  /** A person asked for something: the message is no go-ahead, choice or hold. */
  readonly isRequest: boolean;
  readonly question: string | null;
  readonly toolsAllowed: boolean;
  readonly context: string;
  readonly degraded: boolean;
}

export interface Turn extends Conversation {
  readonly resolution: Resolution;
  /** Built on demand, since a query stores none. */
  readonly words: () => TurnWords;
  readonly superseded: Ledger | null;
  /** The conversation whose work this turn took over, before and after. */
  readonly handedOver: { readonly before: Conversation; readonly after: Conversation } | null;
}

/** What a thread's history shows of a turn. */
export interface TurnWords {
  readonly automated: boolean;
  readonly source: Source | null;
  readonly message: string;
  readonly nextAction: string | null;
  readonly question: string | null;
}

export const DEGRADED: Resolution = {
  outcome: 'PASS',
  source: null,
  reason: 'The ledger cannot be read, so the message passes as it is.',
  nextAction: null,
  isRequest: false,
  question: null,
  toolsAllowed: true,
  context: '',
  degraded: true,
};

/** Resolves a message, and gives the state that follows. The query drops that state; `beginTurn` stores it. */
export function takeTurn(stored: Conversation, request: TurnRequest): Turn {
  const before = caughtUp(located(request.recordsReplies ? asLeft(stored) : stored, request));
  const message = interpret(request, before);
  const decision = decide(message, before, request);
  const said = hasOwnWords(before.thread, message, decision) ? keptText(request.text) : null;
  const isRequest = said !== null && message.kind !== 'HOLD' && message.choice === null;

  const evolved = evolve(before, decision, message, request);
  const from = decision.source === 'HAND_OVER' ? pickedWork(message, before, request.elsewhere) : undefined;
  const own = evolved.ledger ?? emptyLedger(request.newLedgerId, before.thread.threadId);
  const moved = from && handOver(from, evolved.thread, own, request.turnId);
  const after = moved?.taken ?? (said === null ? evolved : hear(evolved, said, isRequest, message, request));

  const asked = decision.outcome === 'CLARIFY' ? after.thread.clarification : null;
  const { outcome, source, reason } = decision;
  const nextAction = decision.nextAction ?? asked?.option ?? null;
  const question = asked?.question ?? null;
  const context = turnContext({
    outcome,
    source,
    nextAction,
    cards: request.cards,
    elsewhere: request.elsewhere,
    now: request.now,
    before: from ? asLeft(from) : before,
    after,
    said,
    isAnswer: isGoAhead(message) || message.choice !== null,
    isRecap: message.automated && request.text.trim() === '',
  });

  return {
    resolution: {
      outcome,
      source,
      reason,
      nextAction,
      isRequest,
      question,
      toolsAllowed: !asked,
      context,
      degraded: false,
    },
    words: () =>
      turnWords(said ?? keptText(request.text), message.automated, { source, nextAction, question }),
    thread: after.thread,
    ledger: after.ledger && { ...after.ledger, clarificationPending: after.thread.clarification !== null },
    superseded:
      outcome === 'SUPERSEDE' && before.ledger ? superseded(before.ledger, request.newLedgerId) : null,
    handedOver: from && moved ? { before: from, after: moved.left } : null,
  };
}

/** What a turn does to a thread whose ledger cannot be read. */
export function takeDegradedTurn(thread: Thread, said: Said, turnId: string): Pick<Turn, 'thread' | 'words'> {
  const message = interpret(said, { thread, ledger: null });
  const text = keptText(said.text);
  const opened = openTurn(thread, turnId, message.automated);
  const missed = { ...opened, missedMessage: true, unanswered: text || null, narration: null };
  return {
    thread: message.automated || isGoAhead(message) ? opened : missed,
    words: () => turnWords(text, message.automated, DEGRADED),
  };
}

const located = ({ thread, ledger }: Conversation, { place, agent }: TurnRequest): Conversation => ({
  thread: { ...thread, place: place ?? thread.place, agent: agent ?? thread.agent },
  ledger,
});

const keptText = (text: string) => extracted(maskSecrets(clip(text.trimStart(), MASKED_CHARACTERS)));

function excerpt(text: string): string {
  const fitting = (bytes: number) => new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read;
  return fitting(KEPT_BYTES) === text.length ? text : `${text.slice(0, fitting(KEPT_BYTES - 3))}…`;
}

const turnWords = (
  text: string,
  automated: boolean,
  { source, nextAction, question }: Pick<Resolution, 'source' | 'nextAction' | 'question'>,
): TurnWords => ({
  automated,
  source,
  message: excerpt(text),
  nextAction: nextAction && excerpt(nextAction),
  question: question && excerpt(question),
});

/** Whether a person's message has content of its own, which the next reply owes an answer to. */
function hasOwnWords(thread: Thread, message: Message, { outcome }: Decision): boolean {
  const isFirstOrder = message.kind === 'ORDER' && outcome === 'PASS' && thread.personTurns === 0;
  return !message.automated && outcome !== 'PROCEED' && (isFirstOrder || !isGoAhead(message));
}

function evolve(
  before: Conversation,
  { outcome, source, nextAction }: Decision,
  message: Message,
  { turnId, now, text, newLedgerId, elsewhere }: TurnRequest,
): Conversation {
  const thread = openTurn(before.thread, turnId, message.automated);
  const fresh = emptyLedger(newLedgerId, thread.threadId);
  const earlier =
    declaredAction(before.ledger) ?? interruptedWork(before.thread, message) ?? before.ledger?.action ?? null;
  const base = before.ledger ?? (earlier && fresh);
  const ledger = base && { ...base, action: actionAfter(message, earlier) };

  switch (outcome) {
    case 'BINDING':
    case 'PROCEED': {
      const unlocked = { ...thread, lockedUntil: 0, yoloSuspended: nextAction === null };
      // A card and a narration are stored elsewhere, and stop binding by themselves.
      const isAdopted = source !== 'APPROVAL' && nextAction !== before.thread.narration;
      if (source === null || nextAction === null || !isAdopted) return { thread: unlocked, ledger };
      const action = bound(nextAction, source, before.ledger?.action ?? null, turnId);
      const passage = action.passage ?? (source === 'PROPOSAL' ? before.thread.asked : null);
      return { thread: unlocked, ledger: { ...(ledger ?? fresh), action: { ...action, passage } } };
    }
    case 'CLARIFY':
      return {
        thread: { ...thread, ...clarify(before, text, elsewhere), lockedUntil: now + CLARIFY_LOCK_MS },
        ledger: ledger ?? fresh,
      };
    case 'SUPERSEDE':
      return { thread: { ...withoutTask(thread), unanswered: null, narration: null }, ledger: fresh };
    case 'PASS':
      return { thread, ledger };
  }
}

/** Only the request that opens a task can become its goal. A later one may be an aside. */
function hear(
  { thread, ledger }: Conversation,
  said: string,
  isRequest: boolean,
  { kind }: Message,
  { newLedgerId }: TurnRequest,
): Conversation {
  const heard = { ...thread, unanswered: said || null, narration: null };
  const isLong = isLongerThan(normalized(said), SHORTEST_GOAL - 1);
  if (!isRequest || !(isLong || MORE_THAN_A_WORD.test(said))) return { thread: heard, ledger };

  const opensTask = thread.firstRequest === null && (isLong || kind !== 'QUESTION');
  const isGoal = opensTask && isLong && ledger?.goal == null;
  return {
    thread: {
      ...heard,
      firstRequest: opensTask ? said : thread.firstRequest,
      latestRequest: said,
      takenBy: opensTask ? null : thread.takenBy,
    },
    ledger: isGoal ? { ...(ledger ?? emptyLedger(newLedgerId, thread.threadId)), goal: said } : ledger,
  };
}

/** A person who stops a turn only to ask something still wants its request finished. */
function interruptedWork(thread: Thread, { kind, automated }: Message): Action | null {
  const isPause = !automated && kind === 'QUESTION' && thread.turnState === 'CUT_OFF';
  const request = isPause ? openRequest(thread) : null;
  if (request === null || readMessage(request, null) === 'QUESTION') return null;
  return { ...declared(request, null), source: 'UNFINISHED_TURN', unfinishedTurnId: thread.latestTurnId };
}

/** Anything but a go-ahead from a person sets the action aside. Only side questions leave a way back. */
function actionAfter(message: Message, action: Action | null): Action | null {
  if (!action || action.state === 'SET_ASIDE') return action;
  if (!message.automated && message.kind === 'QUESTION') return { ...action, state: 'PAUSED' };
  const stands = action.state === 'DECLARED' && (message.automated || isGoAhead(message));
  return stands ? action : setAside(action);
}

/** A thread with no work of its own is offered the nearest work of another. */
function clarify(
  before: Conversation,
  text: string,
  elsewhere: readonly UnfinishedWork[],
): Pick<Thread, 'clarification' | 'offered'> {
  const offers = hasOwnWork(before) ? [] : elsewhere;
  const [work] = offers;
  const { ledger } = work ?? before;
  const option = work ? (nextMove(work) ?? work.thread.title) : ownOption(before);
  const goal = work ? work.thread.title : ledger?.goal;
  // The context shows the question word for word, so that it is recognised when a reply relays it.
  const brief = (fact: string | null | undefined) => (fact ? clip(quotable(fact), LONGEST_FACT) : null);
  const facts = {
    goal: goal === option ? null : brief(goal),
    openQuestion: brief(ledger?.openQuestions[0]),
    option: brief(option),
  };
  return {
    clarification: { option, question: clarifyingQuestion(text, facts) },
    offered: offers.map(({ thread }) => thread.threadId),
  };
}

const ownOption = ({ thread, ledger }: Conversation) =>
  (thread.offered.length === 0 ? thread.clarification?.option : null) ??
  (thread.turnState === 'CUT_OFF' ? openRequest(thread) : thread.unanswered) ??
  ledger?.action?.text ??
  currentStep(ledger?.steps ?? [])?.text ??
  null;
