import { z } from 'zod';
import { cursorOf } from '../domain/activity/cursor.ts';
import { LEDGER_STATUSES, type Ledger, nextActionOf, STEP_STATUSES } from '../domain/ledger/ledger.ts';
import type { Page } from '../domain/paging.ts';
import type { Claim } from '../domain/worklog/claim.ts';
import { REF_KINDS } from '../domain/worklog/refs.ts';
import { ENTRY_KINDS, type Entry, WORKLOG_STATUSES, type Worklog } from '../domain/worklog/worklog.ts';
import type { Call } from './endpoint.ts';
import { lowerCase } from './fields.ts';

const time = z.number().describe('Epoch seconds.');
const seconds = (epochMs: number) => Math.floor(epochMs / 1000);

export const ClaimView = z.object({
  agent: z.string(),
  generation: z.number().describe('Send it as claim_generation with each write.'),
  expires_at: time,
});

export const claimView = ({ agent, generation, expiresAt }: Claim): z.output<typeof ClaimView> => ({
  agent,
  generation,
  expires_at: seconds(expiresAt),
});

export const TaskView = z.object({
  task_id: z.string(),
  title: z.string().nullable(),
  agent: z.string().nullable().describe('The first agent that was named.'),
  latest_agent: z.string().nullable(),
  repository: z.string().nullable(),
  labels: z.array(z.string()),
  priority: z.number(),
  claim: ClaimView.nullable().describe('Null if there is none, or it has expired.'),
  status: z.enum(WORKLOG_STATUSES.map(lowerCase)),
  entry_count: z.number(),
  created_at: time,
  updated_at: time,
  closed_at: time.nullable(),
});

export async function taskView(
  { services, caller }: Call,
  worklog: Worklog,
): Promise<z.output<typeof TaskView>> {
  const claim = await services.worklogs.liveClaim(caller, worklog);
  return {
    task_id: worklog.taskId,
    title: worklog.title,
    agent: worklog.agent,
    latest_agent: worklog.latestAgent,
    repository: worklog.repository,
    labels: [...worklog.labels],
    priority: worklog.priority,
    claim: claim && claimView(claim),
    status: lowerCase(worklog.status),
    entry_count: worklog.entryCount,
    created_at: seconds(worklog.createdAt),
    updated_at: seconds(worklog.updatedAt),
    closed_at: worklog.closedAt === null ? null : seconds(worklog.closedAt),
  };
}

/** What a write answers with. It leaves out the content, which a model would pay to read again. */
export const EntryHeadView = z.object({
  task_id: z.string(),
  number: z.number().describe('1, 2, 3… within its worklog.'),
  kind: z.enum(ENTRY_KINDS.map(lowerCase)),
  agent: z.string().nullable(),
  title: z.string().nullable(),
  hash: z.string(),
  cursor: z.string().describe("Its place in the mind's activity."),
  created_at: time,
});

export const entryHeadView = (entry: Entry): z.output<typeof EntryHeadView> => ({
  task_id: entry.taskId,
  number: entry.number,
  kind: lowerCase(entry.kind),
  agent: entry.agent,
  title: entry.title,
  hash: entry.hash,
  cursor: cursorOf(entry),
  created_at: seconds(entry.createdAt),
});

export const EntryView = EntryHeadView.extend({
  content: z.string(),
  refs: z
    .array(z.object({ kind: z.enum(REF_KINDS.map(lowerCase)), value: z.string() }))
    .optional()
    .describe('What it is about, if it says.'),
  truncated: z.boolean().optional().describe('MCP only: the content is cut. worklog_read gives all of it.'),
  excerpt: z.string().optional().describe('For a search hit that is truncated: the text around the match.'),
});

export const entryView = (entry: Entry): z.output<typeof EntryView> => ({
  ...entryHeadView(entry),
  content: entry.content,
  ...(entry.refs.length > 0 && {
    refs: entry.refs.map(({ kind, value }) => ({ kind: lowerCase(kind), value })),
  }),
});

export const LedgerView = z.object({
  thread_id: z.string(),
  task_id: z.string().nullable().describe('The worklog that it is linked to.'),
  status: z.enum(LEDGER_STATUSES.map(lowerCase)),
  version: z.number(),
  goal: z.string().nullable(),
  steps: z.array(
    z.object({
      number: z.number(),
      text: z.string(),
      status: z.enum(STEP_STATUSES.map(lowerCase)),
      result: z.string().nullable(),
    }),
  ),
  next_action: z.string().nullable(),
  findings: z.array(z.string()),
  open_questions: z.array(z.string()),
  clarification_pending: z.boolean(),
  created_at: time,
  updated_at: time,
});

export const ledgerView = (ledger: Ledger): z.output<typeof LedgerView> => ({
  thread_id: ledger.threadId,
  task_id: ledger.link?.taskId ?? null,
  status: lowerCase(ledger.status),
  version: ledger.version,
  goal: ledger.goal,
  steps: ledger.steps.map(({ text, status, result }, index) => ({
    number: index + 1,
    text,
    status: lowerCase(status),
    result,
  })),
  next_action: nextActionOf(ledger),
  findings: [...ledger.findings],
  open_questions: [...ledger.openQuestions],
  clarification_pending: ledger.clarificationPending,
  created_at: seconds(ledger.createdAt),
  updated_at: seconds(ledger.updatedAt),
});

export const NextCursor = z
  .string()
  .nullable()
  .describe('Send it as "after" to read on. Null on the last page.');

export const nextCursor = (page: Page<unknown>) =>
  page.hasNextPage ? (page.edges.at(-1)?.cursor ?? null) : null;
