import { expect, test } from 'vitest';
import { decide } from '../../../src/domain/ledger/decide.ts';
import { declared, emptyLedger, setAside } from '../../../src/domain/ledger/ledger.ts';
import { newThread } from '../../../src/domain/ledger/thread.ts';
import { SILENCE, stopFor } from '../../../src/domain/ledger/turn.ts';

const GO = { kind: 'GO_AHEAD' };
const AUTOMATED_GO = { ...GO, automated: true };

const ACTION = { action: declared('index', null) };
const SET_ASIDE = { action: setAside(ACTION.action) };
const clarifying = (offered: string[]) => ({
  awaited: { kind: 'CLARIFICATION', question: 'Shall I?', option: 'report', offered },
});
const CLARIFYING = clarifying([]);
const cutOff = (
  unanswered: string | null,
  narration: string | null = 'Reading.',
  stop = stopFor('KILLED'),
) => ({
  turn: { phase: 'STOPPED', id: 'latest', stop, progress: { unanswered, narration } },
});
const CUT_OFF = cutOff('rename it');
const ASKED = { awaited: { kind: 'ANSWER', passage: 'Which one?' } };
const REQUESTED = { work: { owner: 'SELF', requests: { first: 'fix it' } } };
const work = (threadId: string) => ({
  thread: newThread(threadId),
  ledger: { action: declared(threadId, null), steps: [] },
  activeAt: 0,
});
const OFFERING = { ...clarifying(['one', 'two']), elsewhere: [work('one'), work('two')] };
const card = (status: string, turnId = 'latest') => ({ cards: [{ status, turnId, command: 'git push' }] });

test.each<[string, object, any, string]>([
  ['a topic shift', { kind: 'TOPIC_SHIFT' }, ACTION, 'SUPERSEDE'],
  ['a topic shift from a short request', { kind: 'TOPIC_SHIFT' }, REQUESTED, 'SUPERSEDE'],
  ['a topic shift with no task', { kind: 'TOPIC_SHIFT' }, {}, 'PASS'],
  ['an automated topic shift', { kind: 'TOPIC_SHIFT', automated: true }, ACTION, 'PASS'],
  ['a topic shift that the caller forbids', { kind: 'TOPIC_SHIFT', topicShift: false }, ACTION, 'PASS'],
  ['a go-ahead that the caller calls a shift', { ...GO, topicShift: true }, ACTION, 'SUPERSEDE'],
  ['a yes to offered work', { kind: 'BARE_YES' }, OFFERING, 'PROCEED HAND_OVER one'],
  ['a choice of offered work', { choice: 2 }, OFFERING, 'PROCEED HAND_OVER two'],
  ['a yes to work that has gone', GO, { ...OFFERING, elsewhere: [work('two')] }, 'PROCEED CLARIFICATION'],
  ['an automated yes to offered work', AUTOMATED_GO, OFFERING, 'CLARIFY'],
  ['the first choice', { choice: 1 }, CLARIFYING, 'PROCEED CLARIFICATION report'],
  ['another choice', { choice: 2 }, CLARIFYING, 'PROCEED CLARIFICATION'],
  ['a choice with nothing pending', { choice: 1 }, ACTION, 'PASS'],
  ['an instruction', {}, ACTION, 'PASS'],
  ['a hold', { kind: 'HOLD' }, ACTION, 'PASS'],
  [
    'a go-ahead for an action',
    GO,
    { ...ACTION, ...CLARIFYING, ...card('APPROVED') },
    'BINDING DECLARED index',
  ],
  ['an automated go-ahead for an action', AUTOMATED_GO, ACTION, 'BINDING DECLARED index'],
  ['a go-ahead after a clarification', GO, { ...CLARIFYING, ...CUT_OFF }, 'PROCEED CLARIFICATION report'],
  ['an automated one after it', AUTOMATED_GO, { ...CLARIFYING, ...CUT_OFF }, 'CLARIFY'],
  ["this turn's approved card", GO, { ...card('APPROVED'), ...ASKED }, 'BINDING APPROVAL git push'],
  ['an earlier approved card', GO, card('APPROVED', 'earlier'), 'BINDING APPROVAL git push'],
  ['an earlier approved card and a question', GO, { ...card('APPROVED', 'earlier'), ...ASKED }, 'PASS'],
  ['a pending card', GO, card('PENDING'), 'CLARIFY'],
  ['a cut-off request', GO, { ...CUT_OFF, ...SET_ASIDE }, 'BINDING UNFINISHED_TURN rename it'],
  ['a cut-off choice', GO, cutOff('2'), 'BINDING UNFINISHED_TURN Reading.'],
  ['a cut-off hold', GO, cutOff('no, stop'), 'CLARIFY'],
  ['a cut-off turn that said nothing', GO, cutOff(null, null), 'PASS'],
  ['a turn that may still run', GO, { turn: { ...CUT_OFF.turn, phase: 'OPEN' } }, 'CLARIFY'],
  ['a turn that is only silent', GO, cutOff('rename it', null, SILENCE), 'CLARIFY'],
  ['a question', GO, { ...ASKED, ...SET_ASIDE }, 'PASS'],
  ['a question, answered by a harness', AUTOMATED_GO, ASKED, 'CLARIFY'],
  ['a first order', { kind: 'ORDER' }, { personTurns: 0 }, 'PASS'],
  ['a later order', { kind: 'ORDER' }, {}, 'CLARIFY'],
  ['an action that was set aside', { kind: 'BARE_YES' }, SET_ASIDE, 'CLARIFY'],
  ['nothing', GO, { personTurns: 0 }, 'CLARIFY'],
])('%s', (_, message, { action, cards = [], elsewhere = [], ...thread }, expected) => {
  const { outcome, source, nextAction } = decide(
    {
      text: '',
      kind: 'OTHER',
      choice: null,
      pointsAtWork: false,
      automated: false,
      topicShift: null,
      ...message,
    },
    {
      thread: {
        ...newThread('thread'),
        turn: { phase: 'FINISHED', id: 'latest' },
        personTurns: 1,
        ...thread,
      },
      ledger: action ? { ...emptyLedger('ledger', 'thread'), action } : null,
    },
    { cards, elsewhere, now: 0 },
  );
  expect([outcome, source, nextAction].filter(Boolean).join(' ')).toBe(expected);
});
