import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { LedgerChangedDocument, LedgersDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { Chat, newChat } from './chat.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

test('ledgers are listed newest first, by thread and status, page by page', async () => {
  await chat.update({ goal: 'first', complete: true });
  await chat.update({ goal: 'second' });
  await new Chat(chat.mind, 'other').update({ goal: 'elsewhere' });
  await chat.say('hello', { topicShift: true });
  await chat.update({ goal: 'third' });
  await (await newChat(server)).update({ goal: 'another mind' });

  const list = async (filter: object) => (await chat.mind.viewer.request(LedgersDocument, filter)).ledgers;
  const goals = async (filter: object) => (await list(filter)).nodes.map((ledger) => ledger.goal);
  expect(await goals({})).toEqual(['third', 'elsewhere', 'second', 'first']);
  expect(await goals({ status: 'ACTIVE' })).toEqual(['third', 'elsewhere']);
  expect(await goals({ threadId: chat.threadId, status: 'SUPERSEDED' })).toEqual(['second']);
  expect(await goals({ status: 'COMPLETED' })).toEqual(['first']);
  expect(await goals({ after: (await list({ first: 2 })).pageInfo.endCursor })).toEqual(['second', 'first']);
});

test('each turn and each new version has one event, with its actor', async () => {
  await chat.reply('Next: run the tests.');
  const turn = await chat.say('continue');
  await chat.reply('They are runn', { interrupted: true });
  const { ledger } = await chat.say('hello', { topicShift: true });

  const old = { id: turn.ledger!.id };
  expect(await chat.events()).toMatchObject([
    { type: 'LEDGER_CHANGED', actor: 'agent', ledger: old },
    { type: 'TURN_RESOLVED', actor: 'agent', outcome: 'BINDING', reason: turn.reason, ledger: old },
    { type: 'TURN_RESOLVED', outcome: 'SUPERSEDE' },
    { type: 'LEDGER_CHANGED', ledger: { ...old, status: 'SUPERSEDED' } },
    { type: 'LEDGER_CHANGED', ledger: { id: ledger!.id, status: 'ACTIVE' } },
  ]);
});

describe.each(['subscribe', 'listen'] as const)('ledgerChanged (%s)', (transport) => {
  async function follow() {
    const stream = await chat.mind.viewer[transport](LedgerChangedDocument, { threadId: chat.threadId });
    onTestFinished(stream.close);
    return async () => (await stream.next()).ledgerChanged;
  }

  test('gives the active ledger now, then each change to that thread alone', async () => {
    await chat.update({ goal: 'one' });
    await chat.update({ goal: 'two' });
    const next = await follow();
    expect(await next()).toMatchObject({ version: 2, goal: 'two' });

    await new Chat(chat.mind, 'other').update({ goal: 'elsewhere' });
    await (await newChat(server)).update({ goal: 'another mind' });
    await chat.say('hello');
    await chat.reply('Next: run the tests.');
    expect(await next()).toMatchObject({ version: 3, nextAction: 'run the tests' });

    await chat.say('hello', { topicShift: true });
    expect([await next(), await next()]).toMatchObject([{ status: 'SUPERSEDED' }, { status: 'ACTIVE' }]);
    await chat.update({ complete: true });
    expect(await next()).toMatchObject({ status: 'COMPLETED' });
  });

  test('waits while there is no active ledger', async () => {
    await chat.update({ goal: 'over', complete: true });
    const next = await follow();
    await chat.say('continue');
    expect(await next()).toMatchObject({ goal: null, clarificationPending: true });
  });
});
