import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useTestServer } from '../support/server.ts';
import { Chat } from './chat.ts';
import { FleetPlayer } from './fleet-player.ts';
import { Player } from './player.ts';

const SEED = Number(process.env.WORKLOG_TEST_SEED ?? 158);
const CONVERSATIONS = Number(process.env.WORKLOG_TEST_CONVERSATIONS ?? 15);

const server = useTestServer();

/** A value that is listed twice is twice as likely. */
const oneOf = fc.constantFrom;

const move = (name: keyof Player, ...args: fc.Arbitrary<unknown>[]) => fc.tuple(fc.constant(name), ...args);

const said = fc.record({
  kind: oneOf(
    'go-ahead',
    'go-ahead',
    'go-ahead',
    'bare yes',
    'bare yes',
    'side question',
    'instruction',
    'topic shift',
  ),
  automated: oneOf(false, false, false, false, true),
  topicShift: oneOf(...Array(10).fill(null), false, true),
});

const reply = move(
  'reply',
  oneOf('statement', 'statement', 'statement', 'declaration', 'declaration', 'question', 'plan', 'relay'),
  oneOf(false, false, false, false, true),
  oneOf('latest', 'latest', 'latest', 'latest', 'unnamed', 'earlier'),
);

const anythingElse = fc.oneof(
  { weight: 6, arbitrary: move('push') },
  { weight: 3, arbitrary: move('decide', fc.boolean()) },
  { weight: 2, arbitrary: move('declare', oneOf(false, false, true)) },
  { weight: 2, arbitrary: reply },
  move('complete'),
  move('retry', fc.nat(20)),
  // No sum of these comes within a minute below 15, so the time that the test itself takes decides nothing.
  move('wait', oneOf(4, 16)),
);

/** Moves in wholly random order would seldom get as far as binding an action and finishing its turn. */
const exchange = fc
  .tuple(move('say', said), fc.array(anythingElse, { maxLength: 3 }), fc.option(reply))
  .map(([opening, middle, closing]) => [opening, ...middle, ...(closing ? [closing] : [])]);

test("random conversations agree with the model and hold the ledger's invariants", {
  timeout: 0,
}, async () => {
  const mind = await server.newMind();
  const outcomes = new Set<string>();
  let threads = 0;

  const conversation = fc.asyncProperty(
    fc.array(exchange, { maxLength: 20, size: 'max' }),
    async (exchanges) => {
      const player = new Player(server, new Chat(mind, `thread-${++threads}`));
      for (const [name, ...args] of exchanges.flat()) {
        await Reflect.apply(player[name] as () => Promise<void>, player, args);
        await player.compareLedgers();
      }
      for (const outcome of player.outcomes) outcomes.add(outcome);
    },
  );
  await fc.assert(conversation, { seed: SEED, numRuns: CONVERSATIONS, unbiased: true });
  expect([...outcomes].sort()).toEqual(['BINDING', 'CLARIFY', 'PASS', 'PROCEED', 'SUPERSEDE']);
});

const promptDelivery = oneOf('ON_TIME', 'ON_TIME', 'ON_TIME', 'ON_TIME', 'DOUBLED', 'LATE', 'LOST');
const replyDelivery = oneOf('ON_TIME', 'ON_TIME', 'DOUBLED', 'LATE', 'STRAGGLING', 'STRAGGLING', 'LOST');

/** One agent's turn, with what may befall it. A "continue" is followed by a yes, which takes what it was offered. */
const faultyTurn = fc
  .record({
    agent: fc.nat(2),
    kind: oneOf('request', 'request', 'hold', 'continue', 'continue', 'continue'),
    prompt: promptDelivery,
    agrees: fc.boolean(),
    reply: fc.option(fc.tuple(oneOf(true, true, false), replyDelivery)),
    after: oneOf(null, null, null, 'kill', 'echo', 'abandon'),
    which: fc.nat(20),
  })
  .map(({ agent, kind, prompt, agrees, reply, after, which }) =>
    [
      ['say', agent, kind, prompt],
      kind === 'continue' && agrees && ['say', agent, 'yes', 'ON_TIME'],
      reply && ['reply', agent, ...reply],
      after && [after, agent, which],
    ].filter(Array.isArray),
  );

/** Some seeds never line a hand-over up, so every run opens with one. */
const HAND_OVER = [
  [
    ['say', 0, 'request', 'ON_TIME'],
    ['kill', 0],
  ],
  [
    ['say', 1, 'continue', 'ON_TIME'],
    ['say', 1, 'yes', 'ON_TIME'],
    ['reply', 1, true, 'DOUBLED'],
    ['reply', 0, true, 'LATE'],
  ],
];

test('with hand-overs and late, doubled and lost facts, nothing cancelled binds and no request is lost', {
  timeout: 0,
}, async () => {
  const mind = await server.newMind();
  const seen = new Set<string>();
  let repositories = 0;

  const fleet = fc.asyncProperty(fc.array(faultyTurn, { maxLength: 20, size: 'max' }), async (turns) => {
    const player = new FleetPlayer(mind, `repository-${++repositories}`);
    for (const [name, ...args] of turns.flat()) await (player as any)[name](...args);
    await player.compareWorklogs();
    for (const each of player.seen) seen.add(each);
  });
  await fc.assert(fleet, { seed: SEED, numRuns: CONVERSATIONS + 1, unbiased: true, examples: [[HAND_OVER]] });
  expect([...seen]).toEqual(expect.arrayContaining(['HAND_OVER', 'DECLARED', 'UNFINISHED_TURN', 'CLARIFY']));
});
