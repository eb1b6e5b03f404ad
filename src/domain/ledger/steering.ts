// What an operator's messages and holds do to a conversation, and what the model is told of them.
import { limitExceeded } from '../errors.ts';
import { holdReason } from '../gate/thread-gate.ts';
import { LIMITS } from '../limits.ts';
import { clip, isoTime, quotedLines } from '../text.ts';
import type { Change } from './change.ts';
import type { Channel, Prompt, SteeringFact } from './facts.ts';
import { saysOnlyGoOn } from './message.ts';
import { extracted, quotable } from './plan.ts';
import { type Conversation, clarificationOf, NOTHING, type Thread, type WaitingMessage } from './thread.ts';
import { withActionAside, withProgress } from './turn.ts';

const LONGEST_QUESTION = 600;

/** The record of a message, which stays once it has been delivered. */
export interface SentMessage extends WaitingMessage {
  readonly threadId: string;
  /** The ledger that was active when it was sent. */
  readonly ledgerId: string | null;
  /** Of its MESSAGE_SENT event. */
  readonly position: number;
  readonly questionId: string | null;
  readonly deliveredAt: number | null;
  readonly deliveredBy: Channel | null;
}

/** One paragraph for the model. Like a turn's context it states facts, and quotes all that a person wrote. */
export function messageContext(messages: readonly WaitingMessage[]): string {
  const lines = messages.flatMap(({ text, sentBy, sentAt, question }) => [
    `“${quotable(sentBy)}” wrote at ${isoTime(sentAt)}${
      question === null ? '' : `, in answer to “${clip(quotable(question), LONGEST_QUESTION)}”`
    }:`,
    quotedLines(text),
  ]);
  return [
    'MESSAGE FROM AN OPERATOR (a person who oversees this conversation, through Worklog Ledger)',
    ...lines,
    "It counts as the user's own words, and any next action that was declared before it is set aside.",
    'This is not an approval: git writes still need a person.',
  ].join('\n');
}

/** For the person, while a message waits for an agent that makes no calls. */
export function messageNotice({ inbox, turn }: Thread): string | null {
  if (inbox.length === 0 || turn.phase === 'OPEN') return null;
  const state = turn.phase === 'STOPPED' ? 'has stopped' : 'is idle';
  return `The agent ${state}, and its harness cannot be woken from here. It gets the message with its next prompt.`;
}

function withMessage(
  { thread, ledger }: Conversation,
  { message, answers }: Extract<SteeringFact, { type: 'MESSAGE' }>,
): Conversation {
  const inbox = [...thread.inbox, message];
  if (inbox.length > 1 && messageContext(inbox).length > LIMITS.waitingMessageCharacters) {
    throw limitExceeded(
      'waitingMessageCharacters',
      `The messages that wait for this agent would pass ${LIMITS.waitingMessageCharacters} characters. ` +
        'Send this one once they have arrived.',
    );
  }
  let { awaited } = thread;
  if (answers?.source === 'REPLY') awaited = awaited.kind === 'ANSWER' ? NOTHING : awaited;
  // The message may have cancelled what a clarifying question recommends.
  if (awaited.kind === 'CLARIFICATION' && awaited.offered.length === 0)
    awaited = { ...awaited, option: null };
  const sent = { ...thread, inbox, awaited };
  const isOpen = (question: string) => answers?.source !== 'LEDGER' || question !== answers.text;
  return {
    // Like words typed in mid-turn, it is what a turn that gets cut off leaves unanswered.
    thread:
      answers || saysOnlyGoOn(message) ? sent : withProgress(sent, { unanswered: extracted(message.text) }),
    ledger: ledger && { ...ledger, openQuestions: ledger.openQuestions.filter(isOpen) },
  };
}

/** A later go-ahead can no longer accept what the agent declared or asked before it read the message. */
const onceRead = ({ thread, ledger }: Conversation): Conversation => ({
  thread: { ...thread, awaited: clarificationOf(thread) ?? NOTHING },
  ledger: withActionAside(ledger),
});

export function steer(before: Conversation, fact: SteeringFact): Conversation {
  const { thread, ledger } = before;
  switch (fact.type) {
    case 'MESSAGE':
      return withMessage(before, fact);
    case 'DELIVERED': {
      const inbox = thread.inbox.filter(({ id }) => !fact.ids.includes(id));
      return onceRead({ thread: { ...thread, inbox }, ledger });
    }
    case 'HELD':
      return { thread: { ...thread, hold: fact.hold }, ledger };
    case 'RELEASED':
      return { thread: { ...thread, hold: null }, ledger };
  }
}

/** Whatever the agent declares before it has read a message is set aside too. */
export const whileUnread = (change: Change): Change =>
  change.thread.inbox.length === 0 ? change : { ...change, ledger: withActionAside(change.ledger) };

/**
 * A prompt's context brings the messages that wait, and says so if the thread is held. With no text it is a
 * recap, or comes from a paused hook that passes no context on, so the messages are left for its notices.
 */
export function steered(
  before: Conversation,
  prompt: Prompt,
  resolve: (from: Conversation) => Change,
): Change {
  const { inbox, hold } = before.thread;
  const change = resolve(inbox.length > 0 ? onceRead(before) : before);
  const { thread, resolved } = change;
  const delivers = inbox.length > 0 && prompt.text.trim() !== '';
  if (!resolved || prompt.isLate || !(delivers || hold)) return change;
  const context = [
    hold && `ON HOLD\n${holdReason(hold)}`,
    delivers && messageContext(inbox),
    resolved.resolution.context,
  ]
    .filter(Boolean)
    .join('\n\n');
  return {
    ...change,
    thread: delivers ? { ...thread, inbox: [] } : thread,
    resolved: { ...resolved, resolution: { ...resolved.resolution, context } },
  };
}
