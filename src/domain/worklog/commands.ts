import { badField } from '../errors.ts';
import {
  agentName,
  type Maybe,
  optionalIdentifier,
  optionalLine,
  repositoryName,
  verbatim,
} from '../input.ts';
import { TokenMasker } from '../secrets.ts';
import { type ClaimAction, claimTtlMs } from './claim.ts';
import { readLabels, readPriority } from './queue.ts';
import { type Ref, readRefs } from './refs.ts';
import { writableTaskId } from './task-id.ts';
import {
  type ClosedStatus,
  type EntryKind,
  kindNamed,
  type RecordedKind,
  type WorklogStatus,
} from './worklog.ts';

/** A checked request to change one worklog. Push, create, update, close, claim and release differ only in these fields. */
export interface WorklogCommand {
  readonly taskId: string;
  readonly title: string | null;
  readonly agent: string | null;
  readonly repository: string | null;
  readonly labels: readonly string[] | null;
  readonly priority: number | null;
  /** Whether the title, labels and priority replace the worklog's. Otherwise they fill in what it lacks. */
  readonly replaces: boolean;
  /** Null appends nothing. */
  readonly content: string | null;
  /** How many tokens and private keys were masked in the title, the content and the refs. */
  readonly maskedSecrets: number;
  readonly kind: EntryKind;
  readonly refs: readonly Ref[];
  /** What the hook saw, or true if it records and appends nothing. Null for any other writer. */
  readonly recorded: RecordedKind | true | null;
  /** When it happened, for a conversation that is recorded afterwards. Null is now. */
  readonly at: number | null;
  readonly idempotencyKey: string | null;
  /** The claim under which the caller writes. Null writes whoever holds one. */
  readonly claimGeneration: number | null;
  /** Null leaves the status alone. */
  readonly status: WorklogStatus | null;
  readonly claim: ClaimAction | null;
}

export interface ReleaseInput {
  readonly taskId: string;
  readonly claimGeneration?: Maybe<number>;
  /** No interface takes these two from its caller. */
  readonly recorded?: Maybe<RecordedKind | true>;
  readonly at?: Maybe<number>;
}

interface CommonInput extends ReleaseInput {
  readonly content?: Maybe<string>;
  readonly agent?: Maybe<string>;
  readonly idempotencyKey?: Maybe<string>;
  readonly keepSecrets?: Maybe<boolean>;
  readonly refs?: Maybe<readonly Ref[]>;
}

interface EntryInput extends CommonInput {
  readonly title?: Maybe<string>;
  readonly repository?: Maybe<string>;
  readonly labels?: Maybe<readonly string[]>;
  readonly priority?: Maybe<number>;
  readonly kind?: Maybe<EntryKind>;
  /** The kind as free text. `kind` wins. */
  readonly kindName?: Maybe<string>;
}

export type PushInput = EntryInput & { readonly content: string };
export type CreateInput = EntryInput & { readonly reopen?: Maybe<boolean> };
export type CloseInput = CommonInput & { readonly status?: Maybe<ClosedStatus> };

export type UpdateInput = ReleaseInput &
  Pick<EntryInput, 'title' | 'labels' | 'priority' | 'agent' | 'keepSecrets'>;

export interface ClaimInput extends ReleaseInput {
  readonly agent: string;
  readonly ttlSeconds?: Maybe<number>;
  readonly takeOver?: Maybe<boolean>;
}

function command(
  input: EntryInput,
  status: WorklogStatus | null,
  claim: ClaimAction | null = null,
): WorklogCommand {
  const masker = new TokenMasker(input.keepSecrets);
  return {
    taskId: writableTaskId(input.taskId),
    title: masker.mask(optionalLine('title', input.title)),
    agent: agentName(input.agent),
    repository: repositoryName(input.repository),
    labels: input.labels ? readLabels(input.labels) : null,
    priority: readPriority(input.priority),
    replaces: false,
    content: input.content == null ? null : masker.mask(verbatim('content', input.content, 'contentBytes')),
    refs: readRefs(input.refs).map(({ kind, value }) => ({ kind, value: masker.mask(value) })),
    maskedSecrets: masker.count,
    recorded: input.recorded ?? null,
    at: input.at ?? null,
    kind: input.kind ?? kindNamed(input.kindName ?? '') ?? 'NOTE',
    idempotencyKey: optionalIdentifier('idempotencyKey', input.idempotencyKey),
    claimGeneration: input.claimGeneration ?? null,
    status,
    claim,
  };
}

export const pushCommand = (input: PushInput) => command(input, null);

export const createCommand = (input: CreateInput) => command(input, input.reopen ? 'ACTIVE' : null);

export const updateCommand = (input: UpdateInput) => ({ ...command(input, null), replaces: true });

export const closeCommand = (input: CloseInput) =>
  command({ ...input, kind: 'CLOSE' }, input.status ?? 'COMPLETED');

export function claimant(name: string): string {
  const agent = agentName(name);
  if (agent === null) throw badField('agent', 'is blank. Name the agent that takes the claim.');
  return agent;
}

/** A take-over also reopens a closed worklog: a person has decided that the work goes on. */
export function claimCommand({ ttlSeconds, takeOver, ...input }: ClaimInput): WorklogCommand {
  const agent = claimant(input.agent);
  const action = { type: takeOver ? 'TAKE_OVER' : 'TAKE', agent, ttlMs: claimTtlMs(ttlSeconds) } as const;
  return command(input, takeOver ? 'ACTIVE' : null, action);
}

export const releaseCommand = (input: ReleaseInput) => command(input, null, { type: 'RELEASE' });
