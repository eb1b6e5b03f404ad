export type Maybe<T> = T | null;
export type InputMaybe<T> = Maybe<T>;
export type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
export type MakeOptional<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]?: Maybe<T[SubKey]> };
export type MakeMaybe<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]: Maybe<T[SubKey]> };
export type MakeEmpty<T extends { [key: string]: unknown }, K extends keyof T> = { [_ in K]?: never };
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** All built-in and custom scalars, mapped to their actual values */
export type Scalars = {
  ID: { input: string; output: string; }
  String: { input: string; output: string; }
  Boolean: { input: boolean; output: boolean; }
  Int: { input: number; output: number; }
  Float: { input: number; output: number; }
  /** A time in RFC 3339 form, such as `2026-01-31T09:30:00Z`. Always UTC on the way out. */
  DateTime: { input: string; output: string; }
};

/** The process that runs an agent. */
export type AgentProcessInput = {
  /** Equal for all processes that see the same process ids. */
  machine: Scalars['String']['input'];
  /** Its process id. */
  pid: Scalars['Int']['input'];
  /** Opaque. It tells the process from a later one with the same id. */
  startedAt?: InputMaybe<Scalars['String']['input']>;
};

/** An open question, and its answer. */
export type AnswerQuestionInput = {
  /** The model gets it as quoted text, with the question. */
  answer: Scalars['String']['input'];
  /** The question. */
  id: Scalars['ID']['input'];
};

/** What the caller sees in its repository, for the card. Long text is clipped. */
export type ApprovalReportInput = {
  /** The branch that is checked out when the call commits, pushes or discards. */
  branch?: InputMaybe<Scalars['String']['input']>;
  /** The commits that a push would send, one a line. */
  commits?: InputMaybe<Scalars['String']['input']>;
  /** The changes that a commit would hold. */
  diffstat?: InputMaybe<Scalars['String']['input']>;
  /** Any text that changes with what would be committed, sent or lost. It is not shown. */
  digest?: InputMaybe<Scalars['String']['input']>;
  /** Git worked out all of the call. Otherwise a text that is in doubt says "Cannot tell". */
  exact?: InputMaybe<Scalars['Boolean']['input']>;
  /** The paths that its commits add or change, from the worktree's root. Warnings go by them. */
  files?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Those of `files` that hold a token or a private key. */
  filesWithSecrets?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Every git command in the call was worked out, so `updates` is whole even without `exact`. */
  followed?: InputMaybe<Scalars['Boolean']['input']>;
  /** The uncommitted files, commits or remote commits that would go. */
  loses?: InputMaybe<Scalars['String']['input']>;
  /** The repository. */
  repository?: InputMaybe<Scalars['String']['input']>;
  /** Whether the hook will keep what is lost, for `worklog undo`. */
  snapshot?: InputMaybe<Scalars['String']['input']>;
  /** The branches and tags that it commits on, moves, deletes or pushes to. */
  updates?: InputMaybe<Array<RefUpdateInput>>;
  /** The top of the worktree, where other agents' changes are looked for. */
  worktree?: InputMaybe<Scalars['String']['input']>;
};

/** Where a card stands. */
export type ApprovalStatus =
  /** The call may run once. */
  | 'APPROVED'
  /** Before it was used, its time ran out or what it showed changed. */
  | 'EXPIRED'
  /** It waits for a person. */
  | 'PENDING'
  /** A person refused the call. */
  | 'REJECTED'
  /** The approved call was allowed. */
  | 'USED';

/** A tool call that an agent is about to make, and what its harness can do. */
export type AuthorizeToolCallInput = {
  /** Who is calling, shown on the card. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** The tool's other arguments, as JSON text. */
  arguments?: InputMaybe<Scalars['String']['input']>;
  /** A retry with the same id gets the same ALLOW. */
  callId?: InputMaybe<Scalars['String']['input']>;
  /** The harness can ask the person itself. Needs `callId`. */
  canPrompt?: InputMaybe<Scalars['Boolean']['input']>;
  /** Before making, refreshing or spending a card, answer with `needsReport`. */
  canReport?: InputMaybe<Scalars['Boolean']['input']>;
  /** A shell tool's command line. */
  command?: InputMaybe<Scalars['String']['input']>;
  /** Where it runs. A card holds for this directory only. */
  cwd?: InputMaybe<Scalars['String']['input']>;
  /** Shown on the card. An approval covers only the same report. */
  report?: InputMaybe<ApprovalReportInput>;
  /** The token of the run that the caller is part of, from `startRun`. */
  run?: InputMaybe<Scalars['String']['input']>;
  /** Asks a person even if it is no git write, unless YOLO is on. */
  sensitive?: InputMaybe<Scalars['Boolean']['input']>;
  /** The subagent that calls, if one does. It has cards of its own. */
  subagent?: InputMaybe<Scalars['String']['input']>;
  /** The caller passes notices on, operators' messages among them. Each is given once. */
  takesNotices?: InputMaybe<Scalars['Boolean']['input']>;
  /** The conversation. */
  threadId: Scalars['String']['input'];
  /** The tool's name. */
  tool: Scalars['String']['input'];
  /** How long the caller will wait before it asks again. After that the card has `callerGone`. */
  waitSeconds?: InputMaybe<Scalars['Int']['input']>;
};

/** A user's message, and the conversation that it is in. */
export type BeginTurnInput = {
  /** Who answers. A hand-over claims the worklog under this name. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** A harness made the message up; no person typed it. */
  automated?: InputMaybe<Scalars['Boolean']['input']>;
  /** What the user sent. */
  message: Scalars['String']['input'];
  /** Where the conversation works. One with no work of its own is offered the unfinished work there. */
  place?: InputMaybe<PlaceInput>;
  /** The caller records every reply, so a turn that has none was cut off. */
  recordsReplies?: InputMaybe<Scalars['Boolean']['input']>;
  /** The conversation. */
  threadId: Scalars['String']['input'];
  /** True supersedes the ledger and false forbids it. Absent leaves it to the message. */
  topicShift?: InputMaybe<Scalars['Boolean']['input']>;
  /** Makes a retry safe: the same id gives the first resolution again. */
  turnId?: InputMaybe<Scalars['String']['input']>;
};

/** The length of a time bucket. */
export type BucketSize =
  /** A day, from midnight in `timeZone`. */
  | 'DAY'
  /** An hour. */
  | 'HOUR'
  /** A minute. */
  | 'MINUTE';

/** A finished tool call. */
export type CallFactInput = {
  /** It failed. */
  failed?: InputMaybe<Scalars['Boolean']['input']>;
  /** The files that a search found, on one line. */
  found?: InputMaybe<Scalars['String']['input']>;
  /** The end of a failed command's output, which makes it an entry. */
  output?: InputMaybe<Scalars['String']['input']>;
  /** One line, such as a path or a command's first line. */
  summary?: InputMaybe<Scalars['String']['input']>;
  /** The tool's name. */
  tool: Scalars['String']['input'];
};

/** A run of tests, a build or a linter. */
export type CheckFactInput = {
  /** What was run. */
  command: Scalars['String']['input'];
  /** The lines that say how it went. */
  output?: InputMaybe<Scalars['String']['input']>;
  /** By its output, as a pipe can hide the exit code. */
  passed: Scalars['Boolean']['input'];
};

/** A person's answer in one of the harness's dialogs. */
export type ChoiceFactInput = {
  /** What they chose. */
  answer: Scalars['String']['input'];
  /** What was asked. */
  question: Scalars['String']['input'];
};

/** A worker that wants a task, and which tasks it can do. */
export type ClaimNextWorklogInput = {
  /** A name that no other running agent has. */
  agent: Scalars['String']['input'];
  /** Only a task that has all of these labels. */
  labels?: InputMaybe<Array<Scalars['String']['input']>>;
  /** How long the claim lasts after each renewal. */
  ttlSeconds?: InputMaybe<Scalars['Int']['input']>;
};

/** A task, the agent that wants it, and for how long. */
export type ClaimWorklogInput = {
  /** A name that no other running agent has. */
  agent: Scalars['String']['input'];
  /** For a heartbeat: renews this claim or fails with CONFLICT, and never takes a new one. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** Takes it from its holder, and reopens a closed worklog. Needs the OPERATOR role. */
  takeOver?: InputMaybe<Scalars['Boolean']['input']>;
  /** The task. */
  taskId: Scalars['String']['input'];
  /** The claimant's conversation. It adopts the task's ledger, so that it goes on where the last one stopped. */
  threadId?: InputMaybe<Scalars['String']['input']>;
  /** How long the claim lasts after each renewal. */
  ttlSeconds?: InputMaybe<Scalars['Int']['input']>;
};

/** A task, how it ended, and the proof. */
export type CloseWorklogInput = {
  /** Who is writing. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** Renews this claim, or fails with CONFLICT if the claim has moved. Without it, no claim is checked. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** The proof, appended as a CLOSE entry in the same transaction. */
  content?: InputMaybe<Scalars['String']['input']>;
  /** Makes a retry safe: the same key on the same worklog gives the first entry again. */
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  /** Stores tokens and private keys as they are sent, and not masked. */
  keepSecrets?: InputMaybe<Scalars['Boolean']['input']>;
  /** What the entry is about, by which `entries(ref:)` finds it. */
  refs?: InputMaybe<Array<RefInput>>;
  /** How it ended. */
  status?: InputMaybe<ClosedStatus>;
  /** Any name, such as `run-145-ci-27`. One in UUID form must be a registered agent task. */
  taskId: Scalars['String']['input'];
};

/** The thread whose window is to end. */
export type CloseYoloWindowInput = {
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** How a task ended. */
export type ClosedStatus =
  /** Unfinished. */
  | 'ABANDONED'
  /** Done. */
  | 'COMPLETED';

/** What a shell line does to git. */
export type CommandClass =
  /** Read-only git and harmless filters, and nothing else. */
  | 'GIT_READ'
  /** Some part changes refs, the index, the work tree, the stash, config or a remote. */
  | 'GIT_WRITE'
  /** All the rest. */
  | 'NOT_GIT'
  /** The text does not show what runs. */
  | 'OPAQUE';

/** A commit that was made. */
export type CommitFactInput = {
  /** Its hash. */
  hash: Scalars['String']['input'];
  /** Its message's first line. */
  subject: Scalars['String']['input'];
};

/** The harness replaced the transcript with a summary. */
export type CompactionFactInput = {
  /** The summary, if the harness shows it. */
  summary?: InputMaybe<Scalars['String']['input']>;
};

/** A task, how it is queued, and perhaps its first entry. */
export type CreateWorklogInput = {
  /** Who is writing. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** Renews this claim, or fails with CONFLICT if the claim has moved. Without it, no claim is checked. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** Also appends this as an entry. */
  content?: InputMaybe<Scalars['String']['input']>;
  /** Makes a retry safe: the same key on the same worklog gives the first entry again. */
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  /** Stores tokens and private keys as they are sent, and not masked. */
  keepSecrets?: InputMaybe<Scalars['Boolean']['input']>;
  /** Its part in the story. Without it `kindName` decides, and without both it is NOTE. */
  kind?: InputMaybe<EntryKind>;
  /** The kind as free text, in any case; unknown is NOTE. `kind` wins. */
  kindName?: InputMaybe<Scalars['String']['input']>;
  /** What `claimNextWorklog` picks it by. Up to 16; case does not matter. */
  labels?: InputMaybe<Array<Scalars['String']['input']>>;
  /** The higher, the more urgent. A worklog starts at 0. */
  priority?: InputMaybe<Scalars['Int']['input']>;
  /** What the entry is about, by which `entries(ref:)` finds it. */
  refs?: InputMaybe<Array<RefInput>>;
  /** Makes a closed worklog ACTIVE again. */
  reopen?: InputMaybe<Scalars['Boolean']['input']>;
  /** Where the work is done, such as `github.com/acme/shop`. The worklog keeps the first one. */
  repository?: InputMaybe<Scalars['String']['input']>;
  /** Any name, such as `run-145-ci-27`. One in UUID form must be a registered agent task. */
  taskId: Scalars['String']['input'];
  /** A short heading. The first one also becomes the worklog's title. */
  title?: InputMaybe<Scalars['String']['input']>;
};

/** A card, and a person's answer to it. */
export type DecideApprovalInput = {
  /** False rejects it. */
  approve: Scalars['Boolean']['input'];
  /** With `restOfTurn`, the card's branch. Pushes to the default branch are covered only if it is named. */
  branch?: InputMaybe<Scalars['String']['input']>;
  /** The card's id. */
  id: Scalars['ID']['input'];
  /** Given to the agent with the verdict. */
  note?: InputMaybe<Scalars['String']['input']>;
  /** Also approves this turn's later plain commits and pushes on the card's branch. */
  restOfTurn?: InputMaybe<Scalars['Boolean']['input']>;
  /** The revision that the person read. Approving another is CONFLICT. */
  revision?: InputMaybe<Scalars['Int']['input']>;
};

/** The conversation to destroy. */
export type DeleteThreadInput = {
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** The task whose worklog is to go. */
export type DeleteWorklogInput = {
  /** Of its live claim, if it has one. Only an OPERATOR may leave it out. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** Makes a retry safe: the same key gives the first answer, and spares a worklog made since. */
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  /** The task. */
  taskId: Scalars['String']['input'];
};

/** The conversation whose work to give up. */
export type DismissThreadInput = {
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** The grant to end. */
export type EndGrantInput = {
  /** The card that holds it. */
  id: Scalars['ID']['input'];
};

/** An entry's part in the story of a task. */
export type EntryKind =
  /** The end, with its proof. By itself it does not change the worklog's status. */
  | 'CLOSE'
  /** Something failed, with what was tried. */
  | 'ERROR'
  /** Anything else. A missing or unknown kind is stored as this. */
  | 'NOTE'
  /** A milestone was reached. */
  | 'PROGRESS'
  /** The task was claimed. */
  | 'START'
  /** The state so far. A briefing starts from the latest one. */
  | 'SUMMARY';

/** What changed. */
export type EventType =
  /** A card was made, decided or used, expired, or shows something new. */
  | 'APPROVAL_CHANGED'
  /** A claim ran out, so others may take the worklog. */
  | 'CLAIM_EXPIRED'
  /** A claim was renewed. The heartbeats in half a lease share one event. */
  | 'CLAIM_RENEWED'
  /** An entry was appended. */
  | 'ENTRY_ADDED'
  /** An operator changed the gate's policy. `reason` says what it became. */
  | 'GATE_POLICY_CHANGED'
  /** An operator held or released a thread. */
  | 'HOLD_CHANGED'
  /** A key was made or revoked. `reason` says which. */
  | 'KEY_CHANGED'
  /** A ledger started, changed or ended. */
  | 'LEDGER_CHANGED'
  /** An agent was given a message. */
  | 'MESSAGE_DELIVERED'
  /** An operator sent a message or an answer to an agent. */
  | 'MESSAGE_SENT'
  /** A question was asked, answered or dropped. */
  | 'QUESTION_CHANGED'
  /** A UUID was registered as a task. */
  | 'TASK_REGISTERED'
  /** A thread's state changed, or something in it that no other event tells of. */
  | 'THREAD_CHANGED'
  /** A thread was destroyed, with its ledgers and cards. */
  | 'THREAD_DELETED'
  /** A user's message was resolved. */
  | 'TURN_RESOLVED'
  /** An agent claimed a worklog, or took it over. */
  | 'WORKLOG_CLAIMED'
  /** A worklog was completed or abandoned, which ends its claim. */
  | 'WORKLOG_CLOSED'
  /** A task got its worklog. */
  | 'WORKLOG_CREATED'
  /** A worklog was destroyed. */
  | 'WORKLOG_DELETED'
  /** A claim was released. */
  | 'WORKLOG_RELEASED'
  /** A closed worklog became active again. */
  | 'WORKLOG_REOPENED'
  /** A worklog's title, agent, repository, labels or priority changed, or it lost its ledger. */
  | 'WORKLOG_UPDATED'
  /** A YOLO window was opened or closed, or it expired. */
  | 'YOLO_CHANGED';

/** One thing that happened in a conversation. Send exactly one of the fields after `line`. */
export type FactInput = {
  /** When it happened. It never decides the order. */
  at?: InputMaybe<Scalars['DateTime']['input']>;
  /** A tool call that is no check. */
  call?: InputMaybe<CallFactInput>;
  /** A run of tests, a build or a linter. */
  check?: InputMaybe<CheckFactInput>;
  /** A person's answer in a dialog. */
  choice?: InputMaybe<ChoiceFactInput>;
  /** A commit. */
  commit?: InputMaybe<CommitFactInput>;
  /** A compaction. */
  compaction?: InputMaybe<CompactionFactInput>;
  /** The conversation ends. Its worklog is closed, or released if work is open. */
  end?: InputMaybe<Scalars['Boolean']['input']>;
  /** Changed files. */
  files?: InputMaybe<FilesFactInput>;
  /** Facts were lost here, so the next action is set aside. */
  gap?: InputMaybe<Scalars['Boolean']['input']>;
  /** The checkout's state. */
  git?: InputMaybe<GitFactInput>;
  /** This process has ended. It is ignored unless it is the thread's. */
  gone?: InputMaybe<AgentProcessInput>;
  /** Names the fact in its thread. One that is sent again is skipped. */
  key: Scalars['String']['input'];
  /** In a backfill, a number that grows with its place in the transcript. */
  line?: InputMaybe<Scalars['Int']['input']>;
  /** A plan that a person approved. */
  plan?: InputMaybe<TextFactInput>;
  /** A message to the agent. */
  prompt?: InputMaybe<PromptFactInput>;
  /** A pull request. */
  pullRequest?: InputMaybe<PullRequestFactInput>;
  /** A push. */
  push?: InputMaybe<PushFactInput>;
  /** The complete reply, which ends the turn. */
  reply?: InputMaybe<TextFactInput>;
  /** A subagent's final report. */
  report?: InputMaybe<TextFactInput>;
  /** The conversation starts, resumes, or was just compacted. */
  start?: InputMaybe<Scalars['Boolean']['input']>;
  /** A change to the to-do list. */
  steps?: InputMaybe<StepsFactInput>;
  /** The turn was cut off. */
  stop?: InputMaybe<StopFactInput>;
  /** The model's reasoning. Only the last two are kept, until the turn ends. */
  thought?: InputMaybe<TextFactInput>;
  /** Its turn: by default a prompt's own key, and otherwise the latest. A fact of an earlier turn reaches only the worklog. */
  turnId?: InputMaybe<Scalars['String']['input']>;
  /** The agent's words between tool calls. */
  words?: InputMaybe<TextFactInput>;
};

/** Files that the agent changed. */
export type FilesFactInput = {
  /** From the repository's root. */
  paths: Array<Scalars['String']['input']>;
  /** How many there are, if more than are listed. */
  total?: InputMaybe<Scalars['Int']['input']>;
};

/** The state of the agent's checkout. It replaces the one before. */
export type GitFactInput = {
  /** How many commits the upstream lacks. */
  ahead?: InputMaybe<Scalars['Int']['input']>;
  /** The checked-out branch. */
  branch?: InputMaybe<Scalars['String']['input']>;
  /** The checked-out commit's hash. */
  head?: InputMaybe<Scalars['String']['input']>;
  /** Paths with uncommitted changes. */
  uncommitted: Array<Scalars['String']['input']>;
  /** How many there are, if more than are listed. */
  uncommittedTotal?: InputMaybe<Scalars['Int']['input']>;
  /** The branch that it tracks. */
  upstream?: InputMaybe<Scalars['String']['input']>;
};

/** How long a grant lasts. */
export type GrantScope =
  /** While the process of `worklog run` lives. */
  | 'RUN'
  /** Until the turn ends, or the person sends another message. */
  | 'TURN';

/** What a grant can approve ahead. */
export type GrantedWrite =
  /** Plain commits. */
  | 'COMMIT'
  /** Pushes that are not forced. */
  | 'PUSH';

/** The thread to hold, and why. */
export type HoldThreadInput = {
  /** The model is told it, in quotes. */
  reason?: InputMaybe<Scalars['String']['input']>;
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** A step that a plan tool names by an id of its own. */
export type KeyedStepInput = {
  /** The tool's id. A new one appends a step, if it has text. */
  key: Scalars['String']['input'];
  /** Removes the step. */
  remove?: InputMaybe<Scalars['Boolean']['input']>;
  /** How far it has come. Absent stays. */
  status?: InputMaybe<StepStatus>;
  /** What to do. Absent stays. */
  text?: InputMaybe<Scalars['String']['input']>;
};

/** A ledger's place in its thread's history. */
export type LedgerStatus =
  /** Its worklog was closed as abandoned, or was recorded and then deleted. */
  | 'ABANDONED'
  /** The current one. A thread has at most one. */
  | 'ACTIVE'
  /** The agent ended it. */
  | 'COMPLETED'
  /** A new topic, or another agent, took over. */
  | 'SUPERSEDED';

/** What the gate does with git writes that lose nothing and publish nothing, such as `git add`. */
export type LightWrites =
  /** They need a person, like any git write. */
  | 'ASK'
  /** They count as calls that write nothing to git. */
  | 'DEFER';

/** How a message reached its agent. */
export type MessageChannel =
  /** In a prompt's context. */
  | 'PROMPT'
  /** Through `messageReceived`. */
  | 'SUBSCRIPTION'
  /** With a tool call, in mid-turn. */
  | 'TOOL_CALL';

/** Whom a notice is for. */
export type NoticeAudience =
  /** Add it to the model's context. */
  | 'MODEL'
  /** Show it to the person at the harness. */
  | 'PERSON';

/** A thread, and how long its calls may run without asking. */
export type OpenYoloWindowInput = {
  /** The conversation. */
  threadId: Scalars['String']['input'];
  /** How long it lasts. The server's setting is the default and the cap. */
  ttlSeconds?: InputMaybe<Scalars['Int']['input']>;
};

/** What a message means for the task under way. */
export type Outcome =
  /** A go-ahead for one stored piece of work, and nothing else. It is never an approval. */
  | 'BINDING'
  /** A go-ahead with nothing to bind to. The reply is one question, and tools are off. */
  | 'CLARIFY'
  /** The message speaks for itself. */
  | 'PASS'
  /** A go-ahead that answers that question. The recommended option becomes the next action. */
  | 'PROCEED'
  /** A new topic. The ledger is kept as history and a new one starts. */
  | 'SUPERSEDE';

/** Where a conversation works. */
export type PlaceInput = {
  /** The checked-out branch. */
  branch?: InputMaybe<Scalars['String']['input']>;
  /** The working directory. */
  directory?: InputMaybe<Scalars['String']['input']>;
  /** A remote's URL, which is stored as `host/path`, or any name that all its worktrees share. */
  repository: Scalars['String']['input'];
};

/** A message to the agent. It opens a turn, and ends one that is still open. */
export type PromptFactInput = {
  /** A harness made it up. */
  automated?: InputMaybe<Scalars['Boolean']['input']>;
  /** The model has read it already. A late request counts, and a late go-ahead binds nothing. */
  late?: InputMaybe<Scalars['Boolean']['input']>;
  /** Absent if a person typed something whose text is not known. */
  text?: InputMaybe<Scalars['String']['input']>;
  /** True supersedes the ledger and false forbids it. */
  topicShift?: InputMaybe<Scalars['Boolean']['input']>;
};

/** A pull request that was opened. */
export type PullRequestFactInput = {
  /** Its address. */
  url: Scalars['String']['input'];
};

/** A batch of entries. */
export type PushEntriesInput = {
  /** They may name different tasks. */
  entries: Array<PushEntryInput>;
};

/** An entry, and the task that it belongs to. */
export type PushEntryInput = {
  /** Who is writing. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** Renews this claim, or fails with CONFLICT if the claim has moved. Without it, no claim is checked. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** The text: up to 262144 bytes, not blank. */
  content: Scalars['String']['input'];
  /** Makes a retry safe: the same key on the same worklog gives the first entry again. */
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  /** Stores tokens and private keys as they are sent, and not masked. */
  keepSecrets?: InputMaybe<Scalars['Boolean']['input']>;
  /** Its part in the story. Without it `kindName` decides, and without both it is NOTE. */
  kind?: InputMaybe<EntryKind>;
  /** The kind as free text, in any case; unknown is NOTE. `kind` wins. */
  kindName?: InputMaybe<Scalars['String']['input']>;
  /** What the entry is about, by which `entries(ref:)` finds it. */
  refs?: InputMaybe<Array<RefInput>>;
  /** Where the work is done, such as `github.com/acme/shop`. The worklog keeps the first one. */
  repository?: InputMaybe<Scalars['String']['input']>;
  /** Any name, such as `run-145-ci-27`. One in UUID form must be a registered agent task. */
  taskId: Scalars['String']['input'];
  /** A short heading. The first one also becomes the worklog's title. */
  title?: InputMaybe<Scalars['String']['input']>;
};

/** A push that git confirmed. */
export type PushFactInput = {
  /** The hashes that the refs now point at. */
  commits?: InputMaybe<Array<Scalars['String']['input']>>;
  /** What was pushed, one ref a line. */
  text: Scalars['String']['input'];
};

/** Where a question was asked. */
export type QuestionSource =
  /** Among a ledger's open questions. */
  | 'LEDGER'
  /** At the close of a reply: a question, an offer that the work waits for, or a failure that it stopped at. */
  | 'REPLY';

/** Where a question stands. */
export type QuestionStatus =
  /** An operator answered it, a person typed their next prompt, or the agent resolved it. */
  | 'ANSWERED'
  /** The conversation went on without an answer. */
  | 'DROPPED'
  /** It waits for an answer. */
  | 'OPEN';

/** A conversation, who speaks for it, and its new facts. */
export type RecordFactsInput = {
  /** The name under which it writes entries and holds the claim. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** The facts come from an old transcript and keep their times. Lines that were read before are skipped, as is a thread that was recorded live or deleted. */
  backfill?: InputMaybe<Scalars['Boolean']['input']>;
  /** In order. None is a sign of life. */
  facts: Array<FactInput>;
  /** False keeps only the ledger and the state. */
  keepsWorklog?: InputMaybe<Scalars['Boolean']['input']>;
  /** What a go-ahead means as the first message of a new conversation. */
  nextAction?: InputMaybe<Scalars['String']['input']>;
  /** Where it works. */
  place?: InputMaybe<PlaceInput>;
  /** The agent's process, which the server watches. */
  process?: InputMaybe<AgentProcessInput>;
  /** The caller passes notices on. Each is given once. */
  takesNotices?: InputMaybe<Scalars['Boolean']['input']>;
  /** Records into this worklog, which other agents may share. */
  taskId?: InputMaybe<Scalars['String']['input']>;
  /** The conversation. */
  threadId: Scalars['String']['input'];
  /** Where the transcript is on the agent's machine. */
  transcriptPath?: InputMaybe<Scalars['String']['input']>;
};

/** A call that the harness asked about, and the person's answer. */
export type RecordPromptDecisionInput = {
  /** True: the call ran, and its card is USED. */
  approve: Scalars['Boolean']['input'];
  /** As sent to `authorizeToolCall`. */
  callId: Scalars['String']['input'];
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** An agent's reply, and the turn that it ends. */
export type RecordReplyInput = {
  /** The turn was cut off: a go-ahead resumes it, and the unfinished end of the reply is ignored. */
  interrupted?: InputMaybe<Scalars['Boolean']['input']>;
  /** What the agent said. */
  reply: Scalars['String']['input'];
  /** The conversation. */
  threadId: Scalars['String']['input'];
  /** A reply to an earlier turn changes nothing. An unknown id is a lost turn: the next action is set aside, and the reply counts. */
  turnId?: InputMaybe<Scalars['String']['input']>;
};

/** What a hook saw in a conversation. */
export type RecordedKind =
  /** A test, build or lint command ran. */
  | 'CHECK'
  /** A person answered the agent's question. */
  | 'CHOICE'
  /** A commit was made. */
  | 'COMMIT'
  /** The harness summed the conversation up. */
  | 'COMPACTION'
  /** Another command failed. */
  | 'FAILURE'
  /** Files were changed. */
  | 'FILES'
  /** Records were lost. */
  | 'GAP'
  /** A person told the agent to stop or wait. */
  | 'HOLD'
  /** A person approved a plan. */
  | 'PLAN'
  /** A pull request was opened. */
  | 'PULL_REQUEST'
  /** Commits were pushed. */
  | 'PUSH'
  /** The agent's reply at the end of a turn. */
  | 'REPLY'
  /** A subagent's final report. */
  | 'REPORT'
  /** A person asked for something. */
  | 'REQUEST'
  /** The agent said something between tool calls. */
  | 'WORDS';

/** The one-time key from a sign-in link. */
export type RedeemSignInLinkInput = {
  /** The key in the link, which begins with `wl_link_`. */
  key: Scalars['String']['input'];
};

/** A file, a commit, a pull request or an address. */
export type RefInput = {
  /** What it names. */
  kind: RefKind;
  /** The path, hash or address. */
  value: Scalars['String']['input'];
};

/** What a ref names. */
export type RefKind =
  /** A commit, by 7 or more digits of its hash. A short hash and a longer one that starts with it match. */
  | 'COMMIT'
  /** A file, by its path from the repository's root. */
  | 'FILE'
  /** A pull request, usually by its URL. */
  | 'PULL_REQUEST'
  /** Any other address. */
  | 'URL';

/** What a call does to one branch or tag. */
export type RefUpdateInput = {
  /** Its hash before the call; for a remote ref, as of the last fetch. Null if it is new or not known. */
  before?: InputMaybe<Scalars['String']['input']>;
  /** How many commits it gains. */
  commits?: InputMaybe<Scalars['Int']['input']>;
  /** It is deleted, or may be moved to a commit that lacks its present one. */
  forced?: InputMaybe<Scalars['Boolean']['input']>;
  /** It is, or may be, the default branch. */
  isDefault?: InputMaybe<Scalars['Boolean']['input']>;
  /** In full, as `refs/heads/main`. */
  ref: Scalars['String']['input'];
  /** The remote that is pushed to; null for a local ref. */
  remote?: InputMaybe<Scalars['String']['input']>;
  /** For a forced push, the command that puts `before` back. */
  restore?: InputMaybe<Scalars['String']['input']>;
};

/** A task, and the UUID that is to name it. */
export type RegisterAgentTaskInput = {
  /** What the task is. */
  title: Scalars['String']['input'];
  /** Without it, one is made. */
  uuid?: InputMaybe<Scalars['String']['input']>;
};

/** The thread to release. */
export type ReleaseThreadInput = {
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** The claim to end. */
export type ReleaseWorklogInput = {
  /** The claim's generation. Only an OPERATOR may leave it out. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** The task. */
  taskId: Scalars['String']['input'];
};

/** What a binding came from. */
export type ResolutionSource =
  /** A call that a person approved and that was not made yet. */
  | 'APPROVAL'
  /** The answer to a clarifying question. */
  | 'CLARIFICATION'
  /** A next action that a reply stated, or that `updateLedger` set. */
  | 'DECLARED'
  /** Another conversation's unfinished work, which a person's answer took over. */
  | 'HAND_OVER'
  /** The offer that closed a reply. The context quotes the passage that it points to. */
  | 'PROPOSAL'
  /** A turn that was cut off: its request, or else its last words. */
  | 'UNFINISHED_TURN';

/** The gravest thing that a call is seen to do. */
export type Risk =
  /** It can discard uncommitted files, commits or remote commits. */
  | 'DESTROYS'
  /** It sends something to a remote or a forge. */
  | 'PUBLISHES'
  /** Nothing that the gate can see in it publishes or destroys. */
  | 'ROUTINE';

/** What a caller may do. Each role includes the ones before it. */
export type Role =
  /** Also writes worklogs and ledgers, asks the gate and closes YOLO windows. */
  | 'AGENT'
  /** Also decides approvals and opens YOLO windows. */
  | 'OPERATOR'
  /** Reads and subscribes. */
  | 'VIEWER';

/** A message for an agent. */
export type SendMessageInput = {
  /** What to say. The model gets it as quoted text. */
  text: Scalars['String']['input'];
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** The changes to the policy. A field that is left out keeps its value. */
export type SetGatePolicyInput = {
  /** Rules to add to `ask`. */
  addAsk?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Rules to add to `deny`. */
  addDeny?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Rules, such as `npm publish` or the tool `send_email`, for calls that always need a person. They replace the stored ones. Leaving out a rule that someone else added is CONFLICT. */
  ask?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Whether a person may answer a card at the harness's own prompt. */
  decideAtPrompt?: InputMaybe<Scalars['Boolean']['input']>;
  /** Rules, such as `git push --force`, for calls that never run. They replace the stored ones. Leaving out a rule that someone else added is CONFLICT. */
  deny?: InputMaybe<Array<Scalars['String']['input']>>;
  /** What to do with light writes. */
  lightWrites?: InputMaybe<LightWrites>;
  /** Rules to take out of `ask`, whoever added them. */
  removeAsk?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Rules to take out of `deny`, whoever added them. */
  removeDeny?: InputMaybe<Array<Scalars['String']['input']>>;
};

/** A command that is to run unattended, and the git writes that it asks for. */
export type StartRunInput = {
  /** What it may do. */
  allows: Array<GrantedWrite>;
  /** The one branch. */
  branch: Scalars['String']['input'];
  /** What runs, for the card. */
  command: Scalars['String']['input'];
  /** Where it runs. */
  cwd?: InputMaybe<Scalars['String']['input']>;
  /** The person named the branch, so pushes are covered even if it is the default branch. */
  namesBranch?: InputMaybe<Scalars['Boolean']['input']>;
  /** Makes an agent key, which is revoked when the grant is ended. */
  needsKey?: InputMaybe<Scalars['Boolean']['input']>;
  /** The grant ends with it. */
  process: AgentProcessInput;
  /** As reports name it. */
  repository: Scalars['String']['input'];
  /** A day at most. */
  ttlSeconds?: InputMaybe<Scalars['Int']['input']>;
};

/** How far a step has come. */
export type StepStatus =
  /** Finished. */
  | 'DONE'
  /** Tried, and it did not work. */
  | 'FAILED'
  /** Not started. */
  | 'PENDING'
  /** Under way. */
  | 'RUNNING';

/** A new status for one step. */
export type StepUpdateInput = {
  /** Counted from 1, in the new plan if one is sent. */
  number: Scalars['Int']['input'];
  /** What came of it. Absent stays; null clears. */
  result?: InputMaybe<Scalars['String']['input']>;
  /** How far it has come. */
  status: StepStatus;
};

/** A change to the agent's to-do list, in the terms of `updateLedger`. */
export type StepsFactInput = {
  /** Replaces the steps. */
  plan?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Adds, changes or removes steps by key. */
  putSteps?: InputMaybe<Array<KeyedStepInput>>;
  /** Changes to single steps. */
  steps?: InputMaybe<Array<StepUpdateInput>>;
};

/** The turn ended with no complete reply. It changes nothing once the turn has one. */
export type StopFactInput = {
  /** The error's line. */
  detail?: InputMaybe<Scalars['String']['input']>;
  /** Why. */
  reason: StopReason;
  /** When the usage limit ends. */
  resetsAt?: InputMaybe<Scalars['DateTime']['input']>;
  /** The agent's last whole sentences, if they were not sent yet. */
  words?: InputMaybe<Scalars['String']['input']>;
};

/** Why a turn never finished. */
export type StopReason =
  /** The harness or the model failed. */
  | 'ERROR'
  /** A person stopped it, or ended the conversation. */
  | 'INTERRUPTED'
  /** The agent's process has gone. */
  | 'KILLED'
  /** The model's usage limit was reached. */
  | 'USAGE_LIMIT';

/** Something that the agent wrote. */
export type TextFactInput = {
  /** All of it. The server masks and shortens it. */
  text: Scalars['String']['input'];
};

/** Where a conversation stands. */
export type ThreadState =
  /** Nothing is open. */
  | 'DONE'
  /** Its turn never finished. `stopReason` says why. */
  | 'STOPPED'
  /** It needs a person: for a card, a question, a next step, or a failure that it stopped at. */
  | 'WAITING'
  /** A turn is open, and the agent is not known to have gone. */
  | 'WORKING';

/** How a transcript is laid out. */
export type TranscriptFormat =
  /** A heading for each entry, with its text in an indented block. */
  | 'MARKDOWN'
  /** The same without markup. */
  | 'TEXT';

/** The changes to a thread's ledger. A field that is left out keeps its value. */
export type UpdateLedgerInput = {
  /** Findings to add. */
  addFindings?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Questions to add. */
  addOpenQuestions?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Who writes. The entries of ended steps get this name. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** CONFLICT unless this is the generation of the claim on the linked worklog, which it renews. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** Ends the ledger as COMPLETED. */
  complete?: InputMaybe<Scalars['Boolean']['input']>;
  /** CONFLICT unless the ledger is at this version; 0 if there is none. */
  expectedVersion?: InputMaybe<Scalars['Int']['input']>;
  /** What the user wants. Null clears it. */
  goal?: InputMaybe<Scalars['String']['input']>;
  /** Makes a retry safe: the same key in a thread applies once. */
  idempotencyKey?: InputMaybe<Scalars['String']['input']>;
  /** Stores tokens and private keys as they are sent, and not masked. */
  keepSecrets?: InputMaybe<Scalars['Boolean']['input']>;
  /** What a go-ahead will bind to. Null clears it. */
  nextAction?: InputMaybe<Scalars['String']['input']>;
  /** Replaces the steps. One whose text is unchanged keeps its status. */
  plan?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Adds, changes or removes steps by key, after `plan`. */
  putSteps?: InputMaybe<Array<KeyedStepInput>>;
  /** Questions to remove, by their text. */
  resolveOpenQuestions?: InputMaybe<Array<Scalars['String']['input']>>;
  /** Changes to single steps. */
  steps?: InputMaybe<Array<StepUpdateInput>>;
  /** Links the ledger to this task's worklog, creating the worklog if needed. */
  taskId?: InputMaybe<Scalars['String']['input']>;
  /** The conversation. */
  threadId: Scalars['String']['input'];
};

/** A task and its new values. A field that is left out keeps its value. */
export type UpdateWorklogInput = {
  /** Who is writing. */
  agent?: InputMaybe<Scalars['String']['input']>;
  /** Renews this claim, or fails with CONFLICT if the claim has moved. Without it, no claim is checked. */
  claimGeneration?: InputMaybe<Scalars['Int']['input']>;
  /** Stores tokens and private keys as they are sent, and not masked. */
  keepSecrets?: InputMaybe<Scalars['Boolean']['input']>;
  /** All its labels, in place of those that it has. Up to 16; case does not matter. */
  labels?: InputMaybe<Array<Scalars['String']['input']>>;
  /** The higher, the more urgent. */
  priority?: InputMaybe<Scalars['Int']['input']>;
  /** The task. */
  taskId: Scalars['String']['input'];
  /** Its new title. */
  title?: InputMaybe<Scalars['String']['input']>;
};

/** The gate's answer to a tool call. */
export type Verdict =
  /** Run it: a person approved it, or a YOLO window is open. */
  | 'ALLOW'
  /** Wait for a person to decide the card, then ask again. */
  | 'ASK'
  /** No objection: the harness's own policy decides. */
  | 'DEFER'
  /** Do not run it. */
  | 'DENY';

/** Whether a task is still going on. */
export type WorklogStatus =
  /** Closed unfinished. */
  | 'ABANDONED'
  /** Open. */
  | 'ACTIVE'
  /** Closed as done. */
  | 'COMPLETED';
