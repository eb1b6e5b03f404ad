import type { Progress, Webhook, WebhookFormat } from '../domain/webhook.ts';
import type { Client, Scope } from './database.ts';
import { type Row, select, sql } from './rows.ts';

export interface StoredWebhook extends Webhook {
  readonly mindId: number;
  readonly mind: string;
  /** Where the mind's activity ends now. */
  readonly lastPosition: number;
}

/** Every mind's webhooks, oldest first. */
export async function listWebhooks(db: Client): Promise<StoredWebhook[]> {
  const rows = await select<Row<'Webhook'> & Omit<StoredWebhook, keyof Webhook>>(
    { db },
    sql`SELECT w.*, m."name" AS "mind", m."lastPosition"
        FROM "Webhook" w JOIN "Mind" m ON m."id" = w."mindId" ORDER BY w."createdAt", w."id"`,
  );
  return rows.map((row) => ({ ...row, format: row.format as WebhookFormat, topics: JSON.parse(row.topics) }));
}

export async function insertWebhook({ db, mindId }: Scope, webhook: Webhook): Promise<void> {
  await db.webhook.create({ data: { ...webhook, mindId, topics: JSON.stringify(webhook.topics) } });
}

export async function deleteWebhook({ db, mindId }: Scope, id: string): Promise<void> {
  await db.webhook.deleteMany({ where: { mindId, id } });
}

/** Compare-and-set: false if another server has moved on since `seen` was read, or the webhook is gone. */
export async function saveProgress({ db, mindId }: Scope, seen: Webhook, next: Progress): Promise<boolean> {
  const { position, failures, lastError, deliveredAt, leaseUntil } = next;
  const { count } = await db.webhook.updateMany({
    where: { mindId, id: seen.id, position: seen.position, leaseUntil: seen.leaseUntil },
    data: { position, failures, lastError, deliveredAt, leaseUntil },
  });
  return count > 0;
}
