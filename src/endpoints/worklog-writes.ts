import { z } from 'zod';
import type { WorklogChange } from '../domain/worklog/apply-command.ts';
import { endpoint } from './endpoint.ts';
import { fields, flag, idempotencyKey, lowerCase, oneOf, optional, taskId, text } from './fields.ts';
import { EntryHeadView, entryHeadView, TaskView, taskView } from './views.ts';

const agent = optional(text, 'Who is writing, such as "reviewer-2".');

const entryFields = {
  kind: optional(text, 'start, progress, error, summary, note or close. Anything else is stored as note.'),
  agent,
  title: optional(text, 'A short heading. The first one becomes the title of the worklog.'),
  idempotency_key: idempotencyKey,
};

const entryInput = (sent: z.output<z.ZodObject<typeof entryFields>>) => ({
  kindName: sent.kind,
  agent: sent.agent,
  title: sent.title,
  idempotencyKey: sent.idempotency_key,
});

const Written = z.object({
  task_id: z.string(),
  created: z.boolean().describe('This call made the worklog.'),
  duplicate: z.boolean().describe('The idempotency key was known: this is the first entry again.'),
  task: TaskView,
  entry: EntryHeadView.nullable(),
});

const written = ({ worklog, entry, created, duplicate }: WorklogChange) => ({
  task_id: worklog.taskId,
  created,
  duplicate,
  task: taskView(worklog),
  entry: entry && entryHeadView(entry),
});

export const pushEntry = endpoint({
  input: fields({
    task_id: taskId,
    content: text.describe('What happened, with the names, paths and results that a successor needs.'),
    ...entryFields,
  }),
  output: z.object({ status: z.literal('appended'), ...Written.shape }),
  async run({ services, caller }, sent) {
    const input = { ...entryInput(sent), taskId: sent.task_id, content: sent.content };
    return { status: 'appended' as const, ...written(await services.worklogs.push(caller, input)) };
  },
});

export const createWorklog = endpoint({
  input: fields({
    task_id: taskId,
    content: optional(text, 'A first entry.'),
    ...entryFields,
    reopen: optional(flag, 'Make a closed worklog active again.'),
  }),
  output: z.object({ status: z.enum(['created', 'appended']), ...Written.shape }),
  async run({ services, caller }, sent) {
    const input = { ...entryInput(sent), taskId: sent.task_id, content: sent.content, reopen: sent.reopen };
    const change = await services.worklogs.create(caller, input);
    return { status: change.entry ? ('appended' as const) : ('created' as const), ...written(change) };
  },
});

export const closeWorklog = endpoint({
  input: fields({
    task_id: taskId,
    status: optional(oneOf(['COMPLETED', 'ABANDONED']), 'completed by default.'),
    content: optional(text, 'A closing entry: the proof that it is done, or why it was given up.'),
    agent,
    idempotency_key: idempotencyKey,
  }),
  output: z.object({ status: TaskView.shape.status, ...Written.shape }),
  async run({ services, caller }, { task_id, idempotency_key, ...sent }) {
    const input = { ...sent, taskId: task_id, idempotencyKey: idempotency_key };
    const change = await services.worklogs.close(caller, input);
    return { status: lowerCase(change.worklog.status), ...written(change) };
  },
});

export const deleteWorklog = endpoint({
  input: fields({ task_id: taskId, idempotency_key: idempotencyKey }),
  output: z.object({ status: z.literal('deleted'), task_id: z.string(), deleted_entries: z.number() }),
  async run({ services, caller }, sent) {
    const { taskId, entryCount } = await services.worklogs.delete(caller, sent.task_id, sent.idempotency_key);
    return { status: 'deleted' as const, task_id: taskId, deleted_entries: entryCount };
  },
});
