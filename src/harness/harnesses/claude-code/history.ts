// Claude Code's past conversations: `projects/FOLDER/SESSION.jsonl`, with each one's subagents in `SESSION/subagents`.
import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Fields, fieldsOf, isFields, textOf } from '../../../client/harness-input.ts';
import { firstIn, type History, linesIn, type PastItem, timeOf } from '../../backfill/history.ts';
import { attempt, isRunning, namesIn, readJson } from '../../local-state.ts';
import { textIn } from '../../transcript.ts';
import { callOf, typedText } from '../common-form.ts';
import { resultOf, TOOLS } from './harness.ts';
import { installer } from './installer.ts';
import { blocksOf, claudeTranscript, summaryIn } from './transcript.ts';

const SESSION_ID = /^[0-9a-f]{8}(?:-[0-9a-f]+){4}$/;
const SUBAGENT_FILE = /^agent-|^journal$/;
/** What the person's own `!` lines and built-in commands leave. No hook sees these as prompts. */
const LOCAL_TEXT = /^\s*<(?:local-command|bash)-/;

const element = (text: string, name: string) => new RegExp(`<${name}>(.*?)</${name}>`, 's').exec(text)?.[1];

/** In these versions, words with no `stop_reason` were cut off. Earlier ones also write a whole reply without one. */
const alwaysSaysWhyItStopped = ({ version }: Fields) =>
  (textOf(version) ?? '').localeCompare('2.1.101', 'en', { numeric: true }) >= 0;

const openings = new Map<string, Promise<Fields | undefined>>();

function firstMessage(path: string) {
  if (!openings.has(path))
    openings.set(
      path,
      firstIn(path, ({ uuid, message }) => uuid && message).catch(() => undefined),
    );
  return openings.get(path);
}

/**
 * A fork, and in old versions a resumed conversation, begins with a copy of its original's records, from the start or
 * from the latest compaction. Only their ids show it. The file that was made first is taken for the original.
 */
async function copiedIds(path: string): Promise<Set<unknown>> {
  const ids = new Set<unknown>();
  const own = await firstMessage(path);
  const madeAt = statSync(path).birthtimeMs;
  for (const name of own ? namesIn(dirname(path)) : []) {
    const other = join(dirname(path), name);
    const file = name.endsWith('.jsonl') && attempt(() => statSync(other));
    if (!file || !(file.birthtimeMs < madeAt || (file.birthtimeMs === madeAt && other < path))) continue;
    const mayBeOriginal = own?.isCompactSummary
      ? file.mtimeMs >= (timeOf(own) ?? 0)
      : (await firstMessage(other))?.uuid === own?.uuid;
    if (mayBeOriginal) for await (const { record } of linesIn(other)) ids.add(record?.uuid);
  }
  return ids;
}

async function reader(path: string, sessionId: string) {
  const isSubagent = basename(dirname(path)) === 'subagents';
  const seen = isSubagent ? new Set<unknown>() : await copiedIds(path);
  const calls = new Map<unknown, { raw: Fields; startedAt: number }>();
  /** A slash command is a prompt only if the model answers it. */
  let command: string | undefined;

  const subagent = (id: string | undefined): PastItem[] =>
    id
      ? [
          {
            kind: 'subagent',
            path: join(path.replace(/\.jsonl$/, ''), 'subagents', `agent-${basename(id)}.jsonl`),
          },
        ]
      : [];

  function prompted(text: string): PastItem[] {
    const name = /^\s*<command-/.test(text) ? element(text, 'command-name') : undefined;
    command = name && `${name} ${element(text, 'command-args') ?? ''}`.trim();
    if (command || LOCAL_TEXT.test(text) || !text.trim()) return [];
    const finished = text.startsWith('<task-notification>') ? element(text, 'task-id') : undefined;
    return [...subagent(finished), { kind: 'prompt', text }];
  }

  /** The call and its result, put together as the hook gets them. */
  function resulted(callId: string | undefined, record: Fields): PastItem[] {
    const begun = calls.get(callId);
    if (!callId || !begun) return [];
    calls.delete(callId);
    const { content, is_error } = blocksOf(record).find(({ tool_use_id }) => tool_use_id === callId) ?? {};
    const response = isFields(record.toolUseResult) ? record.toolUseResult : textIn(content);
    const ending = is_error
      ? { hook_event_name: 'PostToolUseFailure', error: textIn(content) }
      : { tool_response: response };
    const { agentId, isAsync } = fieldsOf(response);
    const result = resultOf({ ...begun.raw, ...ending });
    return [
      ...(isAsync ? [] : subagent(textOf(agentId))),
      { kind: 'result', callId, call: callOf(begun.raw, TOOLS), result, startedAt: begun.startedAt },
    ];
  }

  function begun(record: Fields): PastItem[] {
    const uses = blocksOf(record).filter(({ type }) => type === 'tool_use');
    for (const { id, name, input } of uses) {
      const raw = { session_id: sessionId, tool_name: name, tool_input: input };
      calls.set(id, { raw, startedAt: timeOf(record) ?? 0 });
    }
    return uses.length > 0 ? [{ kind: 'call' }] : [];
  }

  return (record: Fields): PastItem[] => {
    const { type, subtype, uuid, forkedFrom, isSidechain, isCompactSummary } = record;
    const attachment = fieldsOf(record.attachment);
    const endsTurn = subtype === 'turn_duration' || subtype === 'stop_hook_summary';
    if (!record.message && !endsTurn && attachment.type !== 'queued_command') return [];
    if (forkedFrom || (isSidechain && !isSubagent) || (uuid && seen.has(uuid))) return [];
    seen.add(uuid);

    const { content, stop_reason } = fieldsOf(record.message);
    if (endsTurn) return [{ kind: 'turnEnd' }];
    if (isCompactSummary) return [{ kind: 'compaction', text: summaryIn(textIn(content)) }];
    // A message that was typed in mid-turn.
    if (!record.message) return prompted(typedText(textIn(attachment.prompt)));

    const items = claudeTranscript({ ...record, isSidechain: false }).flatMap((item): PastItem[] => {
      if (item.kind === 'call' || item.kind === 'sentBack' || item.kind === 'thought') return [];
      if (item.kind === 'result') return resulted(item.callId, record);
      if (item.kind === 'prompt') return prompted(item.text);
      if (item.kind !== 'words') return [item as PastItem];
      const isKnown = stop_reason || alwaysSaysWhyItStopped(record);
      return [{ kind: 'words', text: item.text, isReply: isKnown ? stop_reason === 'end_turn' : undefined }];
    });
    if (type !== 'assistant') return items;
    items.push(...begun(record));
    if (!command || items.length === 0) return items;
    items.unshift({ kind: 'prompt', text: command });
    command = undefined;
    return items;
  };
}

export const claudeHistory: History = {
  name: installer.harness.name,
  folders: (env) => [join(installer.home(env), 'projects')],
  sessionOf(path, { sessionId }) {
    const name = basename(path, '.jsonl');
    if (SUBAGENT_FILE.test(name)) return undefined;
    return SESSION_ID.test(name) ? name : (textOf(sessionId) ?? name);
  },
  whereabouts: ({ cwd, gitBranch }) => ({
    cwd: textOf(cwd),
    branch: gitBranch === 'HEAD' ? undefined : textOf(gitBranch),
  }),
  reader,
  /** Each running Claude Code keeps a file in `sessions`. */
  mayBeOpen(sessionId, _lastAt, env) {
    const folder = join(installer.home(env), 'sessions');
    return namesIn(folder).some((name) => {
      const running = fieldsOf(readJson(join(folder, name)));
      return running.sessionId === sessionId && isRunning(Number(running.pid));
    });
  },
};
