import { expect, test } from 'vitest';
import {
  beginTurn,
  newConversation,
  recordReply,
  updateLedger,
} from '../../../src/domain/ledger/resolver.ts';

const throughJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

test('a conversation that is kept as JSON binds, spends and completes with no server', () => {
  let { conversation } = beginTurn(newConversation('t'), 'Find a brand name that is free on every platform');
  conversation = recordReply(throughJson(conversation), 'Three are free. Want me to sweep the handles?');

  const turn = beginTurn(throughJson(conversation), 'yes');
  expect(turn.resolution).toMatchObject({
    outcome: 'BINDING',
    source: 'PROPOSAL',
    nextAction: 'sweep the handles',
  });
  conversation = recordReply(throughJson(turn.conversation), 'The handles are swept.');
  expect(beginTurn(conversation, 'continue').resolution.outcome).toBe('CLARIFY');

  expect(() => updateLedger(conversation, { expectedVersion: 1 })).toThrow('version 3');
  expect(updateLedger(conversation, { complete: true, expectedVersion: 3 }).ledger).toBeNull();
});
