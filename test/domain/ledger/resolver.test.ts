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

test('a conversation that 0.2.0 gave its caller goes on', () => {
  const kept: any = {
    thread: {
      threadId: 't',
      place: null,
      agent: null,
      title: null,
      worklogId: null,
      unfinished: false,
      latestTurnId: 'e009bdd6-7755-4db6-97ed-71457fd3f9a0',
      turnState: 'OPEN',
      personTurns: 1,
      firstRequest: 'rename the column',
      latestRequest: 'rename the column',
      unanswered: 'rename the column',
      narration: null,
      asked: null,
      answered: null,
      missedMessage: false,
      clarification: null,
      offered: [],
      takenBy: null,
      lockedUntil: 0,
      yoloSuspended: false,
    },
    ledger: null,
  };
  const { resolution } = beginTurn(kept, 'continue', { recordsReplies: true });
  expect(resolution).toMatchObject({ source: 'UNFINISHED_TURN', nextAction: 'rename the column' });
});
