import { z } from 'zod';

export const FORMAT = 'worklog-ledger/mind';
export const FORMAT_VERSION = 3;

const text = z
  .string()
  .refine((value) => value.isWellFormed() && !value.includes('\0'), 'holds text that cannot be stored');
const optionalText = text.nullable();
const integer = z.int().nonnegative();
const optionalInteger = integer.nullable();
/** For fields that an earlier format lacks. */
const addedText = optionalText.default(null);
const addedInteger = optionalInteger.default(null);

/**
 * The records of an exported mind, in the order of the file. Every release must read the files of all
 * earlier ones, so a field that is added needs a new FORMAT_VERSION and a default.
 */
export const RECORDS = {
  mind: z.strictObject({
    format: z.literal(FORMAT),
    version: z.int().min(1).max(FORMAT_VERSION),
    name: text,
    stamp: integer,
    lastPosition: integer,
    lastStamp: integer,
    lastAt: integer,
    createdAt: integer,
    gatePolicy: addedText,
    prunedPosition: integer.default(0),
    prunedStamp: addedInteger,
    /** How many lines the file has, this one included. */
    lines: integer,
  }),
  key: z.strictObject({
    id: text,
    hash: text,
    label: text,
    role: text,
    createdAt: integer,
    revokedAt: optionalInteger,
    expiresAt: addedInteger,
  }),
  agentTask: z.strictObject({ uuid: text, id: text, title: text, createdAt: integer }),
  worklog: z.strictObject({
    id: text,
    taskId: text,
    title: optionalText,
    agent: optionalText,
    status: text,
    entryCount: integer,
    bytes: integer,
    lastHash: optionalText,
    position: integer,
    createdAt: integer,
    updatedAt: integer,
    closedAt: optionalInteger,
    latestAgent: addedText,
    repository: addedText,
    claimGeneration: integer.default(0),
    claimAgent: addedText,
    claimTtlMs: addedInteger,
    claimExpiresAt: addedInteger,
    recorded: z.boolean().default(false),
    backdated: z.boolean().default(false),
    labels: addedText,
    priority: z.int32().default(0),
    queuePosition: addedInteger,
    claimDueAt: addedInteger,
    claimQuietUntil: addedInteger,
  }),
  deletedClaim: z.strictObject({
    taskHash: text,
    generation: integer,
    holderHash: optionalText,
    heldUntil: optionalInteger,
  }),
  entry: z.strictObject({
    position: integer,
    stamp: integer,
    worklogId: text,
    number: integer,
    kind: text,
    agent: optionalText,
    title: optionalText,
    idempotencyKey: optionalText,
    hash: text,
    createdAt: integer,
    bytes: integer,
    content: text,
    refs: addedText,
    recorded: addedText,
    backdated: z.boolean().default(false),
  }),
  event: z.strictObject({
    position: integer,
    stamp: integer,
    type: text,
    at: integer,
    actor: text,
    taskId: optionalText,
    threadId: optionalText,
    worklogId: optionalText,
    ledgerId: optionalText,
    approvalId: optionalText,
    outcome: optionalText,
    reason: optionalText,
    status: addedText,
    bytes: integer,
    agent: addedText,
    claimGeneration: addedInteger,
    subjectId: addedText,
  }),
  thread: z.strictObject({
    threadId: text,
    latestTurnId: optionalText,
    personTurns: integer,
    lockedUntil: integer,
    yoloOpenedBy: optionalText,
    yoloOpenedAt: optionalInteger,
    yoloExpiresAt: optionalInteger,
    yoloSuspended: z.boolean(),
    cardsUntil: integer,
    memory: addedText,
    position: integer.default(0),
    startPosition: integer.default(0),
    createdAt: integer.default(0),
    updatedAt: integer.default(0),
    title: addedText,
    agent: addedText,
    repository: addedText,
    branch: addedText,
    directory: addedText,
    unfinished: z.boolean().default(false),
    state: text.default(''),
    lastSeenAt: integer.default(0),
    watchedMachine: addedText,
    hasNotices: z.boolean().default(false),
    hold: addedText,
  }),
  turn: z.strictObject({
    position: integer,
    automated: z.boolean(),
    source: optionalText,
    message: text,
    nextAction: optionalText,
    question: optionalText,
  }),
  ledger: z.strictObject({
    id: text,
    threadId: text,
    status: text,
    version: integer,
    position: integer,
    worklogId: optionalText,
    linkPosition: optionalInteger,
    createdAt: integer,
    updatedAt: integer,
    bytes: integer,
    body: text,
  }),
  question: z.strictObject({
    id: text,
    threadId: text,
    ledgerId: optionalText,
    position: integer,
    source: text,
    status: text,
    agent: optionalText,
    askedAt: integer,
    closedAt: optionalInteger,
    answeredBy: optionalText,
    messageId: optionalText,
    text,
    answer: optionalText,
  }),
  message: z.strictObject({
    id: text,
    threadId: text,
    ledgerId: optionalText,
    position: integer,
    sentBy: text,
    sentAt: integer,
    deliveredAt: optionalInteger,
    deliveredBy: optionalText,
    questionId: optionalText,
    question: optionalText,
    text,
  }),
  receipt: z.strictObject({ threadId: text, kind: text, key: text, createdAt: integer, body: text }),
  approval: z.strictObject({
    id: text,
    threadId: text,
    position: integer,
    fingerprint: text,
    status: text,
    tool: text,
    cwd: optionalText,
    agent: optionalText,
    reason: text,
    requestedBy: text,
    turnId: optionalText,
    decidedBy: optionalText,
    decidedAt: optionalInteger,
    decidedAtPersonTurn: optionalInteger,
    note: optionalText,
    usedByCallId: optionalText,
    createdAt: integer,
    expiresAt: integer,
    bytes: integer,
    command: optionalText,
    arguments: optionalText,
    subagent: addedText,
    argumentsHash: addedText,
    purpose: addedText,
    promptCallId: addedText,
    decidedAtPrompt: z.boolean().default(false),
  }),
};

/** Formats 1 and 2 had four more fields in a thread. They go into `memory`, as in the migration, for the upgrade. */
export function withTodaysFields(kind: RecordKind, fields: Record<string, unknown>): object {
  if (kind !== 'thread' || !('replyAsked' in fields)) return fields;
  const { replyAsked, unanswered, question, option, memory, ...kept } = fields;
  return { ...kept, memory: JSON.stringify({ replyAsked, unanswered, question, option, memory }) };
}

export type RecordKind = keyof typeof RECORDS;
export type Fields<Kind extends RecordKind> = z.infer<(typeof RECORDS)[Kind]>;
export type AnyRecord = { [Kind in RecordKind]: { kind: Kind; fields: Fields<Kind> } }[RecordKind];

/** The records of which a mind has many. */
export type RowKind = Exclude<RecordKind, 'mind'>;
export const ROW_KINDS = Object.keys(RECORDS).filter((kind) => kind !== 'mind') as RowKind[];
