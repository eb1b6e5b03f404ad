import type { Command } from 'commander';
import { WorklogError, type WorklogErrorCode } from '../../client/errors.ts';
import { Refusal } from '../../domain/errors.ts';
import { oneLine } from '../../domain/text.ts';
import { resolveArguments } from './arguments.ts';
import * as gate from './gate-actions.ts';
import { grantedRun } from './granted-run.ts';
import * as offers from './offer-actions.ts';
import { status } from './status.ts';
import * as steering from './steering-actions.ts';
import { failureText, inert } from './terminal.ts';
import { why } from './why.ts';
import * as worklogs from './worklog-actions.ts';

/** Loaded on demand, since it brings every harness's code. */
const backfill = async (options: object) => (await import('./backfill.ts')).backfill(options);

const ACTIONS = { backfill, ...worklogs, ...gate, ...offers, ...steering, grantedRun, status, why };
export type ActionName = keyof typeof ACTIONS;

/** These take a name that nothing has yet, or destroy what they name, so the start of a name stands for no other. */
const TAKE_WHOLE_NAMES: readonly ActionName[] = ['push', 'queue', 'tail', 'yoloOn', 'deleteThread'];

const EXIT_CODES: Record<WorklogErrorCode, number> = {
  INTERNAL_SERVER_ERROR: 1,
  GRAPHQL_PARSE_FAILED: 1,
  GRAPHQL_VALIDATION_FAILED: 1,
  BAD_USER_INPUT: 2,
  LIMIT_EXCEEDED: 2,
  CURSOR_EXPIRED: 2,
  TASK_NOT_FOUND: 3,
  NOT_FOUND: 3,
  UNAUTHENTICATED: 4,
  FORBIDDEN: 4,
  UNAVAILABLE: 5,
  UNREACHABLE: 5,
  CONFLICT: 6,
};

/** Runs a command with the arguments that commander parsed, and gives each kind of refusal its exit code. */
export async function run(name: ActionName, args: unknown[]): Promise<void> {
  try {
    const resolved = await resolveArguments(args.at(-1) as Command, TAKE_WHOLE_NAMES.includes(name));
    const act = () => (ACTIONS[name] as (...args: unknown[]) => Promise<void>)(...resolved);
    await act().catch(async (error) => {
      // The settings file holds only an agent key, with which a person could not decide a card on their own server.
      // An agent's shell is seldom a terminal, and the gate asks before these commands in any case.
      if (!(error instanceof WorklogError && error.code === 'FORBIDDEN' && process.stdin.isTTY)) throw error;
      const key = await (await import('../init/own-server.ts')).borrowOperatorKey();
      if (!key) throw error;
      process.env.WORKLOG_KEY = key;
      await act();
    });
  } catch (cause) {
    const error =
      cause instanceof Refusal ? new WorklogError(cause.code, cause.message, cause.details) : cause;
    if (!(error instanceof WorklogError)) throw error;
    const { code, hint = '', retryable } = error;
    const message = failureText(error);
    const text = inert(oneLine(message.includes(hint) ? message : `${message} ${hint}`));
    throw Object.assign(new Error(text, { cause }), {
      exitCode: EXIT_CODES[retryable ? 'UNAVAILABLE' : code],
    });
  }
}
