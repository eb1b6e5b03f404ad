import { httpPost } from './load.ts';

export const WORKLOGS = 100;
const ENTRY_BYTES = 200;
const VOCABULARY = 20_000;
const DISTINCT_REQUESTS = 5000;
const KINDS = ['PROGRESS', 'PROGRESS', 'PROGRESS', 'NOTE', 'PROGRESS', 'NOTE', 'ERROR'];

let seed = 1;
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** Word frequencies follow Zipf's law, as in real text: one repeated sentence would flatter the search index. */
const word = () => (Math.floor(VOCABULARY ** random()) * 1_000_003).toString(36);

function entry(index: number, bytes = ENTRY_BYTES) {
  let content = word();
  while (content.length < bytes) content += ` ${word()}`;
  const task = index % WORKLOGS;
  return {
    taskId: `task-${task}`,
    agent: `agent-${task % 10}`,
    kind: KINDS[index % KINDS.length]!,
    content: content.slice(0, bytes),
  };
}

export const entries = (count: number, from = 0, bytes = ENTRY_BYTES) =>
  Array.from({ length: count }, (_, index) => entry(from + index, bytes));

export const PUSH = 'mutation ($input: PushEntryInput!) { pushEntry(input: $input) { entry { number } } }';
export const PUSH_MANY =
  'mutation ($input: PushEntriesInput!) { pushEntries(input: $input) { results { entry { number } } } }';
const RESOLVE = `query ($threadId: String!, $message: String!) {
  resolveContinuation(threadId: $threadId, message: $message) { outcome nextAction context }
}`;

export const AUTHORIZE =
  'mutation ($input: AuthorizeToolCallInput!) { authorizeToolCall(input: $input) { verdict reason } }';
const COMMANDS = [
  'npm test -- --run',
  'git status --short',
  'grep -rn "TODO" src | head -20',
  'cd api && ls -la',
];

export const operations = (key: string, query: string, count: number, variables: (index: number) => object) =>
  Array.from({ length: count }, (_, index) =>
    httpPost('/graphql', { query, variables: variables(index) }, key),
  );

export const appends = ({ url, key }: { url: string; key: string }) => ({
  url,
  requests: operations(key, PUSH, DISTINCT_REQUESTS, (index) => ({ input: entry(index) })),
  proof: '"number"',
});

export const resolutions = ({ url, key }: { url: string; key: string }, threads: number) => ({
  url,
  requests: operations(key, RESOLVE, threads, (index) => ({
    threadId: `thread-${index}`,
    message: ['ok go on', 'كمّل التالي', 'proceed with next'][index % 3],
  })),
  proof: '"BINDING"',
});

/** Calls that need no card. */
export const toolCalls = ({ url, key }: { url: string; key: string }, threads: number) => ({
  url,
  requests: operations(key, AUTHORIZE, threads, (index) => ({
    input: {
      threadId: `thread-${index}`,
      tool: 'Bash',
      cwd: '/repo',
      command: `${COMMANDS[index % 4]} # ${index}`,
    },
  })),
  proof: '"DEFER"',
});
