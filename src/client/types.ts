import type * as Generated from './generated/graphql.ts';

export type {
  AgentFragment as Agent,
  AgentTaskFragment as AgentTask,
  ApprovalFragment as Approval,
  ApprovalStatus,
  AuthorizeToolCallInput,
  BeginTurnInput,
  BucketSize,
  ClaimFragment as Claim,
  ClaimNextWorklogInput,
  ClaimWorklogInput,
  ClosedStatus,
  CloseWorklogInput,
  CommandClass,
  CreateWorklogInput,
  DecideApprovalInput,
  DeleteWorklogInput,
  EntryFragment as Entry,
  EntryKind,
  EventFragment as ActivityEvent,
  EventType,
  GatePolicyFragment as GatePolicy,
  LedgerFragment as Ledger,
  LedgerStatus,
  LightWrites,
  OpenYoloWindowInput,
  Outcome,
  PlaceInput,
  PushEntryInput,
  PushedFragment as Pushed,
  QuestionFragment as Question,
  QuestionStatus,
  RecordReplyInput,
  RefInput,
  RefKind,
  RegisterAgentTaskInput,
  ReleaseWorklogInput,
  ResolutionFragment as Resolution,
  ResolutionSource,
  Role,
  SetGatePolicyInput,
  StepStatus,
  StepUpdateInput,
  ThreadFragment as Thread,
  TranscriptFormat,
  UpdateLedgerInput,
  UpdateWorklogInput,
  Verdict,
  WorklogFragment as Worklog,
  WorklogStatus,
  YoloWindowFragment as YoloWindow,
} from './generated/graphql.ts';

/** GraphQL text, or a parsed document. A typed document from GraphQL Code Generator brings its own types. */
export interface Operation<Data, Variables> {
  toString(): string;
  readonly __apiType?: ((variables: Variables) => Data) | undefined;
}

export type Viewer = Generated.ViewerQuery['viewer'];
export type Stats = Generated.StatsQuery['stats'];
export type Step = Generated.LedgerFragment['steps'][number];
export type Turn = Generated.BeginTurnMutation['beginTurn'];

export type Ruling = Pick<
  Generated.AuthorizeToolCallMutation['authorizeToolCall'],
  'verdict' | 'reason' | 'approval'
> & {
  /** The gate gave no verdict, so the client judged the call by itself. */
  readonly degraded: boolean;
  /** An operator holds the thread. */
  readonly held?: true;
  /** `takeNotices` has something for the agent, such as an operator's message. */
  readonly noticesWait?: true;
};

export interface WaitOptions {
  /** How long to wait for a person when the verdict is ASK. Default: 0. */
  readonly waitMs?: number | undefined;
  /** Ends the wait by throwing. */
  readonly signal?: AbortSignal | undefined;
  /** Called with each card that the call waits on. */
  readonly onAsk?: ((approval: Generated.ApprovalFragment) => void) | undefined;
}

export interface FollowOptions extends Generated.ActivitySubscriptionVariables {
  /** Ends the iteration, with no error. */
  readonly signal?: AbortSignal | undefined;
  /** Called when the feed is open, and with the cause each time that it is lost. */
  readonly onConnection?: ((state: { isOpen: true } | { isOpen: false; error: Error }) => void) | undefined;
}
