import { z } from 'zod';
import { badInput } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import type { Page } from '../domain/paging.ts';
import { ENTRY_KINDS, type ListedEntry, WORKLOG_STATUSES } from '../domain/worklog/worklog.ts';
import { type Call, endpoint } from './endpoint.ts';
import { epochSeconds, fields, oneOf, optional, paging, taskId, text, wholeNumber } from './fields.ts';
import { EntryView, entryView, NextCursor, nextCursor, TaskView, taskView } from './views.ts';

export const listWorklogs = endpoint({
  input: fields({
    status: optional(oneOf(WORKLOG_STATUSES), 'Only worklogs with this status.'),
    quiet_since: optional(
      epochSeconds,
      'Only worklogs with no activity after this time, in epoch seconds; active ones, unless status is given.',
    ),
    ...paging,
  }),
  output: z.object({
    tasks: z.array(TaskView.extend({ last_entry: EntryView.nullable() })),
    next_cursor: NextCursor,
  }),
  async run({ services, caller, budget }, { status, quiet_since, limit, after }) {
    const page = await services.worklogs.list(caller, {
      status,
      quietSince: quiet_since,
      first: limit,
      after,
    });
    const tasks = page.edges.map(async ({ node: worklog }) => {
      const last = await services.entries.lastOf(caller, worklog);
      const [whole] = await services.entries.withContent(caller, last ? [last] : [], budget);
      return { ...taskView(worklog), last_entry: whole ? entryView(whole) : null };
    });
    return { tasks: await Promise.all(tasks), next_cursor: nextCursor(page) };
  },
});

const EntryPage = z.object({ entries: z.array(EntryView), next_cursor: NextCursor });

async function entryPage({ services, caller, budget }: Call, page: Page<ListedEntry>) {
  const listed = page.edges.map(({ node }) => node);
  const entries = await services.entries.withContent(caller, listed, budget);
  return { entries: entries.map(entryView), next_cursor: nextCursor(page) };
}

const WORDS = 'Words that an entry must all hold, in any script or case. There is no query syntax.';
const inWorklog = optional(text, 'Only entries of this worklog.');

export const searchEntries = endpoint({
  input: fields({ text: text.describe(WORDS), task_id: inWorklog, ...paging }),
  output: EntryPage,
  async run(call, { text, task_id, limit, after }) {
    const search = { text, taskId: task_id, first: limit, after };
    return entryPage(call, await call.services.entries.search(call.caller, search));
  },
});

export const recentEntries = endpoint({
  input: fields({
    task_id: inWorklog,
    since: optional(epochSeconds, 'Only entries from this time on, in epoch seconds.'),
    kind: optional(oneOf(ENTRY_KINDS), 'Only entries of this kind.'),
    agent: optional(text, 'Only entries by this agent.'),
    text: optional(text, `${WORDS} Not with since, kind or agent.`),
    ...paging,
  }),
  output: EntryPage,
  async run(call, { text, since, kind, agent, ...shared }) {
    if (text !== undefined) {
      if ((since ?? kind ?? agent) === undefined) return searchEntries.perform(call, { text, ...shared });
      throw badInput('text cannot be combined with since, kind or agent. Narrow a search with task_id.');
    }
    const { task_id, limit, after } = shared;
    const listing = { taskId: task_id, since, kinds: kind && [kind], agent, first: limit, after };
    return entryPage(call, await call.services.entries.recent(call.caller, listing));
  },
});

export const readBriefing = endpoint({
  input: fields({
    task_id: taskId,
    max_chars: optional(
      wholeNumber,
      `The most characters to return: ${LIMITS.defaultBriefingCharacters} by default, ` +
        `${LIMITS.briefingCharacters} at most.`,
    ),
  }),
  output: z.object({ task: TaskView, briefing: z.string().describe('Markdown.') }),
  async run({ services, caller, budget }, sent) {
    const worklog = await services.worklogs.require(caller, sent.task_id);
    const briefing = await services.reports.briefing(caller, worklog, sent.max_chars, budget);
    return { task: taskView(worklog), briefing };
  },
});
