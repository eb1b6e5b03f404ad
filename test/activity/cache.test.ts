import { gql, InMemoryCache } from '@apollo/client';
import { type GraphQLObjectType, getNamedType, isLeafType, isObjectType } from 'graphql';
import { expect, onTestFinished, test, vi } from 'vitest';
import { schema } from '../../src/graphql/schema/index.ts';
import type { Api } from '../support/api.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
const STEPS = Number(process.env.WORKLOG_TEST_STEPS ?? 90);
const SEED = Number(process.env.WORKLOG_TEST_SEED ?? 1);

/** What a dashboard lists. Each also is a field of `Event`. */
const LISTS = {
  Worklog: 'worklogs',
  Entry: 'entries',
  Thread: 'threads',
  Ledger: 'ledgers',
  Approval: 'approvals',
  AgentTask: 'agentTasks',
  Question: 'questions',
};

/** Every other field is compared, also one that is added later. */
const LEFT_OUT = [
  // Signs of life, and what lapses with time alone.
  'Thread.lastSeenAt',
  'Thread.locked',
  'Claim.expiresAt',
  'Approval.callerGone',
  'Approval.watched',
  'Approval.atPrompt',
  // Computed on request, from fields that are compared.
  'Worklog.briefing',
  'Worklog.transcript',
  'Worklog.integrity',
  'Entry.excerpt',
  'Entry.excerptParts',
];

/** All of a type's fields. Other listed objects are only pointed at, and pages are left out. */
function selectionOf(type: GraphQLObjectType): string {
  const fields = Object.values(type.getFields()).map(({ name, type: fieldType }) => {
    const named = getNamedType(fieldType);
    if (LEFT_OUT.includes(`${type.name}.${name}`) || named.name.endsWith('Connection')) return '';
    if (isLeafType(named)) return name;
    return `${name} { ${isObjectType(named) && !(named.name in LISTS) ? selectionOf(named) : 'id __typename'} }`;
  });
  return `__typename ${fields.join(' ')}`;
}

const selections = Object.entries(LISTS).map(([type, list]) => ({
  list,
  subject: type[0]!.toLowerCase() + type.slice(1),
  fields: selectionOf(schema.getType(type) as GraphQLObjectType),
}));
const SUBJECTS = [
  ...selections,
  { subject: 'message', fields: selectionOf(schema.getType('Message') as GraphQLObjectType) },
]
  .map(({ subject, fields }) => `${subject} { ${fields} }`)
  .join(' ');
const EVERYTHING = `{ ${selections.map(({ list, fields }) => `${list}(first: 100) { nodes { ${fields} } }`).join(' ')} }`;

/** What a client does with each event. */
function feed(cache: InMemoryCache, event: any) {
  cache.writeQuery({ query: gql`{ ${SUBJECTS} }`, data: event });
  if (event.detail.questionId && !event.question) cache.evict({ id: `Question:${event.detail.questionId}` });
  const isGone = (object: any) =>
    event.type === 'WORKLOG_DELETED'
      ? object.id === event.worklogId ||
        (object.worklog?.__ref === `Worklog:${event.worklogId}` && object.__typename === 'Entry')
      : object.threadId === event.threadId;
  if (!event.type.endsWith('_DELETED')) return;
  for (const [id, object] of Object.entries(cache.extract())) if (isGone(object)) cache.evict({ id });
}

/** By cache id. A step or a window that nothing points at any more is garbage, and no staleness. */
function objectsIn(cache: InMemoryCache, wanted: (id: string) => boolean) {
  const isKept = (id: string) => id.split(':')[0]! in LISTS || wanted(id);
  return Object.fromEntries(
    Object.entries(cache.extract()).filter(([id]) => id !== 'ROOT_QUERY' && isKept(id)),
  );
}

function randomFrom(seed: number) {
  let state = seed;
  return <Item>(...items: Item[]): Item => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)]!;
  };
}

/** For each mutation, a maker of random inputs. Few names are used, so that they collide. */
function players(pick: ReturnType<typeof randomFrom>, stored: (type: string) => any[]) {
  let serial = 0;
  const maybe = <Value>(value: Value) => pick(value, undefined);
  const any = (type: string) => pick(...stored(type)) ?? {};
  const taskId = () => pick('a', 'b', any('Worklog').taskId ?? 'c');
  const threadId = () => pick('one', 'two', 'three');
  const agent = () => pick('ada', 'bob');
  const place = () => maybe({ repository: 'shop', branch: pick('main', 'fix') });
  const message = () =>
    pick('Fix the login page', 'continue', 'yes', 'New topic: write the release notes', 'Stop, wait');
  const reply = () =>
    pick('Done.', 'Shall I also update the docs?', 'Next I will run the tests.', 'Which port should it use?');
  const entry = () => ({
    taskId: taskId(),
    content: `entry ${++serial}`,
    agent: maybe(agent()),
    repository: maybe('shop'),
  });
  const plan = () => pick(['Read', 'Fix'], ['Think', 'Read', 'Fix'], ['Fix']);
  const held = () => {
    const { taskId = 'a', claim } = pick(...stored('Worklog').filter((worklog) => worklog.claim)) ?? {};
    return { taskId, claimGeneration: claim?.generation };
  };
  const fact = () => ({
    key: `fact-${++serial}`,
    ...pick<object>(
      { prompt: { text: message() } },
      { prompt: { text: message() } },
      { reply: { text: reply() } },
      { words: { text: 'Looking at it.' } },
      { call: { tool: 'Read' } },
      { files: { paths: ['a.ts'] } },
      { steps: { plan: plan() } },
      { stop: { reason: 'ERROR' } },
      { end: true },
      { start: true },
    ),
  });
  return {
    pushEntry: () => ({ ...entry(), ...maybe(held()) }),
    pushEntries: () => ({ entries: [entry(), entry()] }),
    createWorklog: () => ({
      taskId: taskId(),
      title: maybe('A title'),
      labels: maybe(['x']),
      reopen: pick(true, false),
    }),
    updateWorklog: () => ({ taskId: taskId(), title: maybe(`Title ${++serial}`), priority: pick(0, 1) }),
    closeWorklog: () => ({ taskId: taskId(), status: pick('COMPLETED', 'ABANDONED') }),
    deleteWorklog: () => ({ taskId: taskId() }),
    claimWorklog: () => ({
      taskId: taskId(),
      agent: agent(),
      takeOver: pick(true, false),
      threadId: maybe(threadId()),
    }),
    claimNextWorklog: () => ({ agent: agent(), ttlSeconds: 60 }),
    releaseWorklog: held,
    registerAgentTask: () => ({ title: 'Registered' }),
    beginTurn: () => ({ threadId: threadId(), message: message(), place: place(), agent: maybe(agent()) }),
    recordReply: () => ({ threadId: threadId(), reply: reply(), interrupted: pick(false, false, true) }),
    recordFacts: () => ({ threadId: threadId(), agent: agent(), place: place(), facts: [fact(), fact()] }),
    updateLedger: () => ({
      threadId: threadId(),
      ...pick<object>(
        { taskId: taskId() },
        { taskId: taskId(), goal: 'A goal' },
        { plan: plan(), nextAction: 'Fix it' },
        { plan: plan(), steps: [{ number: 1, status: 'DONE', result: 'It works' }] },
        { complete: true },
        { addOpenQuestions: [pick('Which port?', 'Which host?')] },
      ),
    }),
    dismissThread: () => ({ threadId: threadId() }),
    deleteThread: () => ({ threadId: threadId() }),
    authorizeToolCall: () => ({
      threadId: threadId(),
      tool: 'Bash',
      command: pick('git push', 'git commit -m x', 'ls'),
      agent: agent(),
      callId: pick('first', 'second'),
      canPrompt: true,
    }),
    decideApproval: () => ({
      id: pick(...stored('Approval').filter(({ status }) => status === 'PENDING'))?.id ?? 'none',
      approve: pick(true, false),
    }),
    startRun: () => ({
      command: 'make',
      repository: 'app',
      branch: 'work',
      allows: ['COMMIT'],
      process: { machine: 'far', pid: 1 },
    }),
    endGrant: () => ({ id: pick(...stored('Approval').filter(({ grant }) => grant))?.id ?? 'none' }),
    recordPromptDecision: () => ({
      threadId: any('Approval').threadId ?? 'one',
      callId: pick('first', 'second'),
      approve: pick(true, false),
    }),
    answerQuestion: () => ({
      id: pick(...stored('Question').filter(({ status }) => status === 'OPEN'))?.id ?? 'none',
      answer: 'Port 8080',
    }),
    sendMessage: () => ({ threadId: threadId(), text: message() }),
    holdThread: () => ({ threadId: 'two', reason: maybe('Wait') }),
    releaseThread: () => ({ threadId: pick('one', 'two') }),
    openYoloWindow: () => ({ threadId: threadId() }),
    closeYoloWindow: () => ({ threadId: threadId() }),
    setGatePolicy: () => ({
      decideAtPrompt: pick(true, true, false),
      [pick('addDeny', 'removeDeny', 'removeDeny')]: ['git push'],
    }),
  };
}

/** Changes that reach other objects than their own. Random steps seldom line up for them. */
const OPENING: [string, object?][] = [
  ['updateLedger', { threadId: 'one', taskId: 'a', goal: 'A goal' }],
  ['updateLedger', { threadId: 'one', taskId: 'b' }],
  ['deleteWorklog', { taskId: 'b' }],
  ['updateLedger', { threadId: 'two', taskId: 'a', goal: 'Another goal' }],
  ['deleteThread', { threadId: 'two' }],
  [
    'recordFacts',
    { threadId: 'three', taskId: 'c', facts: [{ key: 'p', prompt: { text: 'Fix the login page' } }] },
  ],
  ['authorizeToolCall', { threadId: 'three', tool: 'Bash', command: 'git push' }],
  ['setGatePolicy', { addDeny: ['git push'] }],
  ['updateLedger', { threadId: 'three', addOpenQuestions: ['Which port?'] }],
  ['answerQuestion'],
  ['updateLedger', { threadId: 'three', addOpenQuestions: ['Which host?'] }],
  ['sendMessage', { threadId: 'three', text: 'Keep the old form' }],
  ['deleteWorklog', { taskId: 'c' }],
];

test('the run plays every mutation', () => {
  // These two change keys alone, which no cache holds.
  const played = [...Object.keys(players(randomFrom(1), () => [])), 'redeemSignInLink', 'signOut'];
  expect(played.sort()).toEqual(Object.keys(schema.getMutationType()!.getFields()).sort());
});

test('a normalised cache that only activity feeds equals a fresh query after every step', async () => {
  const { operator, viewer } = await server.newMind();
  const stream = await viewer.subscribe(
    `subscription { activity { cursor type worklogId threadId detail { ... on QuestionChanged { questionId } } ${SUBJECTS} } }`,
  );
  onTestFinished(stream.close);
  const cache = new InMemoryCache({ typePolicies: { Ledger: { fields: { steps: { merge: false } } } } });
  const cursorOf = async (api: Api) => (await api.request('{ viewer { cursor } }')).viewer.cursor;
  let cursor = await cursorOf(viewer);

  async function expectFresh(after: string) {
    for (const end = await cursorOf(viewer); cursor !== end; ) {
      const { activity } = await stream.next();
      feed(cache, activity);
      cursor = activity.cursor;
    }
    const fresh = new InMemoryCache();
    fresh.writeQuery({ query: gql(EVERYTHING), data: await viewer.request(EVERYTHING) });
    const expected = objectsIn(fresh, () => true);
    expect(
      objectsIn(cache, (id) => id in expected),
      after,
    ).toEqual(expected);
  }

  const pick = randomFrom(SEED);
  const inputs = players(pick, (type) =>
    Object.values(cache.extract()).filter((object) => object?.__typename === type),
  );
  const succeeded = new Set<string>();
  const history: string[] = [];
  let round: string[] = [];
  for (
    let step = 1;
    step <= STEPS || (succeeded.size < Object.keys(inputs).length && step <= 3 * STEPS);
    step++
  ) {
    // Each round plays every mutation once, in a random order.
    if (round.length === 0) round = Object.keys(inputs);
    const drawn = pick(...round);
    if (step > OPENING.length) round = round.filter((other) => other !== drawn);
    const [name, input = inputs[name]()] = OPENING[step - 1] ?? [drawn];
    const type = `${name[0]!.toUpperCase()}${name.slice(1)}Input`;
    const { errors } = await operator.send(
      `mutation ($input: ${type}!) { ${name}(input: $input) { __typename } }`,
      { input },
    );
    if (errors)
      expect(errors[0]!.extensions.code, errors[0]!.message).toMatch(/CONFLICT|NOT_FOUND|BAD_USER_INPUT/);
    else succeeded.add(name);
    history.push(`${step} ${name} ${JSON.stringify(input)}${errors ? ' (refused)' : ''}`);
    await expectFresh(history.slice(-6).join('\n'));

    if (step % 60 !== 0) continue;
    server.advanceClock(86_400_000);
    await vi.waitFor(() => expectFresh('after a day'), { timeout: 10_000, interval: 250 });
  }
  expect([...succeeded].sort()).toEqual(Object.keys(inputs).sort());
});
