import { type Fields, fieldsOf, textOf } from '../../../client/harness-input.ts';
import { sleep } from '../../../client/transport.ts';
import type { ToolResult } from '../../event.ts';
import type { Harness } from '../../harness.ts';
import { attempt } from '../../local-state.ts';
import { readTranscript } from '../../transcript.ts';
import { asText, callOf, commonAnswer, eventsOf, typedText } from '../common-form.ts';
import { wholeList } from '../to-do-list.ts';
import { codexTranscript } from './transcript.ts';

/** `apply_patch` is no shell, although its patch arrives in `tool_input.command` too. */
export const TOOLS = { shell: /^Bash$/, edit: /^apply_patch$/, steps: /^update_plan$/ };

const EXIT_CODE = /^(?:Chunk ID: .*\nWall time: .*\n)?(?:Exit code:|Process exited with code) (-?\d+)\n/;
const STILL_RUNNING = /^(?:Chunk ID: .*\nWall time: .*\n)?Process running with session ID/;
const TRANSCRIPT_PAUSES_MS = [0, 20, 100, 400];

/** The event gives a command's output without its exit code. The transcript has that, a moment later. */
async function exitCodeOf({ tool_name, tool_use_id, transcript_path }: Fields): Promise<number | undefined> {
  for (const pause of tool_name === 'Bash' && transcript_path ? TRANSCRIPT_PAUSES_MS : []) {
    await sleep(pause);
    for (const item of readTranscript(textOf(transcript_path), codexTranscript).items) {
      if (item.kind === 'result' && item.callId === tool_use_id && item.exitCode !== undefined)
        return item.exitCode;
    }
  }
  return undefined;
}

/** The questions of `request_user_input`, with the answers that its output gives by their ids. */
function choicesOf(questions: unknown, output: string) {
  const answers = fieldsOf(fieldsOf(attempt(() => JSON.parse(output))).answers);
  return [questions ?? []].flat().flatMap((item) => {
    const { id, question } = fieldsOf(item);
    const answer = [fieldsOf(answers[String(id)]).answers ?? []].flat().join(', ');
    return answer ? [{ question: asText(question), answer }] : [];
  });
}

/** What a call of one of Codex's own tools says about the work. */
export function meaningOf(tool: unknown, input: unknown, output: string) {
  const { plan, questions } = fieldsOf(input);
  if (tool === 'update_plan') return { steps: wholeList(plan, 'step') };
  return tool === 'request_user_input' ? { choices: choicesOf(questions, output) } : undefined;
}

async function resultOf(raw: Fields): Promise<ToolResult> {
  const output = asText(raw.tool_response);
  const meaning = meaningOf(raw.tool_name, raw.tool_input, output);
  if (meaning) return { status: 'done', output, ...meaning };
  if (STILL_RUNNING.test(output)) return { status: 'running', output };
  const exitCode = Number(EXIT_CODE.exec(output)?.[1] ?? (await exitCodeOf(raw)) ?? 0);
  return { status: exitCode === 0 ? 'done' : 'failed', output: output.replace(EXIT_CODE, '') };
}

export const codex: Harness<'codex'> = {
  name: 'codex',
  ...eventsOf(
    {
      SessionStart: 'start',
      UserPromptSubmit: 'prompt',
      PreToolUse: 'tool',
      Stop: 'reply',
      Interrupt: 'cutOff',
      PostToolUse: 'toolResult',
      SessionEnd: 'end',
    },
    {
      prompt: (raw) => ({ message: typedText(raw.prompt), automated: false }),
      // Codex has no prompt for a hook: it takes `ask` for a failure, and runs the tool.
      tool: (raw) => ({
        call: callOf(raw, TOOLS),
        isHeadless: ({ args }) => args.some((arg) => /^(?:exec|e)$/.test(arg)),
      }),
      toolResult: (raw) => ({
        call: callOf(raw, TOOLS),
        // A patch inside a shell line has an id of its own, which is not in the transcript.
        callId: textOf(raw.parent_tool_use_id ?? raw.tool_use_id),
        result: () => resultOf(raw),
      }),
      reply: (raw) => ({ text: textOf(raw.last_assistant_message) ?? '' }),
      cutOff: () => ({ stop: { reason: 'INTERRUPTED' } }),
    },
  ),
  // Codex reports a bare "allow" as a failed hook, so its own prompt cannot be skipped.
  write: (answer, raw) =>
    commonAnswer(answer.decision?.kind === 'allow' ? { ...answer, decision: undefined } : answer, raw),
  transcript: codexTranscript,
  speaksAt: ['start', 'prompt', 'tool'],
  killsBackgroundHooks: true,
  clientOf: ({ args }) => (args.includes('--managed-daemon') ? 'codex' : undefined),
};
