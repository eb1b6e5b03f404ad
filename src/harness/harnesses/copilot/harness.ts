// Under Claude Code's event names, Copilot CLI sends events that are close to Claude Code's. They have a time in
// place of ids, and no reply text.
import { join } from 'node:path';
import { type Fields, fieldsOf, textOf } from '../../../client/harness-input.ts';
import { homeOf } from '../../../client/user-settings.ts';
import type { HarnessProcess, ToolResult } from '../../event.ts';
import type { Harness } from '../../harness.ts';
import type { Environment } from '../../local-state.ts';
import { readTranscript, textItem } from '../../transcript.ts';
import { mayDeclareAnsweringHook, withParents } from '../answering-hooks.ts';
import { asText, callOf, commonAnswer, eventsOf, hasFlag, typedText } from '../common-form.ts';
import { copilotTranscript, replyBefore } from './transcript.ts';

const TOOLS = { shell: /^(?:bash|powershell)$/i, edit: /^(?:Write|Edit|apply_patch)$/ };

const EXIT_CODE = /\n?<[^<>\n]*exit code (-?\d+)>\s*$/;
const STILL_RUNNING = /<[^<>\n]*(?:still running|started in)[^<>\n]*>\s*$/;

export const copilotHome = (env: Environment) => env.COPILOT_HOME || join(homeOf(env), '.copilot');

const HEADLESS = /-p|--prompt/;
const OTHER_ANSWERER = /--(?:acp|server|plugin-dir|add-dir)/;

const transcriptOf = ({ session_id, parent_agent_id, transcript_path }: Fields, env: Environment) =>
  textOf(transcript_path) ??
  join(copilotHome(env), 'session-state', textOf(parent_agent_id ?? session_id) ?? '', 'events.jsonl');

/** Only the transcript names the mode, which the person can switch at any time. */
function isOnAutopilot(path: string): boolean {
  const { items } = readTranscript(path, ({ data }) => {
    const { newMode, agentMode } = fieldsOf(data);
    return textItem('words', textOf(newMode ?? agentMode) ?? '');
  });
  const last = items.at(-1);
  return last?.kind === 'words' && last.text === 'autopilot';
}

/** In real runs its prompt held, under `--allow-all` too. On autopilot it denies without asking. */
function promptHolds(raw: Fields, env: Environment, harness: HarnessProcess): boolean {
  const { cwd, parent_agent_id } = raw;
  if (!harness.isAtTerminal || hasFlag(harness, HEADLESS) || hasFlag(harness, OTHER_ANSWERER)) return false;
  if (parent_agent_id || isOnAutopilot(transcriptOf(raw, env))) return false;
  const own = ['hooks', 'config.json', 'settings.json', 'installed-plugins'];
  const shared = ['.github/hooks', '.github/copilot', '.claude/settings.json', '.claude/settings.local.json'];
  return !mayDeclareAnsweringHook([
    ...own.map((name) => join(copilotHome(env), name)),
    ...withParents(textOf(cwd) ?? '/').flatMap((folder) => shared.map((name) => join(folder, name))),
  ]);
}

function resultOf({ hook_event_name, tool_name, tool_input, tool_result, error }: Fields): ToolResult {
  if (hook_event_name === 'PostToolUseFailure') return { status: 'failed', output: asText(error) };
  const text = asText(fieldsOf(tool_result).text_result_for_llm);
  const failed = Number(EXIT_CODE.exec(text)?.[1] ?? 0) !== 0;
  const question = /^(?:AskUserQuestion|ask_user)$/.test(String(tool_name)) && fieldsOf(tool_input).question;
  return {
    status: failed ? 'failed' : STILL_RUNNING.test(text) ? 'running' : 'done',
    output: text.replace(EXIT_CODE, ''),
    choices: question ? [{ question: asText(question), answer: text }] : [],
    report: tool_name === 'Agent' ? text : undefined,
  };
}

export const copilot: Harness<'copilot'> = {
  name: 'copilot',
  ...eventsOf(
    {
      SessionStart: 'start',
      UserPromptSubmit: 'prompt',
      PreToolUse: 'tool',
      Stop: 'reply',
      PostToolUse: 'toolResult',
      PostToolUseFailure: 'toolResult',
      SessionEnd: 'end',
    },
    {
      // A subagent has a session of its own, and belongs to the conversation that started it.
      context: (raw, env) => ({
        sessionId: textOf(raw.parent_agent_id ?? raw.session_id) ?? '',
        transcriptPath: transcriptOf(raw, env),
      }),
      prompt: (raw) => ({ message: typedText(raw.prompt), automated: false }),
      tool: (raw, env) => ({
        call: callOf(raw, TOOLS),
        canPrompt: (harness) => promptHolds(raw, env, harness),
        isHeadless: (harness) => hasFlag(harness, HEADLESS),
      }),
      toolResult: (raw) => ({
        call: callOf(raw, TOOLS),
        callId: undefined,
        result: async () => resultOf(raw),
      }),
      reply: (raw) => ({ text: replyBefore(textOf(raw.transcript_path), Date.parse(String(raw.timestamp))) }),
    },
  ),
  // It reads a project's Claude Code settings too. Claude Code's own events carry no time.
  claims: (raw, installedFor) =>
    installedFor === 'claude-code' && raw.timestamp !== undefined && raw.permission_mode === undefined,
  // Only a top-level `additionalContext` reaches the model.
  write: ({ context, ...answer }, raw) => ({
    ...commonAnswer(answer, raw),
    ...(context && { additionalContext: context }),
  }),
  transcript: copilotTranscript,
  runsHooksInTurn: true,
  hidesRefusals: true,
  speaksAt: ['start', 'prompt', 'tool'],
};
