import { agentName, type Maybe, optionalIdentifier, optionalLine, verbatim } from '../input.ts';
import { writableTaskId } from './task-id.ts';
import { type ClosedStatus, type EntryKind, kindNamed, type WorklogStatus } from './worklog.ts';

/** A checked request to change one worklog. Push, create and close differ only in these fields. */
export interface WorklogCommand {
  readonly taskId: string;
  readonly title: string | null;
  readonly agent: string | null;
  /** Null appends nothing. */
  readonly content: string | null;
  readonly kind: EntryKind;
  readonly idempotencyKey: string | null;
  /** Null leaves the status alone. */
  readonly status: WorklogStatus | null;
}

interface CommonInput {
  readonly taskId: string;
  readonly content?: Maybe<string>;
  readonly agent?: Maybe<string>;
  readonly idempotencyKey?: Maybe<string>;
}

interface EntryInput extends CommonInput {
  readonly title?: Maybe<string>;
  readonly kind?: Maybe<EntryKind>;
  /** The kind as free text. `kind` wins. */
  readonly kindName?: Maybe<string>;
}

export type PushInput = EntryInput & { readonly content: string };
export type CreateInput = EntryInput & { readonly reopen?: Maybe<boolean> };
export type CloseInput = CommonInput & { readonly status?: Maybe<ClosedStatus> };

function command(input: EntryInput, status: WorklogStatus | null): WorklogCommand {
  return {
    taskId: writableTaskId(input.taskId),
    title: optionalLine('title', input.title),
    agent: agentName(input.agent),
    content: input.content == null ? null : verbatim('content', input.content, 'contentBytes'),
    kind: input.kind ?? kindNamed(input.kindName ?? '') ?? 'NOTE',
    idempotencyKey: optionalIdentifier('idempotencyKey', input.idempotencyKey),
    status,
  };
}

export const pushCommand = (input: PushInput) => command(input, null);

export const createCommand = (input: CreateInput) => command(input, input.reopen ? 'ACTIVE' : null);

export const closeCommand = (input: CloseInput) =>
  command({ ...input, kind: 'CLOSE' }, input.status ?? 'COMPLETED');
