// Writes transcripts in the forms of Claude Code and Codex.
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

function transcriptAt(path: string, startsAt: number) {
  mkdirSync(dirname(path), { recursive: true });
  let at = startsAt;
  const raw = (text: string) => appendFileSync(path, text);
  function add(record: object) {
    at += 1000;
    raw(`${JSON.stringify({ timestamp: new Date(at).toISOString(), ...record })}\n`);
  }
  return { path, raw, add };
}

export function claudeTranscriptIn(home: string, cwd: string, startsAt: number, id: string = randomUUID()) {
  const file = transcriptAt(join(home, 'projects', cwd.replace(/\W/g, '-'), `${id}.jsonl`), startsAt);
  const add = (type: string, message: object, more: object = {}) =>
    file.add({ type, uuid: randomUUID(), sessionId: id, cwd, gitBranch: 'main', message, ...more });
  return {
    ...file,
    id,
    prompt: (content: string, more?: object) => add('user', { content }, more),
    says: (text: string, stop_reason: string | null = null, more?: object) =>
      add('assistant', { content: [{ type: 'text', text }], stop_reason }, more),
    calls(
      name: string,
      input: object,
      content: string,
      { failed = false, response = undefined as unknown } = {},
    ) {
      const callId = randomUUID();
      add('assistant', { content: [{ type: 'tool_use', id: callId, name, input }] });
      const result = { type: 'tool_result', tool_use_id: callId, content, is_error: failed };
      add('user', { content: [result] }, { toolUseResult: response });
    },
  };
}

export function codexTranscriptIn(home: string, cwd: string, startsAt: number, meta: object = {}) {
  const id = randomUUID();
  const file = transcriptAt(join(home, 'sessions/2026/01/05', `rollout-${id}.jsonl`), startsAt);
  file.add({ type: 'session_meta', payload: { id, cwd, ...meta } });
  const event = (payload: object) => file.add({ type: 'event_msg', payload });
  const item = (payload: object) => file.add({ type: 'response_item', payload });
  return {
    id,
    event,
    prompt(message: string) {
      event({ type: 'task_started', turn_id: randomUUID() });
      item({ type: 'message', role: 'user', content: [{ text: message }] });
      event({ type: 'user_message', message });
    },
    says(text: string) {
      event({ type: 'agent_message', message: text });
      item({ type: 'message', role: 'assistant', content: [{ text }] });
    },
    calls(name: string, input: object, output: string) {
      const call_id = randomUUID();
      item({ type: 'function_call', name, arguments: JSON.stringify(input), call_id });
      item({ type: 'function_call_output', call_id, output });
    },
  };
}
