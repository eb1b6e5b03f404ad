import type { Api } from '../support/api.ts';

/*
 * A mind as they really grow: a few old, small worklogs under a long history, half of it in one huge worklog
 * and half in many small ones. Each read asks for what is old or rare, so that a scan would show.
 */

const BATCH = 500;
const PUSH = 'mutation ($input: PushEntriesInput!) { pushEntries(input: $input) { __typename } }';

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

function historyEntry(index: number) {
  const content = `Built src/app/routes/page${index % 97}.ts at ${1_766_737_000_000 + index} with the usual flags`;
  if (index % 2 === 0) {
    const isError = index % 4 === 0;
    return {
      taskId: 'huge',
      content,
      kind: isError ? 'ERROR' : 'PROGRESS',
      agent: isError ? 'tester' : 'busy',
    };
  }
  const task = Math.floor(index / 4);
  const [agent, repository] = task % 2 === 0 ? ['busy', 'shop'] : ['tester', 'site'];
  return {
    taskId: `run-${task}`,
    title: `Routine job ${task}`,
    content,
    kind: 'PROGRESS',
    agent,
    repository,
    refs: [{ kind: 'FILE', value: 'package.json' }],
  };
}

/** Returns a time that only the old worklogs are before. */
export async function seedUneven(api: Api, size: number): Promise<string> {
  const push = (entries: object[]) => api.request(PUSH, { input: { entries } });
  const old = {
    agent: 'retired',
    repository: 'attic',
    content: 'Tuned the xylophone in src/app.ts, commit 1766736abc',
    refs: [
      { kind: 'COMMIT', value: '1766736abc' },
      { kind: 'FILE', value: 'package.json' },
    ],
  };
  await push([
    ...times(20, (index) => ({
      ...old,
      taskId: 'cold',
      title: 'Xylophone',
      kind: index === 9 ? 'ERROR' : 'NOTE',
    })),
    ...times(20, (index) => ({ ...old, taskId: `quiet-${index}` })),
    { ...old, taskId: 'huge', kind: 'SUMMARY' },
    { ...old, taskId: 'huge', kind: 'ERROR', agent: 'busy' },
    { ...old, taskId: 'odd', agent: 'busy', repository: 'site' },
  ]);
  await api.request(`mutation {
    closeWorklog(input: { taskId: "quiet-0", status: ABANDONED }) { __typename }
    claimWorklog(input: { taskId: "quiet-1", agent: "retired", ttlSeconds: 86400 }) { __typename }
    updateLedger(input: { threadId: "old", taskId: "cold", goal: "Tune it" }) { __typename }
  }`);
  const then = (await api.request('{ worklog(taskId: "quiet-1") { updatedAt } }')).worklog.updatedAt;
  await fillQueue(api, size / 10);
  await fillThreads(api, size / 200);
  for (let stored = 0; stored < size; stored += BATCH)
    await push(times(BATCH, (index) => historyEntry(stored + index)));
  return then;
}

const CREATES_A_REQUEST = 50;

/** Two common labels that meet only in the newest, least urgent task. */
async function fillQueue(api: Api, tasks: number) {
  const create = (name: string, fields: string) =>
    `${name}: createWorklog(input: { taskId: "${name}", ${fields} }) { created }`;
  for (let stored = 0; stored < tasks; stored += CREATES_A_REQUEST) {
    const fields = times(CREATES_A_REQUEST, (at) =>
      create(`queued${stored + at}`, `labels: ["${at % 2 ? 'gpu' : 'linux'}"], priority: ${at % 3}`),
    );
    await api.request(`mutation { ${fields.join(' ')} }`);
  }
  await api.request(`mutation { ${create('both', 'labels: ["gpu", "linux", "rare"], priority: -1')} }`);
}

const THREADS_A_REQUEST = 10;

/** One old conversation that waits for an answer, then many that asked something and finished. */
async function fillThreads(api: Api, threads: number) {
  const update = (alias: string, threadId: string, fields: string) =>
    `${alias}: updateLedger(input: { threadId: "${threadId}", ${fields} }) { __typename }`;
  const ask = (name: string) =>
    update(name, name, 'goal: "Ship it", nextAction: "tag it", addOpenQuestions: ["Which port?"]');
  await api.request(`mutation {
    beginTurn(input: { threadId: "open", message: "Fix the build", recordsReplies: true, place: { repository: "attic" } }) {
      __typename
    }
    ${ask('asking')}
  }`);
  for (let stored = 0; stored < threads; stored += THREADS_A_REQUEST) {
    const fields = times(THREADS_A_REQUEST, (at) => {
      const name = `chat${stored + at}`;
      return `${ask(name)} ${update(`end${at}`, name, 'complete: true')}`;
    });
    await api.request(`mutation { ${fields.join(' ')} }`);
  }
}

/** Each query selects `found`, which is never empty. */
export function unevenReads(then: string, first: number): Record<string, string> {
  const entries = (field: string, filter: string) =>
    `${field}(${filter}, first: ${first}) { nodes { found: content } }`;
  const of = (taskId: string, fields: string) => `worklog(taskId: "${taskId}") { ${fields} }`;
  const worklogs = (filter: string) =>
    `worklogs(${filter}, first: ${first}) { totalCount nodes { found: taskId } }`;
  const events = (filter: string) => `events(${filter}, first: ${first}) { nodes { found: type } }`;
  const ids = (field: string, filter: string) =>
    `${field}(${filter}, first: ${first}) { nodes { found: id } }`;
  const reads = {
    'an old worklog of 20': of('cold', entries('entries', '')),
    'its last entry': of('cold', 'lastEntry { found: content }'),
    'its briefing': of('cold', 'found: briefing'),
    'its transcript': of('cold', 'found: transcript'),
    'the start of a huge worklog': of('huge', entries('entries', '')),
    'a rare kind in a huge worklog': of('huge', entries('entries', 'kinds: [SUMMARY]')),
    'a rare agent in a huge worklog': entries('entries', 'taskId: "huge", agent: "retired"'),
    'a busy agent in a small worklog': entries('entries', 'taskId: "odd", agent: "busy"'),
    'a common kind in a small worklog': entries('entries', 'taskId: "cold", kinds: [ERROR]'),
    'a common kind and agent that rarely meet': entries('entries', 'agent: "busy", kinds: [ERROR]'),
    'the same in a huge worklog': entries('entries', 'taskId: "huge", agent: "busy", kinds: [ERROR]'),
    'a rare agent': entries('entries', 'agent: "retired"'),
    'entries until long ago': entries('entries', `until: "${then}"`),
    'errors until long ago': entries(
      'entries',
      `since: "2020-01-01T00:00:00Z", until: "${then}", kinds: [ERROR]`,
    ),
    'a rare commit': entries('entries', 'ref: { kind: COMMIT, value: "1766736" }'),
    'a common file': entries('entries', 'ref: { kind: FILE, value: "package.json" }'),
    'a common file in a rare repository': entries(
      'entries',
      'ref: { kind: FILE, value: "package.json" }, repository: "attic"',
    ),
    'entries of a rare repository': entries('entries', 'repository: "attic"'),
    'a count of entries until long ago': `entries(until: "${then}", first: 1) { found: totalCount }`,
    'a rare word': entries('searchEntries', 'text: "xylophone"'),
    'a common word': entries('searchEntries', 'text: "usual flags"'),
    'a common word of a rare agent': entries('searchEntries', 'text: "src", agent: "retired"'),
    'a common word until long ago': entries('searchEntries', `text: "src", until: "${then}"`),
    'a rare path of common words': entries('searchEntries', 'text: "src/app.ts"'),
    'a 7-digit number that starts many': entries('searchEntries', 'text: "1766737"'),
    'a short commit hash': entries('searchEntries', 'text: "1766736a"'),
    'all worklogs': worklogs(''),
    'quiet worklogs': `worklogs(quietSince: "${then}", first: ${first}) { totalCount nodes { found: taskId lastEntry { content } } }`,
    'worklogs until long ago': worklogs(`since: "2020-01-01T00:00:00Z", until: "${then}"`),
    'abandoned worklogs': worklogs('status: ABANDONED'),
    'unclaimed worklogs': worklogs('unclaimed: true'),
    'unfinished worklogs': `worklogs(unfinished: true, first: ${first}) { nodes { found: taskId } }`,
    'worklogs of a rare agent': worklogs('agent: "retired"'),
    'worklogs of a busy agent': worklogs('agent: "busy"'),
    'worklogs of a rare repository': worklogs('repository: "attic", status: ACTIVE'),
    'an agent and a repository that rarely meet': worklogs('agent: "busy", repository: "site"'),
    'quiet, unclaimed worklogs of a repository': worklogs(
      `repository: "site", unclaimed: true, quietSince: "${then}"`,
    ),
    'a rare title': worklogs('text: "xyloph"'),
    'a common title': `worklogs(text: "routine", first: ${first}) { nodes { found: taskId } }`,
    stats: 'stats { found: entries byStatus { count } byKind { count } byAgent { count } byTime { count } }',
    'days in a time zone': 'stats { byTime(bucket: DAY, timeZone: "Asia/Kolkata") { found: count } }',
    'agents until long ago': `stats { byAgent(until: "${then}") { found: count } }`,
    'events until long ago': events(`until: "${then}"`),
    agents: 'agents { nodes { found: name lastEntry { number } } }',
    'events of an old worklog': events('taskId: "cold"'),
    'events of an old thread': events('threadId: "old"'),
    'ledgers of an old thread': `ledgers(threadId: "old", first: ${first}) { nodes { found: goal } }`,
    'threads in a rare state': ids('threads', 'state: WORKING'),
    'threads in a common state': ids('threads', 'state: DONE'),
    'threads of a repository in a state': ids('threads', 'state: WORKING, repository: "attic"'),
    'open questions': ids('questions', 'status: OPEN'),
    'dropped questions': ids('questions', 'status: DROPPED'),
    'a rare type of event': events('types: [WORKLOG_CLOSED]'),
    'a rare type of event in a huge worklog': events('taskId: "huge", types: [WORKLOG_CREATED]'),
  };
  // Each puts its task back, so that it can be repeated.
  const next = (labels: string, taskId: string) => `mutation {
    claimNextWorklog(input: { agent: "worker", labels: ${labels} }) { worklog { found: taskId } }
    closeWorklog(input: { taskId: "${taskId}" }) { __typename }
    createWorklog(input: { taskId: "${taskId}", reopen: true }) { worklog { lastEntry { number } } }
  }`;
  return {
    ...Object.fromEntries(Object.entries(reads).map(([name, fields]) => [name, `{ ${fields} }`])),
    'the next task': next('[]', 'queued2'),
    'the next task with two common labels': next('["gpu", "linux"]', 'both'),
    'the next task with three labels': next('["gpu", "linux", "rare"]', 'both'),
  };
}
