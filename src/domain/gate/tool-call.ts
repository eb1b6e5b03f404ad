import { hash } from 'node:crypto';
import {
  agentName,
  identifier,
  isBlank,
  type Maybe,
  optionalIdentifier,
  optionalLine,
  verbatim,
} from '../input.ts';
import type { ToolCall } from './approval.ts';
import type { ReportInput } from './report.ts';

type Optional<Fields> = { readonly [Field in keyof Fields]?: Maybe<Fields[Field]> };

export interface GateInput
  extends Optional<Record<'command' | 'arguments' | 'cwd' | 'agent' | 'subagent' | 'callId' | 'run', string>>,
    Optional<Record<'sensitive' | 'canReport' | 'canPrompt', boolean>> {
  readonly threadId: string;
  readonly tool: string;
  readonly report?: Maybe<ReportInput>;
  readonly waitSeconds?: Maybe<number>;
}

export type GateRequest = ReturnType<typeof readGateRequest>;

/** Not the snapshot: its size may change while all that is at stake stays the same. */
function reportHashOf({ repository, branch, diffstat, commits, loses, digest }: ReportInput): string {
  const texts = [repository, branch, diffstat, commits, loses, digest].map((text) => text ?? '');
  return hash('sha256', JSON.stringify(texts));
}

export function readGateRequest(input: GateInput) {
  const exact = (field: string, text: Maybe<string>) =>
    text == null || isBlank(text) ? null : verbatim(field, text, 'textBytes');
  const call: ToolCall = {
    tool: identifier('tool', input.tool),
    command: exact('command', input.command),
    arguments: exact('arguments', input.arguments),
    cwd: optionalLine('cwd', input.cwd, 'pathCharacters'),
  };
  return {
    call,
    threadId: identifier('threadId', input.threadId),
    agent: agentName(input.agent),
    subagent: optionalLine('subagent', input.subagent),
    callId: optionalIdentifier('callId', input.callId),
    run: optionalIdentifier('run', input.run),
    sensitive: input.sensitive ?? false,
    canReport: input.canReport ?? false,
    canPrompt: input.canPrompt ?? false,
    report: input.report ?? null,
    reportHash: input.report ? reportHashOf(input.report) : null,
    waitSeconds: input.waitSeconds == null ? null : Math.max(0, input.waitSeconds),
  };
}

/** Identifies a call within its thread. Nothing is normalised, because the person approved these bytes. */
export const fingerprintOf = (call: ToolCall) =>
  hash(
    'sha256',
    JSON.stringify([call.tool, call.cwd, call.command, call.command === null ? call.arguments : null]),
  );

/** Fields beside a command that a model rewrites when it retries, and that do not change what runs. */
const HARMLESS_FIELD =
  /^(description|justification|explanation|timeout(_?(ms|seconds))?|(run_in|is)_background|yield_time_ms|max_output_tokens)$/i;

function fieldsOf(json: string): [string, unknown][] | null {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === 'object' && !Array.isArray(value) ? Object.entries(value ?? {}) : null;
  } catch {
    return null;
  }
}

/** Identifies the arguments beside a command, which the fingerprint leaves out. Empty if none of them matters. */
export function argumentsHashOf({ command, arguments: json }: ToolCall): string {
  if (command === null || json === null) return '';
  const fields = fieldsOf(json);
  if (!fields) return hash('sha256', json);
  const mattering = fields
    .filter(([name]) => !HARMLESS_FIELD.test(name))
    .filter(([name, value]) => !(value === command && (name === 'command' || name === 'cmd')))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  if (mattering.length === 0) return '';
  try {
    return hash('sha256', JSON.stringify(mattering));
  } catch {
    // Nested too deeply to write out again.
    return hash('sha256', json);
  }
}
