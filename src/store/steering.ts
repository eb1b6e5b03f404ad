// The records of questions and of operators' messages.
import type { Asked } from '../domain/ledger/facts.ts';
import type { Question, QuestionStatus } from '../domain/ledger/questions.ts';
import type { SentMessage } from '../domain/ledger/steering.ts';
import type { Conversation } from '../domain/ledger/thread.ts';
import type { Range } from '../domain/paging.ts';
import type { Scope } from './database.ts';
import { andInRange } from './ranges.ts';
import { direction, empty, keyedBy, newId, type Row, type RowAs, select, sql, texts } from './rows.ts';

/** A question's `position` counts the mind's questions, since those from an earlier release have no event. */
type QuestionRow = RowAs<'Question', Question & { position: number }>;
type MessageRow = RowAs<'Message', SentMessage>;

export async function insertQuestions(
  scope: Scope,
  { thread: { threadId, agent }, ledger }: Conversation,
  asked: readonly Asked[],
  askedAt: number,
): Promise<Question[]> {
  if (asked.length === 0) return [];
  const { db, mindId } = scope;
  const [last] = await select<{ position: number | null }>(
    scope,
    sql`SELECT MAX("position") AS "position" FROM "Question" WHERE "mindId" = ${mindId}`,
  );
  const open = { status: 'OPEN', closedAt: null, answer: null, answeredBy: null, messageId: null } as const;
  const questions = asked.map((one, index) => ({
    ...one,
    ...open,
    id: newId(),
    threadId,
    agent,
    askedAt,
    ledgerId: ledger?.id ?? null,
    position: (last?.position ?? 0) + index + 1,
  }));
  await db.question.createMany({ data: questions.map((question) => ({ ...question, mindId })) });
  return questions;
}

export async function closeQuestion({ db, mindId }: Scope, question: Question): Promise<void> {
  const { id, status, closedAt, answer, answeredBy, messageId } = question;
  await db.question.updateMany({
    where: { mindId, id },
    data: { status, closedAt, answer, answeredBy, messageId },
  });
}

export const findQuestions = async (scope: Scope, ids: readonly string[]) =>
  keyedBy(
    'id',
    await select<QuestionRow>(
      scope,
      sql`SELECT * FROM "Question" WHERE "mindId" = ${scope.mindId} AND "id" IN (${texts(scope, ids)})`,
    ),
  );

export interface QuestionFilter {
  readonly threadId: string | null;
  readonly status: QuestionStatus | null;
}

const questionsOf = ({ mindId }: Scope, { threadId, status }: QuestionFilter) => sql`
  "Question" q WHERE "mindId" = ${mindId}
    ${threadId === null ? empty : sql`AND "threadId" = ${threadId}`}
    ${status === null ? empty : sql`AND "status" = ${status}`}`;

export const listQuestionIds = (scope: Scope, filter: QuestionFilter, range: Range) =>
  select<Pick<QuestionRow, 'id' | 'position'>>(
    scope,
    sql`SELECT "id", "position" FROM ${questionsOf(scope, filter)} ${andInRange('q', range)}
        ORDER BY "position" ${direction(range)} LIMIT ${range.take}`,
  );

export const openQuestionsOf = (scope: Scope, threadId: string) =>
  select<QuestionRow>(scope, sql`SELECT * FROM ${questionsOf(scope, { threadId, status: 'OPEN' })}`);

export async function countQuestions(scope: Scope, filter: QuestionFilter): Promise<number> {
  const query = sql`SELECT COUNT(*) AS "count" FROM ${questionsOf(scope, filter)}`;
  return (await select<{ count: number }>(scope, query))[0]?.count ?? 0;
}

export async function insertMessage({ db, mindId }: Scope, message: SentMessage): Promise<void> {
  await db.message.create({ data: { ...message, mindId }, select: { id: true } });
}

/** False if the message has been erased. */
export async function markDelivered(
  { db, mindId }: Scope,
  id: string,
  data: Pick<SentMessage, 'deliveredAt' | 'deliveredBy'>,
): Promise<boolean> {
  return (await db.message.updateMany({ where: { mindId, id }, data })).count > 0;
}

export const findMessages = async (scope: Scope, ids: readonly string[]) =>
  keyedBy(
    'id',
    await select<MessageRow>(
      scope,
      sql`SELECT * FROM "Message" WHERE "mindId" = ${scope.mindId} AND "id" IN (${texts(scope, ids)})`,
    ),
  );

export const listMessageIds = (scope: Scope, threadId: string, range: Range) =>
  select<Pick<MessageRow, 'id' | 'position'>>(
    scope,
    sql`SELECT "id", "position" FROM "Message" m
        WHERE "mindId" = ${scope.mindId} AND "threadId" = ${threadId} ${andInRange('m', range)}
        ORDER BY "position" ${direction(range)} LIMIT ${range.take}`,
  );

/** Deletes what was asked and sent under a ledger, or under none, and gives the ids of the questions. */
export async function eraseSteeringOf(scope: Scope, threadId: string, ledgerId: string): Promise<string[]> {
  const its = sql`"mindId" = ${scope.mindId} AND "threadId" = ${threadId} AND COALESCE("ledgerId", ${ledgerId}) = ${ledgerId}`;
  await scope.db.$executeRaw`DELETE FROM "Message" WHERE ${its}`;
  const rows = await select<Pick<Row<'Question'>, 'id'>>(
    scope,
    sql`DELETE FROM "Question" WHERE ${its} RETURNING "id"`,
  );
  return rows.map(({ id }) => id);
}

/** Deletes the questions that were closed, and the messages that were delivered, before the event at `position`. */
export async function pruneSteering({ db, mindId }: Scope, position: number): Promise<void> {
  const time = sql`(SELECT "at" FROM "Event" WHERE "mindId" = ${mindId} AND "position" = ${position})`;
  await db.$executeRaw`DELETE FROM "Question" WHERE "mindId" = ${mindId} AND "closedAt" < ${time}`;
  await db.$executeRaw`DELETE FROM "Message" WHERE "mindId" = ${mindId} AND "deliveredAt" < ${time}`;
}
