// Brings the rows that an earlier release wrote into today's form, so that no read has to know an older one.
import { z } from 'zod';
import { askedIn } from '../domain/ledger/questions.ts';
import { offeredBy, requestsOf, type Thread } from '../domain/ledger/thread.ts';
import { isUnfinished, stateOf } from '../domain/ledger/thread-state.ts';
import { upgradedThread } from '../domain/ledger/upgrade.ts';
import { newest } from '../domain/paging.ts';
import type { Database, Scope } from './database.ts';
import { findLedgers, listLedgerIds } from './ledgers.ts';
import { insertOffer, UNKNOWN_THREAD } from './receipts.ts';
import { inChunks } from './reindex.ts';
import { type Row, select, sql, texts } from './rows.ts';
import { listWholeMinds } from './staged-minds.ts';
import { insertQuestions } from './steering.ts';
import { decodeThread, encodeThread } from './thread-codec.ts';
import { indexThread, searchTextOf } from './thread-lists.ts';
import { openCardOf } from './threads.ts';
import { upgradeCardsOf } from './upgrade-cards.ts';

const CHUNK_THREADS = 100;
/** The `state` of a row that a release wrote. Its `memory` holds the columns that have since been dropped. */
const RELEASED = '';

const text = z.string().nullable().catch(null);
const releasedColumns = z.object({
  replyAsked: z.coerce.boolean(),
  unanswered: text,
  question: text,
  option: text,
  memory: text,
});
/** Version 0.1 had none of this. */
const releasedMemory = z.object({
  turnState: z.enum(['OPEN', 'CUT_OFF', 'FINISHED']).nullable().catch(null),
  firstRequest: text,
  latestRequest: text,
  narration: text,
  asked: text,
  answered: text,
  missedMessage: z.boolean().catch(false),
  offered: z.array(z.string()).catch([]),
  takenBy: text,
  worklogId: text,
});

function fieldsIn(json: string | null): object {
  try {
    return Object(JSON.parse(json ?? ''));
  } catch {
    return {};
  }
}

function releasedThread(row: Row<'Thread'>): Thread {
  const { replyAsked, unanswered, question, option, memory } = releasedColumns.parse({
    replyAsked: false,
    ...fieldsIn(row.memory),
  });
  const old = releasedMemory.parse(fieldsIn(memory));
  const thread = upgradedThread({
    ...row,
    ...old,
    unanswered,
    place: decodeThread(row).place,
    clarification: question === null ? null : { question, option },
    // Version 0.1 kept no title and no turn's state. It knew that a reply asked something, but not what.
    title: row.title ?? (old.turnState === null ? unanswered : null),
    turnState: old.turnState ?? (unanswered === null ? 'FINISHED' : 'OPEN'),
    asked: replyAsked ? (old.asked ?? '') : null,
  });
  return { ...thread, lastSeenAt: row.updatedAt };
}

/** Quotation marks in stored text are escaped, so these patterns match only the JSON's own keys. */
async function addFieldsOfSecondRelease(scope: Scope, threadIds: readonly string[]): Promise<void> {
  const ours = sql`"mindId" = ${scope.mindId} AND "threadId" IN (${texts(scope, threadIds)})`;
  // Of two keys with the same name the later one counts, so the defaults go first.
  const action = '"source":"DECLARED","passage":null,"turnsAside":0,';
  await scope.db.$executeRaw`
    UPDATE "Ledger" SET "body" = replace("body", '"action":{', ${`"action":{${action}`}), "bytes" = "bytes" + ${action.length}
    WHERE ${ours} AND "body" LIKE '%"action":{%' AND "body" NOT LIKE '%"turnsAside":%'`;
  await scope.db.$executeRaw`
    UPDATE "Receipt" SET "body" = replace("body", '"resolution":{', '"resolution":{"source":null,"isRequest":false,')
    WHERE ${ours} AND "kind" = 'TURN' AND "body" NOT LIKE '%"isRequest":%'`;
}

/** Version 0.2 kept whose work a question offered only while that question was pending. */
async function rememberOffers(scope: Scope, { threadId }: Row<'Thread'>, thread: Thread, now: number) {
  const asked = await select<{ position: number; question: string }>(
    scope,
    sql`SELECT t."position", t."question" FROM "Event" e JOIN "Turn" t ON t."mindId" = e."mindId" AND t."position" = e."position"
        WHERE e."mindId" = ${scope.mindId} AND e."threadId" = ${threadId} AND t."question" IS NOT NULL
        ORDER BY e."position"`,
  );
  const remember = (offeredId: string, position: number) =>
    insertOffer({ ...scope, now }, offeredId, { threadId, position });
  const pending = offeredBy(thread).length > 0 ? asked.pop() : undefined;
  for (const offeredId of offeredBy(thread)) await remember(offeredId, pending?.position ?? 0);
  for (const { position } of asked) await remember(UNKNOWN_THREAD, position);
}

async function upgradeThread(scope: Scope, row: Row<'Thread'>, now: number): Promise<void> {
  const { threadId } = row;
  await upgradeCardsOf(scope, threadId);
  const listed = await listLedgerIds(scope, { threadId, status: null }, newest(1));
  const [found] = (
    await findLedgers(
      scope,
      listed.map(({ id }) => id),
    )
  ).values();
  const latest = found instanceof Error ? null : (found ?? null);
  const ledger = latest?.status === 'ACTIVE' ? latest : null;
  const old = releasedThread(row);
  const thread = {
    ...old,
    title: row.title ?? latest?.goal ?? requestsOf(old).first ?? old.title ?? requestsOf(old).latest,
    worklogId: old.worklogId ?? latest?.link?.worklogId ?? null,
  };
  await rememberOffers(scope, row, thread, now);
  await insertQuestions(scope, { thread, ledger }, askedIn({ thread, ledger }), row.updatedAt);
  const unfinished = isUnfinished({ thread, ledger });
  const state = stateOf(thread, unfinished, await openCardOf(scope, row, now));
  await scope.db.thread.updateMany({
    where: { mindId: scope.mindId, threadId },
    data: encodeThread(thread, { state, unfinished }),
  });
}

const threadsWhere = (scope: Scope, condition: ReturnType<typeof sql>) =>
  select<Row<'Thread'>>(
    scope,
    sql`SELECT * FROM "Thread" WHERE "mindId" = ${scope.mindId} AND ${condition} LIMIT ${CHUNK_THREADS}`,
  );

/** Does one chunk, and returns whether more may be left. An import calls it too. */
export async function upgradeChunk(scope: Scope, now: number): Promise<boolean> {
  const released = await threadsWhere(scope, sql`"state" = ${RELEASED}`);
  if (released.length > 0) {
    await addFieldsOfSecondRelease(
      scope,
      released.map((row) => row.threadId),
    );
    for (const row of released) await upgradeThread(scope, row, now);
    return true;
  }
  // SQL alone cannot fold text for search, and an export holds no index.
  const unindexed = await threadsWhere(scope, sql`"searchText" IS NULL`);
  for (const row of unindexed) {
    const { threadId } = row;
    const searchText = searchTextOf(row);
    await scope.db.thread.updateMany({ where: { mindId: scope.mindId, threadId }, data: { searchText } });
    await indexThread(scope, threadId, searchText);
  }
  return unindexed.length > 0;
}

/** Runs before anything else uses the database. A mind that is still being imported is left to its import. */
export async function finishUpgrading(database: Database): Promise<void> {
  const { reader, dialect } = database;
  for (const { id: mindId } of await listWholeMinds(reader)) {
    const due = await select(
      { db: reader },
      sql`SELECT 1 WHERE EXISTS (SELECT 1 FROM "Thread" WHERE "mindId" = ${mindId} AND "state" = ${RELEASED})
            OR EXISTS (SELECT 1 FROM "Thread" WHERE "mindId" = ${mindId} AND "searchText" IS NULL)`,
    );
    if (due.length === 0) continue;
    await inChunks(database, async (db) => {
      // The lock lets servers that start together share the work.
      const [mind] = await select<Pick<Row<'Mind'>, 'lastAt'>>(
        { db },
        sql`UPDATE "Mind" SET "lastAt" = "lastAt" WHERE "id" = ${mindId} RETURNING "lastAt"`,
      );
      return upgradeChunk({ db, dialect, mindId }, mind?.lastAt ?? 0);
    });
  }
}
