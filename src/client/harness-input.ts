import { resolve } from 'node:path';
import { LIMITS } from '../domain/limits.ts';
import { clip } from '../domain/text.ts';
import type { AuthorizeToolCallInput } from './types.ts';

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const textOf = (value: unknown) => (typeof value === 'string' && value !== '' ? value : undefined);

/**
 * A call as the gate wants it. A shell call is its command, the directory that it really runs in, and its
 * other fields, except the description, which a model rewords when it tries again.
 */
export function toolCall(
  tool: string,
  input: unknown,
  { isShell, cwd }: { isShell: boolean; cwd: string | undefined },
): Pick<AuthorizeToolCallInput, 'tool' | 'command' | 'arguments' | 'cwd'> {
  const fields = fieldsOf(input);
  const command = isShell ? textOf(fields.command ?? fields.cmd) : undefined;
  if (command === undefined) return { tool, arguments: JSON.stringify(input), cwd };
  const directory = textOf(fields.cwd ?? fields.workdir ?? fields.dir_path ?? fields.directory);
  const { command: _command, cmd: _cmd, description: _description, ...others } = fields;
  const rest = Object.keys(others).length > 0 ? JSON.stringify(others) : undefined;
  return { tool, command, arguments: rest, cwd: directory ? resolve(cwd ?? '', directory) : cwd };
}

/** A UTF-16 unit takes up to three bytes. */
const LONGEST_TEXT = Math.floor(LIMITS.textBytes / 3);

/** A huge paste must still begin a turn, or the last turn's lock and next action would stand. */
export const withinMessageLimit = (message: string) => clip(message, LONGEST_TEXT);

/** A huge reply keeps its end, which is where it says what comes next. */
export const withinReplyLimit = (reply: string) => reply.slice(-LONGEST_TEXT).toWellFormed();
