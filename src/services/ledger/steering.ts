// A person's side of a conversation that they are not typing in: questions, answers, messages and holds.
import { type Caller, requireRole } from '../../domain/access.ts';
import { type Bookmark, cursorOf } from '../../domain/activity/cursor.ts';
import { EVERY_EVENT, type Event } from '../../domain/activity/event.ts';
import type { Budget } from '../../domain/budget.ts';
import { Refusal } from '../../domain/errors.ts';
import { identifier, line, type Maybe, optionalIdentifier, optionalLine } from '../../domain/input.ts';
import type { Asked, Channel, SteeringFact } from '../../domain/ledger/facts.ts';
import type { Question, QuestionStatus } from '../../domain/ledger/questions.ts';
import { entryOf } from '../../domain/ledger/recording.ts';
import { messageContext, type SentMessage } from '../../domain/ledger/steering.ts';
import type { Notice } from '../../domain/ledger/thread.ts';
import type { CountedPage, Page, PageRequest, Range } from '../../domain/paging.ts';
import { findSecrets, maskSecrets } from '../../domain/secrets.ts';
import { quoted } from '../../domain/text.ts';
import { pushCommand } from '../../domain/worklog/commands.ts';
import type { Scope } from '../../store/database.ts';
import { findEvents, listEvents } from '../../store/events.ts';
import { headOf, historyStartOf } from '../../store/minds.ts';
import { newId } from '../../store/rows.ts';
import {
  countQuestions,
  findMessages,
  findQuestions,
  listMessageIds,
  listQuestionIds,
} from '../../store/steering.ts';
import { findThreads } from '../../store/threads.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { activityService } from '../activity/activity.ts';
import type { Feed } from '../activity/feed.ts';
import type { Environment } from '../environment.ts';
import { readPage } from '../pages.ts';
import { ConversationWrite } from './conversation-write.ts';

export interface QuestionListing extends PageRequest {
  readonly threadId?: Maybe<string>;
  readonly status?: Maybe<QuestionStatus>;
}

export interface Sent {
  readonly message: SentMessage;
  readonly maskedSecrets: number;
}

/** What an agent's hook passes on now, once. With no channel `by`, the messages go on waiting. */
export async function takeNotices(write: ConversationWrite, by: Channel | null): Promise<readonly Notice[]> {
  const { notices, inbox } = write.thread;
  if (notices.length > 0) await write.apply({ type: 'NOTICES_TAKEN' });
  if (by === null || inbox.length === 0) return notices;
  await write.apply({ type: 'DELIVERED', ids: inbox.map(({ id }) => id), by });
  return [...notices, { audience: 'MODEL', text: messageContext(inbox) }];
}

/** A mistyped id must not look as if an agent had been held or told. */
function requireStored(write: ConversationWrite): ConversationWrite {
  if (write.stored.standing) return write;
  const name = quoted(write.thread.threadId);
  throw new Refusal('NOT_FOUND', `There is no thread ${name}. List the threads to check the id.`);
}

/** The message goes into the thread's open worklog too, so that an agent which takes the work over reads it. */
async function sendIn(tx: Transaction, actor: string, threadId: string, text: string, answers: Asked | null) {
  const write = requireStored(await ConversationWrite.begin(tx, actor, threadId));
  const message = { id: newId(), text, sentBy: actor, sentAt: tx.now, question: answers?.text ?? null };
  const fact = { type: 'MESSAGE', message, answers } as const;
  const entry = entryOf(fact, write, await write.apply(fact));
  const worklog = await write.worklog(write.ledger?.link?.worklogId);
  if (entry && worklog?.status === 'ACTIVE') {
    const form = worklog.recorded ? entry : { kind: 'NOTE' as const, content: entry.content };
    write.append(pushCommand({ ...form, taskId: worklog.taskId, title: `Message from ${actor}` }));
  }
  await write.save();
  return (await findMessages(tx, [message.id])).get(message.id) as SentMessage;
}

function readText(field: string, sent: string) {
  const text = line(field, sent, 'messageCharacters').trim();
  return { text: maskSecrets(text), maskedSecrets: findSecrets(text).length };
}

/** Just before the oldest message that waits, or else the end of history. */
async function inboxStart(scope: Scope, threadId: string): Promise<Bookmark> {
  const head = await headOf(scope);
  const id = (await findThreads(scope, [threadId])).get(threadId)?.inbox[0]?.id;
  const oldest = id === undefined ? undefined : (await findMessages(scope, [id])).get(id);
  if (!oldest) return head;
  const before = oldest.position - 1;
  return (await findEvents(scope, [before])).get(before) ?? historyStartOf(scope);
}

export function steeringService({ store }: Environment, activity: ReturnType<typeof activityService>) {
  async function question({ mind }: Caller, id: string | null, budget: Budget): Promise<Question | null> {
    const found = id === null ? undefined : await store.load(mind.id, findQuestions, id);
    if (found) budget.spend(JSON.stringify(found).length);
    return found ?? null;
  }

  async function message({ mind }: Caller, id: string | null, budget: Budget): Promise<SentMessage | null> {
    const found = id === null ? undefined : await store.load(mind.id, findMessages, id);
    if (found) budget.spend(JSON.stringify(found).length);
    return found ?? null;
  }

  /** A ledger that cannot be read must not keep an agent from being held. */
  async function changeHold(
    { mind, actor }: Caller,
    rawThreadId: string,
    factAt: (now: number) => SteeringFact,
  ) {
    const threadId = identifier('threadId', rawThreadId);
    await store.write(mind.id, async (tx) => {
      const write = requireStored(await ConversationWrite.beginDespiteLedger(tx, actor, threadId));
      await write.apply(factAt(tx.now));
      await write.save();
    });
    return threadId;
  }

  /** False if the message has been delivered already. */
  const take = ({ mind, actor }: Caller, threadId: string, id: string) =>
    store.write(mind.id, async (tx) => {
      const write = await ConversationWrite.begin(tx, actor, threadId);
      if (!write.thread.inbox.some((waiting) => waiting.id === id)) return false;
      await write.apply({ type: 'DELIVERED', ids: [id], by: 'SUBSCRIPTION' });
      await write.save();
      return true;
    });

  return {
    question,
    message,

    /** Newest first. */
    async questions(
      caller: Caller,
      listing: QuestionListing,
      budget: Budget,
    ): Promise<CountedPage<Question>> {
      const { mind } = caller;
      const filter = {
        threadId: optionalIdentifier('threadId', listing.threadId),
        status: listing.status ?? null,
      };
      const page = await readPage(store, mind, listing, {
        order: 'desc',
        fetch: (range) => store.read(mind.id, (scope) => listQuestionIds(scope, filter, range)),
        node: ({ id }) => question(caller, id, budget),
      });
      return { ...page, count: () => store.read(mind.id, (scope) => countQuestions(scope, filter)) };
    },

    /** Newest first. */
    messages: (
      caller: Caller,
      threadId: string,
      request: PageRequest,
      budget: Budget,
    ): Promise<Page<SentMessage>> =>
      readPage(store, caller.mind, request, {
        order: 'desc',
        fetch: (range) => store.read(caller.mind.id, (scope) => listMessageIds(scope, threadId, range)),
        node: ({ id }) => message(caller, id, budget),
      }),

    async send(caller: Caller, input: { threadId: string; text: string }): Promise<Sent> {
      requireRole(caller, 'OPERATOR', 'send messages');
      const threadId = identifier('threadId', input.threadId);
      const { text, maskedSecrets } = readText('text', input.text);
      const work = (tx: Transaction) => sendIn(tx, caller.actor, threadId, text, null);
      return { message: await store.write(caller.mind.id, work, text.length), maskedSecrets };
    },

    async answer(caller: Caller, input: { id: string; answer: string }): Promise<Sent> {
      requireRole(caller, 'OPERATOR', 'answer questions');
      const id = identifier('id', input.id);
      const { text, maskedSecrets } = readText('answer', input.answer);
      async function work(tx: Transaction) {
        const asked = (await findQuestions(tx, [id])).get(id);
        if (!asked) {
          throw new Refusal(
            'NOT_FOUND',
            `There is no question ${quoted(id)}. List the questions to check the id.`,
          );
        }
        if (asked.status !== 'OPEN') {
          const end =
            asked.answeredBy === null ? 'was dropped' : `was answered by ${quoted(asked.answeredBy)}`;
          throw new Refusal('CONFLICT', `The question ${end}. Send its thread a message instead.`, {
            reason: 'CLOSED',
          });
        }
        return sendIn(tx, caller.actor, asked.threadId, text, asked);
      }
      return { message: await store.write(caller.mind.id, work, text.length), maskedSecrets };
    },

    async hold(caller: Caller, input: { threadId: string; reason?: Maybe<string> }): Promise<string> {
      requireRole(caller, 'OPERATOR', 'hold threads');
      const sent = optionalLine('reason', input.reason);
      const hold = { heldBy: caller.actor, reason: sent && maskSecrets(sent) };
      return changeHold(caller, input.threadId, (heldAt) => ({ type: 'HELD', hold: { ...hold, heldAt } }));
    },

    async release(caller: Caller, threadId: string): Promise<string> {
      requireRole(caller, 'OPERATOR', 'release threads');
      return changeHold(caller, threadId, () => ({ type: 'RELEASED' }));
    },

    /**
     * The events of the messages that wait and of later ones. Each message is taken, so nothing else delivers it.
     * A subscriber that resumes from a cursor also gets what was taken for its lost connection.
     */
    async receive(caller: Caller, rawThreadId: string, after: string | null): Promise<Feed> {
      requireRole(caller, 'AGENT', 'receive messages');
      const { mind } = caller;
      const threadId = identifier('threadId', rawThreadId);
      const filter = { ...EVERY_EVENT, threadId, types: ['MESSAGE_SENT' as const] };
      const head = await store.read(mind.id, headOf);
      const start = after ?? cursorOf(await store.read(mind.id, (scope) => inboxStart(scope, threadId)));
      // A feed asks again about the events that did not fit its page.
      const taken = new Set<string>();

      async function keeps({ subjectId: id, position }: Event): Promise<boolean> {
        if (id === null) return false;
        if (taken.has(id) || (await take(caller, threadId, id))) return taken.add(id).has(id);
        if (after === null || position > head.position) return false;
        return (await store.load(mind.id, findMessages, id))?.deliveredBy === 'SUBSCRIPTION';
      }
      async function readHistory(range: Range): Promise<Event[]> {
        const kept: Event[] = [];
        for (let { above } = range; kept.length < range.take; ) {
          const next = { ...range, above, take: 1 };
          const [event] = await store.read(mind.id, (scope) => listEvents(scope, filter, next));
          if (!event) break;
          if (await keeps(event)) kept.push(event);
          above = event.position;
        }
        return kept;
      }
      return activity.followWith(caller, { filter, keeps, readHistory }, start);
    },
  };
}
