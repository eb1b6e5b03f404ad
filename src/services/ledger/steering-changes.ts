// Stores what a fact did to a conversation's questions, messages and hold, with the events.
import { isDeepStrictEqual } from 'node:util';
import type { EventDraft } from '../../domain/activity/event.ts';
import type { Change } from '../../domain/ledger/change.ts';
import type { Fact } from '../../domain/ledger/facts.ts';
import type { Ledger } from '../../domain/ledger/ledger.ts';
import { closingOf, isSame, type Question, questionsChanged } from '../../domain/ledger/questions.ts';
import type { Conversation } from '../../domain/ledger/thread.ts';
import {
  closeQuestion,
  eraseSteeringOf,
  insertMessage,
  insertQuestions,
  markDelivered,
  openQuestionsOf,
} from '../../store/steering.ts';
import type { Transaction } from '../../store/transaction.ts';

export async function storeSteering(
  tx: Transaction,
  actor: string,
  { before, fact, after, at }: { before: Conversation; fact: Fact; after: Change; at: number },
): Promise<void> {
  const { threadId, agent, inbox, hold } = after.thread;
  const record = (event: Omit<EventDraft, 'actor'>, text = '') =>
    tx.record({
      ...event,
      actor,
      agent,
      threadId,
      ...(after.ledger ?? before.ledger)?.link,
      bytes: Buffer.byteLength(text),
    });
  const recordQuestion = ({ id, status, text }: Question) =>
    record({ type: 'QUESTION_CHANGED', subjectId: id, status }, text);

  const { opened, closed } = questionsChanged(before, after);
  let questionId: string | null = null;
  for (const open of closed.length > 0 ? await openQuestionsOf(tx, threadId) : []) {
    if (!closed.some((asked) => isSame(asked, open))) continue;
    const question = { ...open, ...closingOf(open, fact, after, actor), closedAt: at };
    await closeQuestion(tx, question);
    recordQuestion(question);
    if (question.messageId) questionId = question.id;
  }
  for (const question of await insertQuestions(tx, after, opened, at)) recordQuestion(question);

  if (fact.type === 'MESSAGE') {
    const { message } = fact;
    const position = record({ type: 'MESSAGE_SENT', subjectId: message.id }, message.text);
    const links = { threadId, ledgerId: after.ledger?.id ?? null, questionId };
    await insertMessage(tx, { ...message, ...links, position, deliveredAt: null, deliveredBy: null });
  }
  const deliveredBy = fact.type === 'DELIVERED' ? fact.by : 'PROMPT';
  for (const { id, text } of before.thread.inbox) {
    if (inbox.some((waiting) => waiting.id === id)) continue;
    const isKept = await markDelivered(tx, id, { deliveredAt: tx.now, deliveredBy });
    if (isKept) record({ type: 'MESSAGE_DELIVERED', subjectId: id }, text);
  }

  if (!isDeepStrictEqual(hold, before.thread.hold)) {
    record({ type: 'HOLD_CHANGED', reason: hold ? 'The thread is held.' : 'The thread was released.' });
  }
}

/** For a ledger whose recorded worklog is deleted. The events tell a cache which questions to forget. */
export async function eraseSteering(tx: Transaction, actor: string, { id, threadId }: Ledger): Promise<void> {
  for (const subjectId of await eraseSteeringOf(tx, threadId, id)) {
    tx.record({ type: 'QUESTION_CHANGED', actor, threadId, subjectId, status: 'DROPPED' });
  }
}
