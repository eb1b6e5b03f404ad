import { z } from 'zod';
import { badField } from '../domain/errors.ts';
import type { Worklog } from '../domain/worklog/worklog.ts';
import type { Call, Endpoint } from '../endpoints/endpoint.ts';
import { fields, oneOf, optional, readFields, taskId } from '../endpoints/fields.ts';
import { EntryView, entryView, TaskView, taskView } from '../endpoints/views.ts';
import { readBriefing } from '../endpoints/worklog-reads.ts';

const format = oneOf(['JSON', 'MD', 'TEXT']);
export const MEDIA_TYPES = { JSON: 'application/json', MD: 'text/markdown', TEXT: 'text/plain' } as const;

/** A reply that is sent piece by piece, as fast as the client reads it. */
export class Document {
  readonly mediaType: string;
  readonly parts: AsyncIterable<string> | Iterable<string>;

  constructor(format: keyof typeof MEDIA_TYPES, parts: Document['parts']) {
    this.mediaType = MEDIA_TYPES[format];
    this.parts = parts;
  }
}

async function* jsonParts(call: Call, worklog: Worklog): AsyncGenerator<string> {
  yield `{"task":${JSON.stringify(await taskView(call, worklog))},"entries":[`;
  let separator = '';
  for await (const entries of call.services.reports.chunks(call.caller, worklog)) {
    yield separator + entries.map((entry) => JSON.stringify(entryView(entry))).join(',');
    separator = ',';
  }
  yield ']}\n';
}

const worklogFields = fields({ task_id: taskId, format: optional(format, 'json by default.') });

export const worklogDocument: Endpoint<Document> = {
  input: worklogFields,
  output: z.object({ task: TaskView, entries: z.array(EntryView) }),
  async perform(call, sent) {
    const { services, caller } = call;
    if (Object.hasOwn(sent as object, 'content')) {
      throw badField(
        'content',
        'was not stored: this route only reads. To add an entry, use /worklog/:task_id/append?content=…',
      );
    }
    const { task_id, format = 'JSON' } = readFields(worklogFields, sent);
    const worklog = await services.worklogs.require(caller, task_id);
    if (format === 'JSON') return new Document(format, jsonParts(call, worklog));
    const style = format === 'MD' ? 'MARKDOWN' : 'TEXT';
    return new Document(format, services.reports.transcriptParts(caller, worklog, style));
  },
};

const briefingFields = fields({
  ...readBriefing.input.shape,
  format: optional(format, 'json by default. md and text both give the briefing alone.'),
});

export const briefingDocument: Endpoint = {
  input: briefingFields,
  output: readBriefing.output,
  async perform(call, sent) {
    const { format = 'JSON', ...wanted } = readFields(briefingFields, sent);
    const result = await readBriefing.perform(call, wanted);
    return format === 'JSON' ? result : new Document(format, [result.briefing]);
  },
};
