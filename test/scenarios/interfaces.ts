import { callTool, connectMcp, refusal } from '../mcp/client.ts';
import { http, json } from '../rest/http.ts';
import type { Api } from '../support/api.ts';

/** The same calls through each interface. Inputs and results are spelt as REST and MCP spell them. */
export type Driver = Record<'push' | 'close' | 'list' | 'search' | 'briefing', (input: any) => Promise<any>>;
export type LedgerDriver = Record<'readLedger' | 'updateLedger', (input: any) => Promise<any>>;

const TASK = 'task_id: taskId title agent status entry_count: entryCount updated_at: updatedAt';
const ENTRY = 'task_id: taskId number kind agent title hash cursor content created_at: createdAt';
const LEDGER = `thread_id: threadId status version goal next_action: nextAction findings
  open_questions: openQuestions steps { number text status result }`;
const PAGE = 'pageInfo { hasNextPage endCursor }';

const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

function toGraphql(name: string, value: any): any {
  if (name === 'status') return value.toUpperCase();
  if (name === 'quiet_since') return new Date(value * 1000).toISOString();
  if (Array.isArray(value)) return value.map((item) => toGraphql('', item));
  if (value === null || typeof value !== 'object') return value;
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(fields.map(([key, item]) => [camelCase(key), toGraphql(key, item)]));
}

function fromGraphql(name: string, value: any) {
  if (name === 'status' || name === 'kind') return value.toLowerCase();
  return name.endsWith('_at') ? Math.floor(Date.parse(value) / 1000) : value;
}

export function overGraphql(api: Api): Driver & LedgerDriver {
  const ask = async (query: string, variables: object) =>
    JSON.parse(JSON.stringify(await api.request(query, toGraphql('', variables))), fromGraphql).result;
  const mutate = (name: string, selection: string, input: object) =>
    ask(
      `mutation ($input: ${name[0]!.toUpperCase()}${name.slice(1)}Input!) {
        result: ${name}(input: $input) { ${selection} } }`,
      { input },
    );
  const page = (name: string, { nodes, pageInfo }) => ({
    [name]: nodes,
    next_cursor: pageInfo.hasNextPage ? pageInfo.endCursor : null,
  });
  return {
    push: ({ kind, ...input }) =>
      mutate('pushEntry', `duplicate task: worklog { ${TASK} } entry { ${ENTRY} }`, {
        ...input,
        kind_name: kind,
      }),
    close: (input) => mutate('closeWorklog', `task: worklog { ${TASK} }`, input),
    async list(input) {
      const query = `query ($status: WorklogStatus, $quietSince: DateTime, $limit: Int, $after: String) {
        result: worklogs(status: $status, quietSince: $quietSince, first: $limit, after: $after) {
          nodes { ${TASK} last_entry: lastEntry { ${ENTRY} } } ${PAGE} } }`;
      return page('tasks', await ask(query, input));
    },
    async search(input) {
      const query = `query ($text: String!, $taskId: String, $limit: Int, $after: String) {
        result: searchEntries(text: $text, taskId: $taskId, first: $limit, after: $after) {
          nodes { ${ENTRY} } ${PAGE} } }`;
      return page('entries', await ask(query, input));
    },
    async briefing(input) {
      const query = `query ($taskId: String!, $maxChars: Int) {
        result: worklog(taskId: $taskId) { briefing(maxChars: $maxChars) } }`;
      // GraphQL answers a read of something missing with null, where the others refuse.
      return (await ask(query, input)) ?? Promise.reject({ code: 'TASK_NOT_FOUND' });
    },
    readLedger: async (input) => ({
      ledger: await ask(
        `query ($threadId: String!) { result: ledger(threadId: $threadId) { ${LEDGER} } }`,
        input,
      ),
    }),
    updateLedger: (input) => mutate('updateLedger', `ledger { ${LEDGER} }`, input),
  };
}

function overRest(api: Api): Driver {
  async function call(path: string, init?: RequestInit) {
    const { status, body } = await http(api, path, init);
    if (status !== 200) throw refusal(body);
    return body;
  }
  const at = (taskId: string) => `/worklog/${encodeURIComponent(taskId)}`;
  return {
    push: (input) => call('/worklog/push', json(input)),
    close: ({ task_id, ...input }) => call(`${at(task_id)}/close`, json(input)),
    list: (input) => call(`/worklog/list?${new URLSearchParams(input)}`),
    search: (input) => call(`/worklog?${new URLSearchParams(input)}`),
    briefing: ({ task_id, ...input }) => call(`${at(task_id)}/briefing?${new URLSearchParams(input)}`),
  };
}

export function overMcp(api: Api): Driver & LedgerDriver {
  let connected: ReturnType<typeof connectMcp> | undefined;
  const tool = (name: string) => async (input: object) => {
    // The SDK reports a request that was turned away as an error that holds the body of the reply.
    connected ??= connectMcp(api).catch((error) =>
      Promise.reject(refusal(JSON.parse(error.data.text).error.data)),
    );
    return callTool(await connected, name, input);
  };
  return {
    push: tool('worklog_push'),
    close: tool('worklog_close'),
    list: tool('worklog_list'),
    search: tool('worklog_search'),
    briefing: tool('worklog_briefing'),
    readLedger: tool('task_ledger_read'),
    updateLedger: tool('task_ledger_update'),
  };
}

export const INTERFACES = Object.entries({ GraphQL: overGraphql, REST: overRest, MCP: overMcp });
