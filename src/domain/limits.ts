const KIB = 1024;
const MIB = 1024 * KIB;

/** Every stated limit. "Characters" are Unicode code points. */
export const LIMITS = {
  contentBytes: 256 * KIB,
  agentCharacters: 128,
  identifierCharacters: 200,
  lineCharacters: 1000,
  listItems: 200,
  textBytes: MIB,
  requestBytes: 4 * MIB,
  batchEntries: 500,
  defaultPageSize: 50,
  pageSize: 500,
  contextCharacters: 4000,
} as const;
