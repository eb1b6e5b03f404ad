import { createHmac } from 'node:crypto';
import { cursorOf } from './activity/cursor.ts';
import { EVENT_TYPES, type Event, type EventType } from './activity/event.ts';
import { badInput } from './errors.ts';
import type { Approval } from './gate/approval.ts';
import { clip, isoTime, oneLine } from './text.ts';
import { revealInvisible } from './visible-text.ts';

export const WEBHOOK_FORMATS = ['standard', 'slack', 'ntfy'] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

/** What a webhook can be sent: any type of event, or only the events that make a card. */
export const WEBHOOK_TOPICS = ['APPROVAL_WAITING', ...EVENT_TYPES] as const;
export type WebhookTopic = (typeof WEBHOOK_TOPICS)[number];

export const SECRET_PREFIX = 'whsec_';

/** Events about cards and all others are sent side by side, so that no backlog holds a card's notice up. */
export const LANES = ['cards', 'others'] as const;
export type Lane = (typeof LANES)[number];

/** How far one lane has come. */
export interface Progress {
  /** Of the last event that was delivered, passed over or given up. */
  readonly position: number;
  /** Attempts that failed since the last success. */
  readonly failures: number;
  /** No other attempt starts before this: a server is sending, or the backoff after a failure runs. */
  readonly leaseUntil: number;
}

export interface Delivery extends Record<Lane, Progress> {
  readonly lastError: string | null;
  readonly deliveredAt: number | null;
  /** The receiver asked to be sent nothing before this. */
  readonly pausedUntil: number;
  /** When the receiver said that it is gone for good. */
  readonly stoppedAt: number | null;
}

export interface Webhook extends Delivery {
  readonly id: string;
  readonly url: string;
  readonly format: WebhookFormat;
  readonly secret: string;
  readonly topics: readonly WebhookTopic[];
  readonly createdAt: number;
}

export function readWebhookUrl(text: string): string {
  const url = URL.parse(text.trim());
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw badInput('The address is no http or https URL. Give one such as https://ntfy.example/my-topic.');
  }
  return url.href;
}

/** The types of event that a lane still has to look at. */
export function eventTypesOf({ topics, stoppedAt }: Webhook, lane: Lane): EventType[] {
  if (stoppedAt !== null) return [];
  const types = new Set(topics.map((topic) => (topic === 'APPROVAL_WAITING' ? 'APPROVAL_CHANGED' : topic)));
  return [...types].filter((type) => (type === 'APPROVAL_CHANGED') === (lane === 'cards'));
}

/** The topic under which the webhook is sent the event; null if it is not. */
export function topicOf({ topics }: Webhook, { type, status }: Event): WebhookTopic | null {
  const isWaiting = type === 'APPROVAL_CHANGED' && status === 'PENDING';
  if (isWaiting && topics.includes('APPROVAL_WAITING')) return 'APPROVAL_WAITING';
  return topics.includes(type) ? type : null;
}

// Retries

const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 5 * 60_000;
/** A receiver that answers with one of these objects to the message itself, and will do so again. */
const REFUSING_STATUSES: readonly unknown[] = [400, 413, 422];
const ATTEMPTS_IF_REFUSED = 5;
const ATTEMPTS_IF_OLD = 10;
const OLD_MS = 24 * 3_600_000;
const LONGEST_PAUSE_MS = OLD_MS;
const GONE = 410;

export interface Failure {
  readonly message: string;
  /** The HTTP status and the `Retry-After` header, if the receiver answered. */
  readonly status?: number;
  readonly retryAfter?: string | null;
}

/** A wait longer than any that we grant dates from before the clock was set back. */
const isWaiting = (until: number, longestMs: number, now: number) =>
  until > now && until <= now + 2 * longestMs;

export const isPaused = ({ pausedUntil }: Delivery, now: number) =>
  isWaiting(pausedUntil, LONGEST_PAUSE_MS, now);

export const maySend = (delivery: Delivery, lane: Lane, now: number) =>
  delivery.stoppedAt === null &&
  !isPaused(delivery, now) &&
  !isWaiting(delivery[lane].leaseUntil, LONGEST_BACKOFF_MS, now);

export const withProgress = (delivery: Delivery, lane: Lane, change: Partial<Progress>): Delivery => ({
  ...delivery,
  [lane]: { ...delivery[lane], ...change },
});

/** `Retry-After` holds seconds or a date. Anything else asks for no pause. */
function pauseEnd({ retryAfter }: Failure, now: number): number {
  const text = retryAfter?.trim() ?? '';
  const end = /^\d+(?:\.\d+)?$/.test(text) ? now + Math.ceil(Number(text) * 1000) : Date.parse(text);
  return end > now ? Math.min(end, now + LONGEST_PAUSE_MS) : 0;
}

/** A lane's events go out in order, so one that can never be delivered is given up rather than block the rest. */
export function afterAttempt(
  before: Delivery,
  lane: Lane,
  event: Event,
  failure: Failure | null,
  now: number,
): Delivery {
  const moved = { position: event.position, leaseUntil: 0 };
  if (!failure) {
    const after = withProgress(before, lane, { ...moved, failures: 0 });
    const isFailing = LANES.some((each) => after[each].failures > 0);
    return { ...after, lastError: isFailing ? before.lastError : null, deliveredAt: now };
  }

  const failures = before[lane].failures + 1;
  const failed = {
    ...before,
    lastError: failure.message,
    pausedUntil: Math.max(isPaused(before, now) ? before.pausedUntil : 0, pauseEnd(failure, now)),
    stoppedAt: failure.status === GONE ? now : before.stoppedAt,
  };
  if (REFUSING_STATUSES.includes(failure.status) && failures >= ATTEMPTS_IF_REFUSED) {
    return withProgress(failed, lane, { ...moved, failures: 0 });
  }
  if (now - event.at > OLD_MS && failures >= ATTEMPTS_IF_OLD)
    return withProgress(failed, lane, { ...moved, failures });
  const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (failures - 1), LONGEST_BACKOFF_MS);
  return withProgress(failed, lane, { failures, leaseUntil: now + backoff });
}

// Messages

/** ntfy turns a message over 4,096 bytes into an attachment, and a Slack section holds 3,000 characters. */
const LONGEST_FACT = 120;
const LONGEST_CALL = 500;
const LONGEST_TEXT = 1300;
const LONGEST_CALL_IN_JSON = 10_000;

/** One message, before it is put into a format. */
export interface Notice {
  /** The same for every attempt, so that a receiver can drop a repeat. */
  readonly id: string;
  readonly type: string;
  readonly at: number;
  /** Our own words, in ASCII: it goes into a header and into Slack's markup. */
  readonly title: string;
  /** Holds stored text. */
  readonly text: string;
  readonly link: string;
  readonly data: object;
}

const visible = (text: string) =>
  revealInvisible(text)
    .map((run) => run.text)
    .join('');

/** One line for each fact, so that stored text cannot pass for a label of ours. */
const factLines = (facts: Record<string, string | null | undefined>) =>
  Object.entries(facts).flatMap(([label, value]) =>
    value ? [`${label}: ${clip(visible(oneLine(value)), LONGEST_FACT)}`] : [],
  );

function cardLines(card: Approval): string[] {
  const call = clip(card.command ?? `${card.tool} ${card.arguments ?? ''}`, LONGEST_CALL);
  const { task, request, report, risk, warnings } = card.purpose;
  return [
    clip(visible(call).replace(/^/gm, '| '), LONGEST_CALL),
    ...factLines({
      Status: card.status === 'PENDING' ? null : card.status.toLowerCase(),
      Risk: risk.toLowerCase(),
      Warning: warnings.join(' ') || null,
      Loses: report?.loses?.split('\n', 1)[0],
      Why: card.reason,
      'Asked by': [card.agent ?? card.requestedBy, card.subagent].filter(Boolean).join(', subagent '),
      Task: task,
      Request: request === task ? null : request,
      'Reported place': [report?.repository, report?.branch].filter(Boolean).join(', branch '),
    }),
  ];
}

function cardData(card: Approval) {
  const { id, status, tool, cwd, agent, subagent, reason, requestedBy, decidedBy, note } = card;
  const [command, args] = [card.command, card.arguments].map(
    (text) => text && clip(text, LONGEST_CALL_IN_JSON),
  );
  const call = { tool, command, arguments: args, cwd };
  const people = { agent, subagent, requestedBy, decidedBy, note };
  const { reportHash: _, ...purpose } = card.purpose;
  return { id, status, ...call, reason, ...people, ...purpose, expiresAt: isoTime(card.expiresAt) };
}

/** Where the message comes from. `consoleUrl` has no slash at its end. */
export interface Sender {
  readonly mind: string;
  readonly consoleUrl: string;
}

function linkTo({ approvalId, taskId, threadId }: Event, { consoleUrl }: Sender): string {
  const views = { approvals: approvalId, worklogs: taskId, threads: threadId };
  const [view, id] = Object.entries(views).find(([, subject]) => subject !== null) ?? [];
  return id ? `${consoleUrl}/#/${view}?${new URLSearchParams({ id })}` : `${consoleUrl}/`;
}

export function noticeOf(topic: WebhookTopic, event: Event, card: Approval | null, sender: Sender): Notice {
  const { at, actor, taskId, threadId, status, outcome, reason } = event;
  const cursor = cursorOf(event);
  const link = linkTo(event, sender);
  const name = topic.toLowerCase();
  const lines = card
    ? cardLines(card)
    : factLines({
        Worklog: taskId,
        Thread: threadId,
        By: actor,
        Status: status?.toLowerCase(),
        What: reason,
      });
  const facts = { mind: sender.mind, cursor, actor, taskId, threadId, status, outcome, reason };
  return {
    id: `msg_${cursor}`,
    type: name.replace(/_(?=[a-z]+$)/, '.'),
    at,
    title:
      topic === 'APPROVAL_WAITING'
        ? 'A call waits for approval'
        : `Worklog Ledger: ${name.replaceAll('_', ' ')}`,
    text: clip(lines.join('\n'), LONGEST_TEXT),
    link,
    data: { ...facts, link, approval: card && cardData(card) },
  };
}

export const testNotice = ({ mind, consoleUrl }: Sender, now: number): Notice => ({
  id: `msg_test-${now}`,
  type: 'webhook.test',
  at: now,
  title: 'Worklog Ledger: test',
  text: factLines({ 'This webhook works for the mind': mind }).join(''),
  link: `${consoleUrl}/`,
  data: { mind, link: `${consoleUrl}/` },
});

const SLACK_ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const LONGEST_SLACK_SECTION = 3000;

const escapeForSlack = (text: string) =>
  text.replace(/[&<>]/g, (character) => SLACK_ESCAPES[character] ?? '');

interface Request {
  readonly headers: Record<string, string>;
  readonly body: string;
}

const json = (value: object): Request => ({
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});

const FORMATS: Record<WebhookFormat, (notice: Notice) => Request> = {
  standard: ({ type, at, data }) => json({ type, timestamp: isoTime(at), data }),

  // Stored text goes only into a plain_text block, escaped, where it can format nothing and mention nobody.
  slack({ title, text, link }) {
    const heading = `<${escapeForSlack(link)}|${title}>`;
    const plain = clip(escapeForSlack(text), LONGEST_SLACK_SECTION);
    return json({
      text: heading,
      unfurl_links: false,
      blocks: [
        { type: 'section', text: { type: 'mrkdwn', text: heading } },
        { type: 'section', text: { type: 'plain_text', text: plain, emoji: false } },
      ],
    });
  },

  ntfy: ({ title, text, link }) => ({
    headers: { 'content-type': 'text/plain; charset=utf-8', title, click: link },
    body: `${text}\n${link}`,
  }),
};

/** Every format is signed as Standard Webhooks 1.0 prescribes. */
export function signedRequest({ format, secret }: Webhook, notice: Notice, now: number): Request {
  const { headers, body } = FORMATS[format](notice);
  const timestamp = String(Math.floor(now / 1000));
  const signature = createHmac('sha256', Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64'))
    .update(`${notice.id}.${timestamp}.${body}`)
    .digest('base64');
  const signing = {
    'webhook-id': notice.id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
  return { headers: { ...headers, ...signing }, body };
}
