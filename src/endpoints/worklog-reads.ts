import { z } from 'zod';
import { badField } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import { pageSize } from '../domain/paging.ts';
import { REF_FORMS } from '../domain/worklog/refs.ts';
import { ENTRY_KINDS, WORKLOG_STATUSES } from '../domain/worklog/worklog.ts';
import { type Call, endpoint } from './endpoint.ts';
import {
  epochSeconds,
  fields,
  flag,
  oneOf,
  optional,
  paging,
  ref,
  taskId,
  text,
  wholeNumber,
} from './fields.ts';
import {
  ENVELOPE_CHARACTERS,
  entryWithin,
  jsonLength,
  pageWithin,
  refsWithin,
  startThatFits,
} from './fit.ts';
import { EntryView, entryView, NextCursor, TaskView, taskView } from './views.ts';

export const listWorklogs = endpoint({
  input: fields({
    status: optional(oneOf(WORKLOG_STATUSES), 'Only worklogs with this status.'),
    quiet_since: optional(
      epochSeconds,
      'Only worklogs with no activity after this time, in epoch seconds; active ones, unless status is given.',
    ),
    unclaimed: optional(flag, 'Only worklogs with no live claim; active ones, unless status is given.'),
    agent: optional(text, 'Only worklogs whose first or latest agent this is.'),
    repository: optional(text, 'Only worklogs in this repository.'),
    text: optional(text, 'Words that must all be in the title or the task id.'),
    ...paging,
  }),
  output: z.object({
    tasks: z.array(TaskView.extend({ last_entry: EntryView.nullable() })),
    next_cursor: NextCursor,
  }),
  async run(call, { quiet_since, limit, ...listing }) {
    const { services, caller } = call;
    const page = await services.worklogs.list(caller, { ...listing, quietSince: quiet_since, first: limit });
    const { items, next_cursor } = await pageWithin(call, page, async (worklog, characters) => {
      const last = await services.entries.lastOf(caller, worklog);
      return {
        ...(await taskView(call, worklog)),
        last_entry: last && (await entryWithin(call, last, characters)),
      };
    });
    return { tasks: items, next_cursor };
  },
});

const EntryPage = z.object({ entries: z.array(EntryView), next_cursor: NextCursor });

const WORDS = 'Words that an entry must all hold, in any script or case. Put a phrase in double quotes.';

const entryFilters = {
  task_id: optional(text, 'Only entries of this worklog.'),
  since: optional(epochSeconds, 'Only entries from this time on, in epoch seconds.'),
  until: optional(epochSeconds, 'Only entries before this time, in epoch seconds.'),
  kind: optional(oneOf(ENTRY_KINDS), 'Only entries of this kind.'),
  agent: optional(text, 'Only entries by this agent.'),
  ref: optional(ref, `Only entries about this: ${REF_FORMS}.`),
  repository: optional(text, 'Only entries of worklogs in this repository.'),
  ...paging,
};

async function listEntries(
  call: Call,
  { text, task_id, kind, limit, ...rest }: z.output<z.ZodObject<typeof entryFilters>> & { text?: string },
): Promise<z.output<typeof EntryPage>> {
  const { services, caller, budget } = call;
  const listing = { ...rest, taskId: task_id, kinds: kind && [kind], first: limit };
  const page = await (text === undefined
    ? services.entries.recent(caller, listing)
    : services.entries.search(caller, { ...listing, text }));
  const { items, next_cursor } = await pageWithin(call, page, async (entry, characters) => {
    const view = await entryWithin(call, entry, characters);
    if (!view.truncated || text === undefined) return view;
    const parts = await services.entries.excerpt(caller, entry, budget);
    return { ...view, excerpt: parts.map((part) => part.text).join('') };
  });
  return { entries: items, next_cursor };
}

export const searchEntries = endpoint({
  input: fields({ text: text.describe(WORDS), ...entryFilters }),
  output: EntryPage,
  run: listEntries,
});

export const recentEntries = endpoint({
  input: fields({ text: optional(text, WORDS), ...entryFilters }),
  output: EntryPage,
  run: listEntries,
});

export const readEntries = endpoint({
  input: fields({
    task_id: taskId,
    from: optional(wholeNumber, 'The number of the first entry to read: 1 by default.'),
    offset: optional(wholeNumber, 'Where to start in the content of that entry: 0 by default.'),
    limit: paging.limit,
  }),
  output: z.object({
    entries: z.array(EntryView),
    next: z.object({ from: z.number(), offset: z.number() }).nullable().describe('Null at the end.'),
  }),
  async run(call, { task_id, from = 1, offset = 0, limit }) {
    const { services, caller, budget, maxCharacters = Infinity } = call;
    if (from < 1) throw badField('from', `is ${from}. Entries are numbered from 1.`);
    if (offset < 0) throw badField('offset', `is ${offset}. Send 0 or more.`);
    const worklog = await services.worklogs.require(caller, task_id);
    const listed = await services.entries.fromNumber(caller, worklog, from, pageSize({ first: limit }));
    const entries: z.output<typeof EntryView>[] = [];
    let room = maxCharacters - ENVELOPE_CHARACTERS;
    for (const entry of listed) {
      const isFirst = entries.length === 0;
      const rest = (await services.entries.contentOf(caller, entry, budget)).slice(isFirst ? offset : 0);
      const head = entryView({ ...entry, content: '', refs: refsWithin(call, entry) });
      room -= jsonLength(head) + 1;
      const content = startThatFits(rest, room);
      if (content !== rest) {
        // An entry is split only if it does not fit a result by itself.
        if (!isFirst) break;
        return {
          entries: [{ ...head, content, truncated: true }],
          next: { from, offset: offset + content.length },
        };
      }
      entries.push({ ...head, content });
      room -= jsonLength(content) - 2;
    }
    const next = from + entries.length;
    return { entries, next: next <= worklog.entryCount ? { from: next, offset: 0 } : null };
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
  async run(call, sent) {
    const { services, caller, budget } = call;
    const worklog = await services.worklogs.require(caller, sent.task_id);
    const briefing = await services.reports.briefing(caller, worklog, sent.max_chars, budget);
    return { task: await taskView(call, worklog), briefing };
  },
});
