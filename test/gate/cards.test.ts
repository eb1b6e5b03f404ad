import { beforeEach, describe, expect, test } from 'vitest';
import { Chat, MINUTE, newChat, refusal } from '../ledger/chat.ts';
import { ApprovalsDocument, DecideApprovalDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const PUSH = 'git push';

const pending = async (command = PUSH) => (await chat.ask(command)).approval!;
const minutesBetween = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / MINUTE;

test('a card shows the exact call, who asked, who decided and when', async () => {
  const call = {
    command: ' git commit -m "cafe\u0301 \u202e"\r\n',
    arguments: '{"a":1}',
    cwd: '/srv/app ',
    agent: 'scout',
  };
  const card = (await chat.ask(null, call)).approval!;
  expect(card).toMatchObject({
    ...call,
    tool: 'Bash',
    status: 'PENDING',
    requestedBy: 'agent',
    decidedBy: null,
  });
  expect(card.reason).toContain('git commit');
  expect(minutesBetween(card.createdAt, card.expiresAt)).toBe(15);

  server.advanceClock(10 * MINUTE);
  const decided = await chat.decide(card.id, true, 'Fine.');
  expect(decided).toMatchObject({ ...call, status: 'APPROVED', decidedBy: 'operator', note: 'Fine.' });
  expect(minutesBetween(card.createdAt, decided.decidedAt!)).toBeGreaterThanOrEqual(10);
  expect(minutesBetween(decided.decidedAt!, decided.expiresAt)).toBe(15);
  expect(await chat.card(card.id)).toEqual(decided);
});

describe('asking', () => {
  test('again gives the pending card, to racing callers and in later turns', async () => {
    const cards = await Promise.all(Array.from({ length: 10 }, () => pending()));
    await chat.say('hello');
    expect([...cards, await pending()]).toEqual(Array(11).fill(cards[0]));
  });

  test('ten callers race for one approved card and one wins; the same command later asks again', async () => {
    const { id } = await chat.approved(PUSH);
    const rulings = await Promise.all(
      Array.from({ length: 10 }, (_, index) => chat.ask(PUSH, { callId: `c${index}` })),
    );
    expect(rulings.filter((ruling) => ruling.verdict !== 'ASK')).toMatchObject([
      { verdict: 'ALLOW', approval: { id, status: 'USED' } },
    ]);
    expect(await chat.ask(PUSH)).toMatchObject({ verdict: 'ASK', approval: { status: 'PENDING' } });
  });

  test('another directory, thread, mind, tool or command does not match', async () => {
    const here = { cwd: '/srv/app' };
    await chat.approved(PUSH, here);
    const verdicts = [
      await chat.verdict(PUSH, { cwd: '/srv/other' }),
      await chat.verdict(PUSH),
      await new Chat(chat.mind, 'other').verdict(PUSH, here),
      await (await newChat(server)).verdict(PUSH, here),
      await chat.verdict(PUSH, { ...here, tool: 'shell' }),
      await chat.verdict(`${PUSH} --force`, here),
    ];
    expect(verdicts).toEqual(Array(6).fill('ASK'));
    expect(await chat.verdict(PUSH, { ...here, agent: 'sibling', arguments: '{"timeout":5}' })).toBe('ALLOW');
  });

  test('with no command, the arguments name the call', async () => {
    const commit = (message: string) => ({ tool: 'git_commit', arguments: JSON.stringify({ message }) });
    await chat.approved(null, commit('one'));
    expect(await chat.verdict(null, commit('two'))).toBe('ASK');
    expect(await chat.verdict(null, commit('one'))).toBe('ALLOW');
  });

  test("a retry with the same callId gets the same ALLOW, for that call and until the card's time is up", async () => {
    await chat.approved(PUSH, { callId: 'c1' });
    const allowed = await chat.ask(PUSH, { callId: 'c1' });
    expect(allowed.verdict).toBe('ALLOW');
    const second = await chat.approved(PUSH, { callId: 'c2' });
    expect(await chat.ask(PUSH, { callId: 'c1' })).toEqual(allowed);
    expect((await chat.card(second.id))!.status).toBe('APPROVED');
    expect(await chat.verdict('git tag v1', { callId: 'c1' })).toBe('ASK');
    server.advanceClock(15 * MINUTE);
    expect(await chat.verdict(PUSH, { callId: 'c1' })).toBe('ASK');
  });
});

describe('a rejection', () => {
  test("denies the call, with the note, until a person's next message", async () => {
    const { id } = await pending();
    await chat.say('hello');
    await chat.decide(id, false, 'Not to main.');
    await chat.say('keep trying', { automated: true });
    const reason = expect.stringContaining('Not to main.');
    expect(await chat.ask(PUSH)).toMatchObject({
      verdict: 'DENY',
      reason,
      approval: { id, status: 'REJECTED' },
    });
    expect(await chat.verdict('git push origin topic')).toBe('ASK');

    await chat.say('try it again');
    expect((await pending()).status).toBe('PENDING');
  });

  test('of a sensitive call holds under YOLO and without the flag, until it expires', async () => {
    const { approval } = await chat.ask('rm -rf build', { sensitive: true });
    await chat.decide(approval!.id, false);
    await chat.openYolo();
    expect(await chat.verdict('rm -rf build')).toBe('DENY');
    server.advanceClock(15 * MINUTE);
    expect(await chat.verdict('rm -rf build')).toBe('ALLOW');
  });
});

describe('expiry', () => {
  test.each(['pending', 'approved'])('a card that is %s for 15 minutes is EXPIRED', async (state) => {
    const { id } = await (state === 'pending' ? pending() : chat.approved(PUSH));
    server.advanceClock(14 * MINUTE);
    await server.restart();
    expect((await chat.card(id))!.status).toBe(state.toUpperCase());
    server.advanceClock(MINUTE);
    expect((await chat.card(id))!.status).toBe('EXPIRED');
    await expect(chat.decide(id, true)).rejects.toMatchObject(refusal('CONFLICT', 'EXPIRED'));
    expect(await pending()).toMatchObject({ status: 'PENDING', id: expect.not.stringContaining(id) });
  });

  test('starts again with the decision', async () => {
    const { id } = await pending();
    server.advanceClock(14 * MINUTE);
    await chat.decide(id, true);
    server.advanceClock(14 * MINUTE);
    expect(await chat.verdict(PUSH)).toBe('ALLOW');
  });
});

describe('deciding', () => {
  test("is for the mind's own operators alone", async () => {
    const { id } = await pending();
    const input = { id, approve: true };
    for (const caller of [chat.mind.agent, chat.mind.viewer]) {
      await expect(caller.request(DecideApprovalDocument, { input })).rejects.toMatchObject(
        refusal('FORBIDDEN', 'OPERATOR'),
      );
    }
    const stranger = await newChat(server);
    await expect(stranger.decide(id, true)).rejects.toMatchObject(refusal('NOT_FOUND', id));
    expect(await stranger.card(id)).toBeNull();
    expect((await chat.card(id))!.status).toBe('PENDING');
  });

  test('happens once, however many operators race', async () => {
    const { id } = await pending();
    const results = await Promise.allSettled(
      [true, false, true, false].map((approve) => chat.decide(id, approve)),
    );
    const winners = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
    expect(winners).toEqual([await chat.card(id)]);
    await expect(chat.decide(id, true)).rejects.toMatchObject(refusal('CONFLICT', winners[0]!.status));
  });
});

test('cards are listed newest first, by thread and by their status now', async () => {
  await pending('git tag expired');
  await chat.approved('git tag lapsed');
  await chat.decide((await pending('git tag rejected')).id, false);
  await chat.approved('git tag used');
  await chat.ask('git tag used');
  server.advanceClock(15 * MINUTE);
  await chat.approved('git tag approved');
  await new Chat(chat.mind, 'other').ask('git tag pending');

  const list = async (filter: object) =>
    (await chat.mind.viewer.request(ApprovalsDocument, filter)).approvals;
  const tags = async (filter: object) => (await list(filter)).nodes.map((card) => card.command!.slice(8));
  expect(await tags({})).toEqual(['pending', 'approved', 'used', 'rejected', 'lapsed', 'expired']);
  expect(await tags({ status: 'EXPIRED' })).toEqual(['lapsed', 'expired']);
  for (const status of ['PENDING', 'APPROVED', 'USED', 'REJECTED']) {
    expect(await tags({ status })).toEqual([status.toLowerCase()]);
  }
  expect(await tags({ threadId: chat.threadId, first: 3 })).toEqual(['approved', 'used', 'rejected']);
  expect(await tags({ threadId: 'other' })).toEqual(['pending']);
  expect(await tags({ threadId: chat.threadId, status: 'PENDING' })).toEqual([]);
  expect(await tags({ threadId: chat.threadId, status: 'EXPIRED' })).toEqual(['lapsed', 'expired']);
  expect(await tags({ after: (await list({ first: 4 })).pageInfo.endCursor })).toEqual(['lapsed', 'expired']);
});

test('totalCount counts what the filter lists, whatever the page, and for one mind', async () => {
  const counts = async ({ mind }: Chat) => {
    const filters = [
      '',
      'status: PENDING',
      'status: EXPIRED',
      'threadId: "other"',
      'threadId: "thread", status: USED',
    ];
    const fields = filters.map((filter, index) => `n${index}: approvals(first: 1, ${filter}) { totalCount }`);
    return Object.values<any>(await mind.viewer.request(`{ ${fields.join(' ')} }`)).map(
      (page) => page.totalCount,
    );
  };
  await chat.approved('git tag used');
  await chat.ask('git tag used');
  await pending();
  await new Chat(chat.mind, 'other').ask(PUSH);
  expect(await counts(chat)).toEqual([3, 2, 0, 1, 1]);
  expect(await counts(await newChat(server))).toEqual([0, 0, 0, 0, 0]);
  server.advanceClock(15 * MINUTE);
  expect(await counts(chat)).toEqual([3, 0, 2, 1, 1]);
  await server.database.sql(`DELETE FROM "Approval" WHERE "threadId" = 'other'`);
  expect(await counts(chat)).toEqual([2, 0, 1, 0, 1]);
});

test('a long poll gives the decision that comes while it waits, and ends by itself without one', async () => {
  const query = 'query ($id: ID!) { approval(id: $id, waitMs: 2000000000) { status } }';
  const poll = async ({ id }: { id: string }) =>
    (await chat.mind.agent.request(query, { id })).approval.status;
  const [decided, undecided] = [await pending(), await pending('git push --tags')];
  const polls = Promise.all([poll(decided), poll(undecided)]);
  await chat.card(decided.id);
  await chat.decide(decided.id, true);
  expect(await polls).toEqual(['APPROVED', 'PENDING']);
});
