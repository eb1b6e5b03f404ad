import { counted, isoTime, oneLine } from '../../domain/text.ts';
import { isPaused, type WebhookFormat, type WebhookTopic } from '../../domain/webhook.ts';
import { typedCommand } from '../../harness/own-command.ts';
import { webhookService } from '../../services/activity/webhooks.ts';
import type { StoredWebhook } from '../../store/webhooks.ts';
import { wholeId } from '../id-start.ts';
import { configuredSettings, existingSqlitePath, withStore } from './database.ts';

function withWebhooks<Result>(work: (webhooks: ReturnType<typeof webhookService>) => Promise<Result>) {
  existingSqlitePath();
  return withStore((store) => work(webhookService(store)));
}

/** Slack and ntfy keep their secret in the path, so only the origin is ever printed. */
const originOf = (url: string) => new URL(url).origin;

interface AddOptions {
  readonly mind: string;
  readonly format: WebhookFormat;
  readonly events?: WebhookTopic[];
  readonly json?: boolean;
}

export async function addWebhook(url: string, { mind, format, events, json }: AddOptions): Promise<void> {
  const topics = events ?? ['APPROVAL_WAITING'];
  const { id, secret } = await withWebhooks((webhooks) => webhooks.add({ mind, url, format, topics }));
  const text = `Added webhook ${id}. Its signing secret is shown only now:\n${secret}\nTry it with: ${typedCommand()} webhook test ${id}`;
  console.log(json ? JSON.stringify({ id, secret }) : text);
}

function summaryOf(webhook: StoredWebhook) {
  const { id, mind, url, format, topics, cards, others, lastError, deliveredAt, pausedUntil, stoppedAt } =
    webhook;
  return {
    id,
    mind,
    origin: originOf(url),
    format,
    events: topics.map((topic) => topic.toLowerCase()),
    deliveredAt: deliveredAt === null ? null : isoTime(deliveredAt),
    failures: cards.failures + others.failures,
    lastError,
    pausedUntil: isPaused(webhook, Date.now()) ? isoTime(pausedUntil) : null,
    stoppedAt: stoppedAt === null ? null : isoTime(stoppedAt),
  };
}

function troubleOf({
  failures,
  lastError,
  pausedUntil,
  stoppedAt,
}: ReturnType<typeof summaryOf>): string | null {
  if (lastError === null) return null;
  const cause = oneLine(lastError);
  if (stoppedAt) return `Stopped at ${stoppedAt}. ${cause} Remove this webhook, and add a working address.`;
  const state = failures > 0 ? `${counted(failures, 'attempt')} failed` : 'An event was given up';
  return `${state}. ${cause}${pausedUntil ? ` It asked for a pause until ${pausedUntil}.` : ''}`;
}

export async function listWebhooks({ mind, json }: { mind?: string; json?: boolean }): Promise<void> {
  const summaries = (await withWebhooks((webhooks) => webhooks.list(mind))).map(summaryOf);
  if (json) return console.log(JSON.stringify(summaries));
  if (summaries.length === 0) console.error('No webhooks.');
  for (const summary of summaries) {
    const { id, mind, origin, format, events, deliveredAt } = summary;
    const delivered = deliveredAt ? `last delivered ${deliveredAt}` : 'nothing delivered yet';
    console.log([id, oneLine(mind), origin, format, events.join(','), delivered].join('  '));
    const trouble = troubleOf(summary);
    if (trouble) console.log(`    ${trouble}`);
  }
}

export async function removeWebhook(id: string): Promise<void> {
  const removed = await withWebhooks(async (webhooks) =>
    webhooks.remove(wholeId(id, await webhooks.list(undefined))),
  );
  console.log(`Removed webhook ${removed.id} to ${originOf(removed.url)}.`);
}

export async function testWebhook(id: string): Promise<void> {
  const { publicUrl, port } = configuredSettings();
  const failure = await withWebhooks(async (webhooks) =>
    webhooks.test(wholeId(id, await webhooks.list(undefined)), publicUrl ?? `http://127.0.0.1:${port}`),
  );
  if (failure) throw new Error(oneLine(failure.message));
  console.log('The receiver took the test message.');
}
