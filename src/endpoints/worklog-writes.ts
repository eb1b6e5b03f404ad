import { z } from 'zod';
import { LIMITS } from '../domain/limits.ts';
import type { WorklogChange } from '../domain/worklog/apply-command.ts';
import type { Claim } from '../domain/worklog/claim.ts';
import type { Worklog } from '../domain/worklog/worklog.ts';
import { type Call, endpoint } from './endpoint.ts';
import {
  fields,
  flag,
  idempotencyKey,
  keepSecrets,
  labels,
  lowerCase,
  maskedSecrets,
  oneOf,
  optional,
  refs,
  taskId,
  text,
  wholeNumber,
} from './fields.ts';
import { ClaimView, claimView, EntryHeadView, entryHeadView, TaskView, taskView } from './views.ts';

const agent = optional(text, 'Who is writing, such as "reviewer-2".');

const claimGeneration = optional(
  wholeNumber,
  'The generation of your claim. The write then renews the claim, or is refused if another agent has taken over.',
);

const entryRefs = optional(refs, 'The files, commits, pull requests and URLs that the entry is about.');

const queueFields = {
  labels: optional(labels, 'What workers pick it by.'),
  priority: optional(wholeNumber, 'The higher, the more urgent. A worklog starts at 0.'),
};

const entryFields = {
  kind: optional(text, 'start, progress, error, summary, note or close. Anything else is stored as note.'),
  agent,
  title: optional(text, 'A short heading. The first one becomes the title of the worklog.'),
  repository: optional(text, 'Where the work is done, such as "github.com/acme/shop". The first one stays.'),
  refs: entryRefs,
  claim_generation: claimGeneration,
  idempotency_key: idempotencyKey,
  keep_secrets: keepSecrets,
};

const entryInput = (sent: z.output<z.ZodObject<typeof entryFields>>) => ({
  kindName: sent.kind,
  agent: sent.agent,
  title: sent.title,
  repository: sent.repository,
  refs: sent.refs,
  claimGeneration: sent.claim_generation,
  idempotencyKey: sent.idempotency_key,
  keepSecrets: sent.keep_secrets,
});

const Written = z.object({
  task_id: z.string(),
  created: z.boolean().describe('This call made the worklog.'),
  duplicate: z.boolean().describe('The idempotency key was known: this is the first entry again.'),
  masked_secrets: maskedSecrets,
  task: TaskView,
  entry: EntryHeadView.nullable(),
});

const written = async (call: Call, { worklog, entry, created, duplicate, maskedSecrets }: WorklogChange) => ({
  task_id: worklog.taskId,
  created,
  duplicate,
  ...(maskedSecrets > 0 && { masked_secrets: maskedSecrets }),
  task: await taskView(call, worklog),
  entry: entry && entryHeadView(entry),
});

export const pushEntry = endpoint({
  input: fields({
    task_id: taskId,
    content: text.describe('What happened, with the names, paths and results that a successor needs.'),
    ...entryFields,
  }),
  output: z.object({ status: z.literal('appended'), ...Written.shape }),
  async run(call, sent) {
    const input = { ...entryInput(sent), taskId: sent.task_id, content: sent.content };
    return {
      status: 'appended' as const,
      ...(await written(call, await call.services.worklogs.push(call.caller, input))),
    };
  },
});

export const createWorklog = endpoint({
  input: fields({
    task_id: taskId,
    content: optional(text, 'A first entry.'),
    ...entryFields,
    ...queueFields,
    reopen: optional(flag, 'Make a closed worklog active again.'),
  }),
  output: z.object({ status: z.enum(['created', 'appended']), ...Written.shape }),
  async run(call, sent) {
    const input = {
      ...entryInput(sent),
      taskId: sent.task_id,
      content: sent.content,
      reopen: sent.reopen,
      labels: sent.labels,
      priority: sent.priority,
    };
    const change = await call.services.worklogs.create(call.caller, input);
    return {
      status: change.entry ? ('appended' as const) : ('created' as const),
      ...(await written(call, change)),
    };
  },
});

export const updateWorklog = endpoint({
  input: fields({
    task_id: taskId,
    title: optional(text, 'Its new title.'),
    ...queueFields,
    claim_generation: claimGeneration,
  }),
  output: z.object({
    status: z.literal('updated'),
    task_id: z.string(),
    masked_secrets: maskedSecrets,
    task: TaskView,
  }),
  async run(call, { task_id, claim_generation, ...sent }) {
    const input = { ...sent, taskId: task_id, claimGeneration: claim_generation };
    const {
      created: _created,
      duplicate: _duplicate,
      entry: _entry,
      ...view
    } = await written(call, await call.services.worklogs.update(call.caller, input));
    return { status: 'updated' as const, ...view };
  },
});

export const closeWorklog = endpoint({
  input: fields({
    task_id: taskId,
    status: optional(oneOf(['COMPLETED', 'ABANDONED']), 'completed by default.'),
    content: optional(text, 'A closing entry: the proof that it is done, or why it was given up.'),
    refs: entryRefs,
    agent,
    claim_generation: claimGeneration,
    idempotency_key: idempotencyKey,
    keep_secrets: keepSecrets,
  }),
  output: z.object({ status: TaskView.shape.status, ...Written.shape }),
  async run(call, { task_id, claim_generation, idempotency_key, keep_secrets, ...sent }) {
    const input = {
      ...sent,
      taskId: task_id,
      claimGeneration: claim_generation,
      idempotencyKey: idempotency_key,
      keepSecrets: keep_secrets,
    };
    const change = await call.services.worklogs.close(call.caller, input);
    return { status: lowerCase(change.worklog.status), ...(await written(call, change)) };
  },
});

const leaseFields = {
  agent: text.describe('Who takes it. Use a name that no other running agent has.'),
  ttl_seconds: optional(
    wholeNumber,
    `How long it lasts after each renewal: ${LIMITS.defaultClaimSeconds} by default, ${LIMITS.claimSeconds} at most.`,
  ),
};

const claimFields = {
  task_id: taskId,
  ...leaseFields,
  claim_generation: optional(wholeNumber, 'For a heartbeat: renews this claim, and never takes a new one.'),
  thread_id: optional(text, "Your conversation, which then adopts the task's ledger."),
};

const Claimed = z.object({
  status: z.literal('claimed'),
  task_id: z.string(),
  claim: ClaimView,
  task: TaskView,
});

async function claim(call: Call, sent: z.output<z.ZodObject<typeof claimFields>> & { take_over?: boolean }) {
  const input = {
    taskId: sent.task_id,
    agent: sent.agent,
    ttlSeconds: sent.ttl_seconds,
    claimGeneration: sent.claim_generation,
    threadId: sent.thread_id,
    takeOver: sent.take_over,
  };
  return claimed(call, await call.services.worklogs.claim(call.caller, input));
}

async function claimed(call: Call, { worklog, claim }: { worklog: Worklog; claim: Claim }) {
  const task = await taskView(call, worklog);
  return { status: 'claimed' as const, task_id: worklog.taskId, claim: claimView(claim), task };
}

export const claimWorklog = endpoint({ input: fields(claimFields), output: Claimed, run: claim });

export const claimOrTakeOver = endpoint({
  input: fields({
    ...claimFields,
    take_over: optional(flag, "Takes another agent's live claim. For operators."),
  }),
  output: Claimed,
  run: claim,
});

export const claimNextWorklog = endpoint({
  input: fields({ ...leaseFields, labels: optional(labels, 'Only a task that has all of these labels.') }),
  output: z.object({
    status: z.enum(['claimed', 'empty']).describe('"empty": no task is free, and the rest is null.'),
    task_id: z.string().nullable(),
    claim: ClaimView.nullable(),
    task: TaskView.nullable(),
  }),
  async run(call, { ttl_seconds, ...sent }) {
    const next = await call.services.queue.claimNext(call.caller, { ...sent, ttlSeconds: ttl_seconds });
    return next ? claimed(call, next) : { status: 'empty' as const, task_id: null, claim: null, task: null };
  },
});

export const releaseWorklog = endpoint({
  input: fields({
    task_id: taskId,
    claim_generation: optional(
      wholeNumber,
      'The generation of your claim. Only an operator may leave it out.',
    ),
  }),
  output: z.object({ status: z.literal('released'), task_id: z.string(), task: TaskView }),
  async run(call, sent) {
    const input = { taskId: sent.task_id, claimGeneration: sent.claim_generation };
    const { worklog } = await call.services.worklogs.release(call.caller, input);
    return { status: 'released' as const, task_id: worklog.taskId, task: await taskView(call, worklog) };
  },
});

export const deleteWorklog = endpoint({
  input: fields({
    task_id: taskId,
    claim_generation: optional(
      wholeNumber,
      'The generation of its live claim, if it has one. Only an operator may leave it out.',
    ),
    idempotency_key: idempotencyKey,
  }),
  output: z.object({ status: z.literal('deleted'), task_id: z.string(), deleted_entries: z.number() }),
  async run({ services, caller }, sent) {
    const input = {
      taskId: sent.task_id,
      claimGeneration: sent.claim_generation,
      idempotencyKey: sent.idempotency_key,
    };
    const { taskId, entryCount } = await services.worklogs.delete(caller, input);
    return { status: 'deleted' as const, task_id: taskId, deleted_entries: entryCount };
  },
});
