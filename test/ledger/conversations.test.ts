import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useTestServer } from '../support/server.ts';
import { Chat } from './chat.ts';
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
