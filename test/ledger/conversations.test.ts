import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useTestServer } from '../support/server.ts';
import { Chat } from './chat.ts';
import { Player } from './player.ts';

const SEED = Number(process.env.WORKLOG_TEST_SEED ?? 158);
const CONVERSATIONS = Number(process.env.WORKLOG_TEST_CONVERSATIONS ?? 40);

const server = useTestServer();

/** A value that is listed twice is twice as likely. */
const oneOf = fc.constantFrom;

const move = (weight: number, name: keyof Player, ...args: fc.Arbitrary<unknown>[]) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), ...args),
});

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

const anyMove = fc.oneof(
  move(14, 'say', said),
  move(
    12,
    'reply',
    oneOf('statement', 'statement', 'declaration', 'declaration', 'question', 'plan', 'relay'),
    oneOf(false, false, false, true),
    oneOf('latest', 'latest', 'latest', 'unnamed', 'earlier'),
  ),
  move(2, 'declare', oneOf(false, false, true)),
  move(1, 'complete'),
  move(1, 'retry', fc.nat(20)),
  move(4, 'push'),
  move(2, 'decide', fc.boolean()),
  // No sum of these comes within a minute below 15, so the time that the test itself takes decides nothing.
  move(1, 'wait', oneOf(4, 16)),
);

test("random conversations agree with the model and hold the ledger's invariants", {
  timeout: 0,
}, async () => {
  const mind = await server.newMind();
  const outcomes = new Set<string>();
  let threads = 0;

  const conversation = fc.asyncProperty(fc.array(anyMove, { maxLength: 50, size: 'max' }), async (moves) => {
    const player = new Player(server, new Chat(mind, `thread-${++threads}`));
    for (const [name, ...args] of moves) {
      await Reflect.apply(player[name] as () => Promise<void>, player, args);
      await player.compareLedgers();
    }
    for (const outcome of player.outcomes) outcomes.add(outcome);
  });
  await fc.assert(conversation, { seed: SEED, numRuns: CONVERSATIONS, unbiased: true });
  expect([...outcomes].sort()).toEqual(['BINDING', 'CLARIFY', 'PASS', 'PROCEED', 'SUPERSEDE']);
});
