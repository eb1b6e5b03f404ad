import type { Bookmark } from '../domain/activity/cursor.ts';
import { OPEN_STATUSES } from '../domain/gate/approval.ts';
import { NO_UPPER_BOUND } from '../domain/paging.ts';
import { eventTypesOf, LANES } from '../domain/webhook.ts';
import { eventsByTask } from './block-keys.ts';
import type { Scope } from './database.ts';
import { listEvents } from './events.ts';
import { historyStartOf } from './minds.ts';
import { join, noneIn, type Row, type Sql, select, sql } from './rows.ts';
import { listWebhooks } from './webhooks.ts';

/*
 * What is old enough to prune. Events go first. Then goes whatever is finished and has no event left, so no
 * event ever points at a missing row. Each rule is one condition, which the deletion and a dry run share.
 */

const EVENTS_PER_STEP = 500;

export interface Age {
  /** What was last active before this time is old. */
  readonly cutoff: number;
  readonly now: number;
}

export interface Prunable {
  readonly worklogs: number;
  readonly entries: number;
  readonly threads: number;
  readonly cards: number;
  readonly events: number;
}

/** The rows to prune, with their key as `id`, once history starts after the position `start`. */
type Rule = (scope: Scope, age: Age, start: number) => Sql;

const OPEN = join(OPEN_STATUSES);

const RULES = {
  worklogs: ({ mindId }, { cutoff }, start) => sql`
    SELECT "id", "entryCount" FROM "Worklog"
    WHERE "mindId" = ${mindId} AND "status" IN ('COMPLETED', 'ABANDONED') AND "position" <= ${start}
      AND "updatedAt" < ${cutoff} AND "taskId" IS NOT NULL`,

  // A thread is not idle while it is held, or a YOLO window or a card is open on it.
  threads: ({ mindId }, { cutoff, now }, start) => sql`
    SELECT t."threadId" AS "id" FROM "Thread" t
    WHERE t."mindId" = ${mindId} AND t."position" <= ${start} AND t."updatedAt" < ${cutoff} AND t."hold" IS NULL
      AND (t."yoloOpenedBy" IS NULL OR t."yoloExpiresAt" <= ${now})
      AND ${noneIn(sql`
        "Approval" a WHERE a."mindId" = t."mindId" AND a."threadId" = t."threadId"
          AND a."expiresAt" > ${now} AND a."status" IN (${OPEN})`)}`,

  cards: ({ mindId }, { now }, start) => sql`
    SELECT a."id" FROM "Approval" a
    WHERE a."mindId" = ${mindId} AND a."position" <= ${start}
      AND (a."expiresAt" <= ${now} OR a."status" NOT IN (${OPEN}))
      AND ${noneIn(sql`
        "Event" e WHERE e."mindId" = a."mindId" AND e."threadId" = a."threadId"
          AND e."type" = 'APPROVAL_CHANGED' AND e."position" > ${start} AND e."approvalId" = a."id"`)}`,
} satisfies Record<string, Rule>;

export type PrunedKind = keyof typeof RULES;

export async function listPrunable(
  scope: Scope,
  kind: PrunedKind,
  age: Age,
  limit: number,
): Promise<string[]> {
  const rows = RULES[kind](scope, age, (await historyStartOf(scope)).position);
  return (await select<{ id: string }>(scope, sql`${rows} LIMIT ${limit}`)).map(({ id }) => id);
}

export async function deleteCards({ db, mindId }: Scope, ids: readonly string[]): Promise<void> {
  await db.approval.deleteMany({ where: { mindId, id: { in: [...ids] } } });
}

/** The position of the mind's oldest event that a webhook has yet to deal with; NO_UPPER_BOUND if there is none. */
async function firstUnsentPosition(scope: Scope): Promise<number> {
  let below = NO_UPPER_BOUND;
  for (const webhook of await listWebhooks(scope.db)) {
    if (webhook.mindId !== scope.mindId) continue;
    for (const lane of LANES) {
      const filter = { types: eventTypesOf(webhook, lane), taskId: null, threadId: null };
      const [first] = await listEvents(scope, filter, {
        above: webhook[lane].position,
        below,
        order: 'asc',
        take: 1,
      });
      below = first?.position ?? below;
    }
  }
  return below;
}

/**
 * The last of the next old events after a position; null if the next one is recent. Only the start of history
 * is ever pruned, so that what stays has no gaps. An event dated in the future, by a wrong clock, is passed over.
 * One that a webhook has yet to send counts as recent.
 */
export async function nextOldEvent(
  scope: Scope,
  { cutoff, now }: Age,
  above: number,
): Promise<Bookmark | null> {
  const events = await select<Pick<Row<'Event'>, 'position' | 'stamp' | 'at'>>(
    scope,
    sql`SELECT "position", "stamp", "at" FROM "Event"
        WHERE "mindId" = ${scope.mindId} AND "position" > ${above} AND "at" <= ${now}
        ORDER BY "position" LIMIT ${EVENTS_PER_STEP}`,
  );
  const unsent = await firstUnsentPosition(scope);
  const recent = events.findIndex(({ at, position }) => at >= cutoff || position >= unsent);
  return events[(recent === -1 ? events.length : recent) - 1] ?? null;
}

/** A turn's words go with its event, through which alone they are read. */
export async function deleteEventsThrough(scope: Scope, { position, stamp }: Bookmark): Promise<void> {
  const { db, mindId } = scope;
  const where = { mindId, position: { lte: position } };
  await db.turn.deleteMany({ where });
  await eventsByTask.remove(scope, sql`"position" <= ${position}`);
  await db.event.deleteMany({ where });
  await db.mind.updateMany({ where: { id: mindId }, data: { prunedPosition: position, prunedStamp: stamp } });
}

export async function countPrunable(scope: Scope, age: Age): Promise<Prunable> {
  const start = await historyStartOf(scope);
  let end = start;
  for (let next: Bookmark | null = start; next; next = await nextOldEvent(scope, age, end.position))
    end = next;

  async function total(kind: PrunedKind, sum = sql`COUNT(*)`): Promise<number> {
    const query = sql`SELECT ${sum} AS "total" FROM (${RULES[kind](scope, age, end.position)}) AS old`;
    return (await select<{ total: number | null }>(scope, query))[0]?.total ?? 0;
  }
  return {
    worklogs: await total('worklogs'),
    entries: await total('worklogs', sql`SUM("entryCount")`),
    threads: await total('threads'),
    cards: await total('cards'),
    events: end.position - start.position,
  };
}
