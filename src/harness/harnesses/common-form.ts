// What the harnesses' events and answers have in common. Claude Code set the form, and the others follow it.
import { type Fields, fieldsOf, textOf } from '../../client/harness-input.ts';
import { clip } from '../../domain/text.ts';
import type {
  Answer,
  EventContext,
  EventDetail,
  HarnessProcess,
  HookEvent,
  Moment,
  Stop,
  ToolCall,
} from '../event.ts';
import type { Harness } from '../harness.ts';
import { digest, type Environment } from '../local-state.ts';

const LONGEST_AGENT_TYPE = 60;

function contextOf(raw: Fields): EventContext {
  const turnId = textOf(raw.prompt_id ?? raw.turn_id);
  // Where calls have no id, this start is all that a call and its result share.
  const call = raw.tool_name && !raw.tool_use_id ? `${digest(raw.tool_name, raw.tool_input)}.` : '';
  const subagentId = textOf(raw.agent_id);
  return {
    id: raw.tool_use_id ? digest([raw.session_id, turnId, raw.tool_use_id]) : `${call}${digest(raw)}`,
    isUnique: Boolean(raw.tool_use_id || raw.timestamp || (turnId && !raw.tool_name)),
    sessionId: textOf(raw.session_id) ?? '',
    turnId,
    cwd: textOf(raw.cwd),
    transcriptPath: textOf(raw.transcript_path),
    subagent: subagentId && `${clip(textOf(raw.agent_type) ?? 'subagent', LONGEST_AGENT_TYPE)} ${subagentId}`,
  };
}

type Detail<At extends Moment> = Omit<Extract<EventDetail, { moment: At }>, 'moment'>;

/** For each moment that carries something, how to read it. A harness's own reader overrides the common context. */
type Readers = { readonly [At in Moment]?: (raw: Fields, env: Environment) => Detail<At> | EventDetail } & {
  readonly context?: (raw: Fields, env: Environment) => Partial<EventContext>;
};

/** A harness's `events` and `read`. */
export const eventsOf = (events: Harness['events'], readers: Readers): Pick<Harness, 'events' | 'read'> => ({
  events,
  read(raw, env) {
    const name = String(raw.hook_event_name);
    const moment = Object.hasOwn(events, name) ? events[name] : undefined;
    if (!moment) return undefined;
    const context = { ...contextOf(raw), ...readers.context?.(raw, env) };
    return { ...context, moment, ...readers[moment]?.(raw, env) } as HookEvent;
  },
});

/** The names of a harness's tools, for each kind that the hook treats apart. */
export type ToolNames = Readonly<Partial<Record<ToolCall['kind'], RegExp>>>;

const TARGET_FIELDS = `file_path filePath notebook_path pattern path dir_path url query skill subject
  description`.split(/\s+/);

export function callOf({ tool_name, tool_input }: Fields, names: ToolNames): ToolCall {
  const tool = textOf(tool_name);
  if (tool === undefined) throw new Error('The event names no tool.');
  const kind = (['shell', 'edit', 'steps'] as const).find((one) => names[one]?.test(tool)) ?? 'other';
  const fields = fieldsOf(tool_input);
  return {
    tool,
    input: tool_input,
    kind,
    command: kind === 'shell' ? textOf(fields.command ?? fields.cmd) : undefined,
    target: TARGET_FIELDS.map((name) => textOf(fields[name])).find(Boolean),
  };
}

/** Whether the harness was started with one of these flags, alone or with `=value`. */
export const hasFlag = ({ args }: HarnessProcess, flags: RegExp) =>
  args.some((arg) => new RegExp(`^(?:${flags.source})(?:=|$)`).test(arg));

export const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value ?? ''));

/** Editors and wrappers such as Conductor put these before or after what the person typed. */
const OPENING = /^\s*<(ide_[a-z_]+|system[_-]instruction)>/;
const CLOSING = /<\/(ide_[a-z_]+|system[_-]instruction)>$/;
const EDITOR_CONTEXT = /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/;
const EDITOR_REQUEST = /^## My request(?: for Codex)?:/gm;

/** A prompt without what an editor added round it. */
export function typedText(prompt: unknown): string {
  let text = textOf(prompt) ?? '';
  for (let tag = OPENING.exec(text); tag; tag = OPENING.exec(text)) {
    const end = text.indexOf(`</${tag[1]}>`);
    if (end === -1) break;
    text = text.slice(end + `</${tag[1]}>`.length).trimStart();
  }
  for (let tag = CLOSING.exec(text.trimEnd()); tag; tag = CLOSING.exec(text)) {
    const start = text.lastIndexOf(`<${tag[1]}>`);
    if (start === -1) break;
    text = text.slice(0, start).trimEnd();
  }
  // The last heading is the editor's: an earlier one is part of a selected file.
  const request = EDITOR_CONTEXT.test(text) ? [...text.matchAll(EDITOR_REQUEST)].at(-1) : undefined;
  return request ? text.slice(request.index + request[0].length).trim() : text;
}

const LIMIT_REACHED =
  /\b(?:usage|rate|spend|session|weekly)[ _-]limit|hit your .{0,30}limit|\bquota\b|\b429\b/i;

/** The stop that an error's message stands for. */
export const stopAfter = (detail: string | undefined, code = ''): Stop => ({
  reason: LIMIT_REACHED.test(`${code} ${detail}`) ? 'USAGE_LIMIT' : 'ERROR',
  detail,
});

export function commonAnswer({ decision, context, notice }: Answer, raw: Fields) {
  const specific = {
    ...(decision && { permissionDecision: decision.kind, permissionDecisionReason: decision.reason }),
    ...(context && { additionalContext: context }),
  };
  const hookEventName = textOf(raw.hook_event_name) ?? 'PreToolUse';
  return {
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName, ...specific } }),
    ...(notice && { systemMessage: notice }),
  };
}
