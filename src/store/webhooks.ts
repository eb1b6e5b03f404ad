import type { Delivery, Webhook, WebhookFormat } from '../domain/webhook.ts';
import type { Client, Scope } from './database.ts';
import { type Row, select, sql, withNumbers } from './rows.ts';

export interface StoredWebhook extends Webhook {
  readonly mindId: number;
  readonly mind: string;
  /** Where the mind's activity ends now. */
  readonly lastPosition: number;
}

function webhookOf(row: Row<'Webhook'>): Webhook {
  const { id, url, secret, createdAt, lastError, deliveredAt, pausedUntil, stoppedAt } = row;
  return {
    ...{ id, url, secret, createdAt, lastError, deliveredAt, pausedUntil, stoppedAt },
    format: row.format as WebhookFormat,
    topics: JSON.parse(row.topics),
    cards: { position: row.position, failures: row.failures, leaseUntil: row.leaseUntil },
    others: { position: row.otherPosition, failures: row.otherFailures, leaseUntil: row.otherLeaseUntil },
  };
}

const deliveryColumns = ({ cards, others, lastError, deliveredAt, pausedUntil, stoppedAt }: Delivery) => ({
  ...{ ...cards, lastError, deliveredAt, pausedUntil, stoppedAt },
  otherPosition: others.position,
  otherFailures: others.failures,
  otherLeaseUntil: others.leaseUntil,
});

/** Every mind's webhooks, oldest first. */
export async function listWebhooks(db: Client): Promise<StoredWebhook[]> {
  const rows = await select<Row<'Webhook'> & Omit<StoredWebhook, keyof Webhook>>(
    { db },
    sql`SELECT w.*, m."name" AS "mind", m."lastPosition"
        FROM "Webhook" w JOIN "Mind" m ON m."id" = w."mindId" ORDER BY w."createdAt", w."id"`,
  );
  return rows.map((row) => ({
    ...webhookOf(row),
    mindId: row.mindId,
    mind: row.mind,
    lastPosition: row.lastPosition,
  }));
}

export async function insertWebhook({ db, mindId }: Scope, webhook: Webhook): Promise<void> {
  const { id, url, format, secret, createdAt } = webhook;
  const topics = JSON.stringify(webhook.topics);
  await db.webhook.create({
    data: { mindId, id, url, format, secret, topics, createdAt, ...deliveryColumns(webhook) },
  });
}

export async function deleteWebhook({ db, mindId }: Scope, id: string): Promise<void> {
  await db.webhook.deleteMany({ where: { mindId, id } });
}

export async function findWebhook({ db, mindId }: Scope, id: string): Promise<Webhook | null> {
  const row = await db.webhook.findUnique({ where: { mindId_id: { mindId, id } } });
  return row && webhookOf(withNumbers(row));
}

export async function webhooksOf({ db, mindId }: Scope): Promise<Webhook[]> {
  return (await db.webhook.findMany({ where: { mindId } })).map((row) => webhookOf(withNumbers(row)));
}

export async function saveDelivery({ db, mindId }: Scope, id: string, delivery: Delivery): Promise<void> {
  await db.webhook.updateMany({ where: { mindId, id }, data: deliveryColumns(delivery) });
}
