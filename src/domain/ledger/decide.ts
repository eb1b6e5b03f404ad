import type { OpenCard } from '../gate/approval.ts';
import { isHarnessPrompt } from '../language/harness-prompt.ts';
import { type MessageKind, readWholeMessage } from '../language/read-message.ts';
import { suggestedWork } from '../language/read-reply.ts';
import { hasOwnWork, nextMove, type UnfinishedWork } from './hand-over.ts';
import { declaredAction, type Source } from './ledger.ts';
import { type Conversation, isOnHold, openRequest } from './thread.ts';

export const OUTCOMES = ['BINDING', 'CLARIFY', 'PROCEED', 'SUPERSEDE', 'PASS'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Said {
  readonly text: string;
  /** A harness made it up. */
  readonly automated: boolean;
  /** The caller's own word on whether the topic changed. Null leaves it to the text. */
  readonly topicShift: boolean | null;
}

export interface Message extends Omit<Said, 'text'> {
  /** ORDER is a go-ahead that names work of its own, such as "Implement the plan". */
  readonly kind: MessageKind | 'ORDER';
  /** The option that it picks, counted from 1, if it is a short choice such as "the first one". */
  readonly choice: number | null;
  /** A go-ahead such as "do it", which takes a suggestion for work. A "yes" only agrees with it. */
  readonly pointsAtWork: boolean;
}

/** What a decision needs from outside the conversation. */
export interface Surroundings {
  /** The thread's cards that are pending, or approved and unused. */
  readonly cards: readonly OpenCard[];
  /** The work that is on offer to this thread, the nearest first. */
  readonly elsewhere: readonly UnfinishedWork[];
}

export interface Decision {
  readonly outcome: Outcome;
  /** Null unless the message binds or proceeds. */
  readonly source: Source | null;
  /** The work that the message accepts. */
  readonly nextAction: string | null;
  readonly reason: string;
}

/** A short first request starts a task without starting a ledger. */
const hasTask = ({ thread, ledger }: Conversation) => ledger !== null || thread.firstRequest !== null;

export function interpret({ text, automated, topicShift }: Said, { thread, ledger }: Conversation): Message {
  if (isHarnessPrompt(text))
    return { kind: 'OTHER', choice: null, pointsAtWork: false, automated: true, topicShift };
  const task = {
    goal: ledger?.goal ?? thread.firstRequest,
    nextAction: ledger?.action?.text ?? null,
    details: ledger
      ? [...ledger.steps.map((step) => step.text), ...ledger.findings, ...ledger.openQuestions]
      : [],
  };
  const { kind, choice, givesOrder, pointsAtWork } = readWholeMessage(
    text,
    hasTask({ thread, ledger }) ? task : null,
  );
  return {
    kind: kind === 'GO_AHEAD' && givesOrder ? 'ORDER' : kind,
    choice,
    pointsAtWork: thread.asked !== null && pointsAtWork,
    automated,
    topicShift,
  };
}

export const isGoAhead = ({ kind }: Message) =>
  kind === 'GO_AHEAD' || kind === 'BARE_YES' || kind === 'ORDER';

export const callText = (card: OpenCard) => card.command ?? `${card.tool} ${card.arguments ?? ''}`.trim();

const unbound = (outcome: Outcome, reason: string) => ({ outcome, source: null, nextAction: null, reason });

const binding = (source: Source, nextAction: string, reason: string): Decision => ({
  outcome: 'BINDING',
  source,
  nextAction,
  reason,
});

const proceed = (nextAction: string | null): Decision => ({
  outcome: 'PROCEED',
  source: 'CLARIFICATION',
  nextAction,
  reason: 'The message answers the pending clarification.',
});

/** The offered work that the message picks, if it is still open. */
export const pickedWork = (
  { choice }: Message,
  { thread }: Conversation,
  elsewhere: readonly UnfinishedWork[],
) => elsewhere.find((work) => work.thread.threadId === thread.offered[(choice ?? 1) - 1]);

/** The resolution table. The first row that fits decides. */
export function decide(message: Message, before: Conversation, { cards, elsewhere }: Surroundings): Decision {
  const { thread, ledger } = before;
  const { clarification } = thread;
  const fromPerson = !message.automated;
  const action = declaredAction(ledger);
  const approved = cards.findLast((card) => card.status === 'APPROVED');
  const wasCutOff = thread.turnState === 'CUT_OFF' && !isOnHold(thread);
  const unfinished = wasCutOff ? (openRequest(thread) ?? thread.narration) : null;
  const bindCard = (card: OpenCard) =>
    binding('APPROVAL', callText(card), 'A go-ahead binds to the call that was approved and not yet made.');

  if (hasTask(before) && (message.topicShift ?? (fromPerson && message.kind === 'TOPIC_SHIFT'))) {
    return unbound('SUPERSEDE', 'The topic changed, so a new ledger takes over.');
  }
  if (fromPerson && thread.offered.length > 0 && (isGoAhead(message) || message.choice !== null)) {
    const work = pickedWork(message, before, elsewhere);
    const reason = "A person's answer takes over the work of another conversation.";
    return work
      ? { outcome: 'PROCEED', source: 'HAND_OVER', nextAction: nextMove(work), reason }
      : proceed(null);
  }
  if (fromPerson && clarification && message.choice !== null) {
    return proceed(message.choice === 1 ? clarification.option : null);
  }
  if (!isGoAhead(message)) return unbound('PASS', 'The message is no go-ahead; it speaks for itself.');
  if (action) return binding(action.source, action.text, 'A go-ahead binds to the declared next action.');
  if (clarification) {
    return fromPerson
      ? proceed(clarification.option)
      : unbound('CLARIFY', 'Only a person can answer the pending clarification.');
  }
  if (approved && approved.turnId === thread.latestTurnId) return bindCard(approved);
  if (unfinished !== null) {
    return binding('UNFINISHED_TURN', unfinished, 'A go-ahead resumes the turn that was cut off.');
  }
  // After "hi" and "What shall we work on?", "continue" is about the repository's unfinished work.
  const looksElsewhere =
    message.kind === 'GO_AHEAD' && !message.pointsAtWork && elsewhere.length > 0 && !hasOwnWork(before);
  if (fromPerson && thread.asked !== null && !looksElsewhere) {
    const suggested = message.pointsAtWork ? suggestedWork(thread.asked) : null;
    return suggested === null
      ? unbound('PASS', 'A go-ahead answers the question that closed the last reply.')
      : binding('PROPOSAL', suggested, 'A go-ahead takes up what the last reply suggested.');
  }
  if (approved && thread.unanswered === null) return bindCard(approved);
  if (wasCutOff)
    return unbound('PASS', 'A go-ahead follows a turn that was cut off before it said anything.');
  if (message.kind === 'ORDER' && thread.personTurns === 0) {
    return unbound('PASS', "The thread's first message gives an order of its own.");
  }
  return unbound('CLARIFY', 'A go-ahead arrived with no declared next action to bind to.');
}
