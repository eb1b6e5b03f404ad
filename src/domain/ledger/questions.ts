// What a conversation asks of a person. The conversation says which questions are open; a Question is the record of one.
import type { Change } from './change.ts';
import type { Asked, Fact } from './facts.ts';
import { declaredAction } from './ledger.ts';
import type { Conversation } from './thread.ts';

export type QuestionStatus = 'OPEN' | 'ANSWERED' | 'DROPPED';

export interface Question extends Asked {
  readonly id: string;
  readonly threadId: string;
  /** The ledger that was active when it was asked. */
  readonly ledgerId: string | null;
  readonly agent: string | null;
  readonly status: QuestionStatus;
  readonly askedAt: number;
  readonly closedAt: number | null;
  readonly answer: string | null;
  readonly answeredBy: string | null;
  /** The message that takes an operator's answer to the agent. */
  readonly messageId: string | null;
}

/** A courtesy, such as "Anything else?", is no open question. An offer that the work waits for is one. */
function closingQuestion({ thread: { awaited }, ledger }: Conversation): string | null {
  if (awaited.kind === 'ANSWER') return awaited.passage;
  const action = declaredAction(ledger);
  const isOffer = action?.source === 'PROPOSAL' && !action.isCourtesy && action.boundTurnId === null;
  return isOffer ? (action.passage ?? action.text) : null;
}

export function askedIn(conversation: Conversation): Asked[] {
  const closing = closingQuestion(conversation);
  return [
    ...(conversation.ledger?.openQuestions ?? []).map((text): Asked => ({ source: 'LEDGER', text })),
    ...(closing ? [{ source: 'REPLY', text: closing } as const] : []),
  ];
}

export const isSame = (one: Asked, other: Asked) => one.source === other.source && one.text === other.text;

/** The questions that a change opened, and those that it closed. A ledger's questions end with it. */
export function questionsChanged(before: Conversation, after: Conversation) {
  const [earlier, later] = [askedIn(before), askedIn(after)];
  const isSameLedger = before.ledger?.id === after.ledger?.id;
  const missingFrom = (others: readonly Asked[]) => (asked: Asked) =>
    (asked.source === 'LEDGER' && !isSameLedger) || !others.some((other) => isSame(asked, other));
  return { opened: later.filter(missingFrom(earlier)), closed: earlier.filter(missingFrom(later)) };
}

type Closing = Pick<Question, 'status' | 'answer' | 'answeredBy' | 'messageId'>;

/** What became of a question that `fact` closed. `actor` reported the fact. */
export function closingOf(asked: Asked, fact: Fact, { resolved, ended }: Change, actor: string): Closing {
  const answered = (answer: string | null, messageId: string | null = null): Closing => ({
    status: 'ANSWERED',
    answer,
    answeredBy: actor,
    messageId,
  });
  if (fact.type === 'MESSAGE' && fact.answers && isSame(asked, fact.answers)) {
    return answered(fact.message.text, fact.message.id);
  }
  const isTyped = resolved && !resolved.message.automated && resolved.resolution.outcome !== 'SUPERSEDE';
  if (asked.source === 'REPLY' && isTyped) return answered(resolved.message.text);
  const isResolved = fact.type === 'UPDATE' && !ended?.openQuestions.includes(asked.text);
  if (asked.source === 'LEDGER' && isResolved) return answered(null);
  return { status: 'DROPPED', answer: null, answeredBy: null, messageId: null };
}
