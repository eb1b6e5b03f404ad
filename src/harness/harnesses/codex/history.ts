// Codex's past conversations: `sessions/YEAR/MONTH/DAY/rollout-….jsonl`.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Fields, fieldsOf, textOf } from '../../../client/harness-input.ts';
import { type History, type PastItem, type PastResult, timeOf } from '../../backfill/history.ts';
import type { ToolResult } from '../../event.ts';
import { attempt } from '../../local-state.ts';
import { textIn } from '../../transcript.ts';
import { callOf } from '../common-form.ts';
import { meaningOf, TOOLS } from './harness.ts';
import { installer } from './installer.ts';
import { codexTranscript } from './transcript.ts';

/** A killed Codex leaves its conversation's lock file behind, so only silence tells it from one that runs. */
const QUIET_MS = 3 * 60_000;
/** Its hooks call all of these `Bash`. */
const SHELL_TOOL = /^(?:exec_command|shell_command|shell)$/;
/** In code mode the model writes a script, which calls `tools.exec_command({ cmd })`. */
const SCRIPTED_COMMAND = /\bcmd"?\s*:\s*("(?:[^"\\]|\\.)*")/g;
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)$/m;
const RUNNING = /^(?:Process|Script) running with (?:session|cell) ID (\d+)$/m;
const NEVER_RAN = /^(?:aborted|\w+ (?:verification )?failed|failed to parse)|rejected by user/;
const LONGEST_OUTPUT = 100_000;

type Begun = Omit<PastResult, 'kind' | 'result'> & { readonly earlierOutput?: string };

const parsed = (json: unknown) => fieldsOf(attempt(() => JSON.parse(String(json))));

/** A call in the form that the hook gets. */
function callIn({ name, arguments: json, input }: Fields) {
  const fields = input === undefined ? parsed(json) : { command: input };
  const scripted = name === 'exec' ? [...String(input).matchAll(SCRIPTED_COMMAND)] : [];
  if (scripted.length === 0 && !SHELL_TOOL.test(String(name)))
    return callOf({ tool_name: name, tool_input: fields }, TOOLS);
  const line =
    scripted.length > 0
      ? scripted.map(([, text = '']) => attempt(() => JSON.parse(text))).join('; ')
      : (fields.cmd ?? fields.command);
  const command = Array.isArray(line) ? (/^-l?c$/.test(line[1]) ? line[2] : line.join(' ')) : line;
  return callOf({ tool_name: 'Bash', tool_input: { command } }, TOOLS);
}

/** An output is some lines about the process and then its text, or in older versions JSON. */
function endingOf(written: unknown): ToolResult & { process?: string | undefined } {
  const text = textIn(written);
  const { output: wrapped, metadata } = text.startsWith('{"output"') ? parsed(text) : ({} as Fields);
  const split = /^Output:$/m.exec(text);
  const header = split ? text.slice(0, split.index) : '';
  const output = textOf(wrapped) ?? (split ? text.slice(split.index + split[0].length) : text);
  const process = RUNNING.exec(header)?.[1];
  if (process) return { status: 'running', output, process };
  if (!split && !metadata && NEVER_RAN.test(text)) return { status: 'refused', output };
  const exitCode = Number(fieldsOf(metadata).exit_code ?? EXIT_CODE.exec(header)?.[1] ?? 0);
  return { status: exitCode === 0 ? 'done' : 'failed', output };
}

async function reader(_path: string, sessionId: string) {
  const calls = new Map<unknown, Begun>();
  /** Commands that outlasted their call. A later call polls one, and gets the rest of its output. */
  const running = new Map<string, Begun>();
  let isFork: boolean | undefined;
  let isCopy = false;
  /** Old versions do not write where a turn begins and ends. */
  let marksTurns = false;
  let lastPrompt: string | undefined;

  function begun(fields: Fields, startedAt: number): PastItem[] {
    const { session_id, cell_id } = parsed(fields.arguments);
    const polled = running.get(String(session_id ?? cell_id));
    running.delete(String(session_id ?? cell_id));
    calls.set(fields.call_id, polled ?? { callId: String(fields.call_id), call: callIn(fields), startedAt });
    return [{ kind: 'call' }];
  }

  function resulted({ call_id, output: written }: Fields): PastItem[] {
    const found = calls.get(call_id);
    if (!found) return [];
    calls.delete(call_id);
    const { earlierOutput, ...call } = found;
    const { process, status, output: latest } = endingOf(written);
    const output = (earlierOutput ?? '') + latest;
    if (process) running.set(process, { ...call, earlierOutput: output.slice(-LONGEST_OUTPUT) });
    if (process && earlierOutput !== undefined) return [];
    const result = { status, output, ...meaningOf(call.call.tool, call.call.input, output) };
    return [{ kind: 'result', ...call, callId: String(call_id), result }];
  }

  return (record: Fields): PastItem[] => {
    const fields = fieldsOf(record.payload);
    const item = fieldsOf(fields.item);
    // A fork may begin with a copy of its original. Ids are ordered by time, so its own turns' ids come after its own.
    if (record.type === 'session_meta') {
      isCopy ||= isFork === true && fields.id !== sessionId;
      isFork ??= Boolean(fields.forked_from_id);
    }
    if (isCopy && fields.type === 'task_started') isCopy = String(fields.turn_id) < sessionId;
    if (isCopy || item.type === 'Plan') return [];

    if (/^(?:function|custom_tool)_call$/.test(String(fields.type)))
      return begun(fields, timeOf(record) ?? 0);
    if (/^(?:function|custom_tool)_call_output$/.test(String(fields.type))) return resulted(fields);
    const change = fields.type === 'patch_apply_end' ? fields : item.type === 'FileChange' ? item : undefined;
    if (change) {
      const isApplied = change.success ?? change.status === 'completed';
      return isApplied ? [{ kind: 'files', paths: Object.keys(fieldsOf(change.changes)) }] : [];
    }
    if (fields.type === 'task_started') [lastPrompt, marksTurns] = [undefined, true];
    if (fields.type === 'task_complete' && !fields.error) return [{ kind: 'turnEnd' }];
    return codexTranscript(record).flatMap((said): PastItem[] => {
      if (said.kind === 'call' || said.kind === 'result' || said.kind === 'thought') return [];
      // Some versions write a prompt in two forms.
      const isRepeat = said.kind === 'prompt' && said.text === lastPrompt;
      lastPrompt = said.kind === 'prompt' ? said.text : undefined;
      if (said.kind !== 'words') return isRepeat ? [] : [said as PastItem];
      return [
        {
          kind: 'words',
          text: said.text,
          isReply: fields.phase || marksTurns ? fields.phase === 'final_answer' : undefined,
        },
      ];
    });
  };
}

export const codexHistory: History = {
  name: installer.harness.name,
  folders: (env) => [join(installer.home(env), 'sessions')],
  sessionOf(_path, { type, payload }) {
    const { id, source } = fieldsOf(payload);
    return type === 'session_meta' && !fieldsOf(source).subagent ? textOf(id) : undefined;
  },
  whereabouts({ type, payload }) {
    if (type !== 'session_meta' && type !== 'turn_context') return {};
    const { cwd, git } = fieldsOf(payload);
    const { branch, repository_url } = fieldsOf(git);
    return { cwd: textOf(cwd), branch: textOf(branch), remote: textOf(repository_url) };
  },
  reader,
  mayBeOpen: (sessionId, lastAt, env) =>
    Date.now() - lastAt < QUIET_MS &&
    existsSync(join(installer.home(env), 'thread-writer-locks', `${sessionId}.lock`)),
};
