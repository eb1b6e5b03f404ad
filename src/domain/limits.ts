const KIB = 1024;
const MIB = 1024 * KIB;

/** Every stated limit. "Characters" are Unicode code points. */
export const LIMITS = {
  contentBytes: 256 * KIB,
  agentCharacters: 128,
  identifierCharacters: 200,
  lineCharacters: 1000,
  pathCharacters: 4096,
  listItems: 200,
  labels: 16,
  /** Of all the refs of one entry. */
  refBytes: 32 * KIB,
  textBytes: MIB,
  requestBytes: 4 * MIB,
  /** GET /worklog/push carries a whole entry in its URL, at up to three characters a byte. */
  headerBytes: MIB,
  /** The headers of this many HTTP connections do not count towards `bytesInFlight`. */
  unmeteredConnections: 80,
  responseBytes: 16 * MIB,
  /** Of large uploads and replies that are in memory at once. */
  bytesInFlight: 72 * MIB,
  bytesInFlightPerMind: 24 * MIB,
  /** Of an MCP tool's result as JSON. Harnesses cut or refuse results from about 25,000 tokens. */
  toolResultCharacters: 40_000,
  batchEntries: 500,
  defaultPageSize: 50,
  pageSize: 500,
  contextCharacters: 4000,
  messageCharacters: 4000,
  /** Of all that waits for one agent, as the model gets it. Harnesses cut longer context. */
  waitingMessageCharacters: 6000,
  defaultBriefingCharacters: 8000,
  briefingCharacters: 100_000,
  defaultExcerptCharacters: 200,
  excerptCharacters: 2000,
  searchWords: 64,
  spoolBytes: 16 * MIB,
  /** In one snapshot for `worklog undo`. Its commits may take as many bytes again. */
  snapshotFiles: 5000,
  snapshotBytes: 100 * MIB,
  /** On one machine. */
  snapshots: 200,
  allSnapshotBytes: 1024 * MIB,
  snapshotDays: 14,
  defaultBackfillDays: 7,
  transcriptLineBytes: 16 * MIB,
  defaultClaimSeconds: 900,
  claimSeconds: 86_400,
  defaultRunSeconds: 3600,
  runSeconds: 86_400,
  /** A run may outlast its leave to commit, and its hooks still need a key. */
  runKeySeconds: 2 * 86_400,
  signInLinkSeconds: 600,
  sessionSeconds: 7 * 86_400,
  queryTokens: 20_000,
  queryFields: 1000,
  queryFieldsWithArguments: 100,
  queryDepth: 12,
  queryCost: 100_000,
  subscriptionsPerSocket: 100,
  operationsPerSocket: 1000,
  waitingWrites: 5000,
  waitingWriteBytes: 64 * MIB,
  waitingReads: 5000,
} as const;
