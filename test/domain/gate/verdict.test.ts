import { describe, expect, test } from 'vitest';
import { type Approval, newCard, readGateRequest } from '../../../src/domain/gate/approval.ts';
import { classifyToolCall } from '../../../src/domain/gate/classifier/classify-tool-call.ts';
import { newThreadGate } from '../../../src/domain/gate/thread-gate.ts';
import { changedCard, type GateFacts, rule } from '../../../src/domain/gate/verdict.ts';

const NOW = 1_000_000;
const [WRITE, OPAQUE, READ, OTHER] = ['git push', 'eval "$X"', 'git status', 'npm test'];

const yoloUntil = (expiresAt: number | null) => ({ threadId: 't', openedBy: 'ops', openedAt: 0, expiresAt });
const YOLO = { yolo: yoloUntil(NOW + 1) };
const LOCKED = { lockedUntil: NOW + 1 };
const APPROVED = { status: 'APPROVED', decidedBy: 'ops' } as const;
const REJECTED = { status: 'REJECTED', decidedBy: 'ops', decidedAtPersonTurn: 0 } as const;
const USED = { status: 'USED', usedByCallId: 'c1' } as const;

interface Given {
  thread?: object;
  card?: Partial<Approval>;
  input?: object;
}

function factsOf(command: string, { thread, card, input }: Given = {}): GateFacts {
  const asked = { threadId: 't', tool: 'Bash', command };
  const made = {
    id: 'old',
    reason: '',
    requestedBy: 'agent',
    turnId: null,
    createdAt: 0,
    expiresAt: NOW + 1,
  };
  const request = readGateRequest({ ...asked, ...input });
  return {
    ...request,
    thread: { ...newThreadGate('t'), ...thread },
    cards: card ? [{ ...newCard(readGateRequest(asked), made), ...card }] : [],
    classification: classifyToolCall(request.call),
    now: NOW,
  };
}

describe('rule', () => {
  test.each<[string, string, Given, string]>([
    ['the lock beats a card and YOLO', WRITE, { thread: { ...LOCKED, ...YOLO }, card: APPROVED }, 'DENY'],
    ['the lock covers reads', READ, { thread: LOCKED }, 'DENY'],
    ['the lock ends on time', READ, { thread: { lockedUntil: NOW } }, 'DEFER'],
    ['an approved card allows', WRITE, { card: APPROVED }, 'ALLOW'],
    ['a used card allows its own retry', WRITE, { card: USED, input: { callId: 'c1' } }, 'ALLOW'],
    ['a used card allows no other call', WRITE, { card: USED, input: { callId: 'c2' } }, 'ASK'],
    ['a used card allows no call without an id', WRITE, { card: { status: 'USED' } }, 'ASK'],
    ['a rejection beats YOLO', OTHER, { thread: YOLO, card: REJECTED }, 'DENY'],
    ["a person's message lifts a rejection", WRITE, { thread: { personTurns: 1 }, card: REJECTED }, 'ASK'],
    ['a write asks under YOLO', WRITE, { thread: YOLO }, 'ASK'],
    ['an opaque call asks under YOLO', OPAQUE, { thread: YOLO }, 'ASK'],
    ['YOLO allows a sensitive call', OTHER, { thread: YOLO, input: { sensitive: true } }, 'ALLOW'],
    ['YOLO with no expiry allows', OTHER, { thread: { yolo: yoloUntil(null) } }, 'ALLOW'],
    ['YOLO ends on time', OTHER, { thread: { yolo: yoloUntil(NOW) } }, 'DEFER'],
    ['suspended YOLO does not apply', OTHER, { thread: { ...YOLO, yoloSuspended: true } }, 'DEFER'],
    ['a sensitive call asks', OTHER, { input: { sensitive: true } }, 'ASK'],
    ['a git read is never sensitive', READ, { input: { sensitive: true } }, 'DEFER'],
    ['anything else defers', OTHER, {}, 'DEFER'],
  ])('%s', (_, command, given, verdict) => {
    expect(rule(factsOf(command, given)).verdict).toBe(verdict);
  });
});

describe('changedCard', () => {
  test.each<[string, string, Given, object | null]>([
    ['a first ASK makes a card', WRITE, {}, { id: 'new', status: 'PENDING', expiresAt: NOW + 60 }],
    ['a repeated ASK stores nothing', WRITE, { card: {} }, null],
    ['a later turn takes the card over', WRITE, { card: {}, thread: { latestTurnId: 'b' } }, { turnId: 'b' }],
    ['ALLOW spends the card', WRITE, { card: APPROVED, input: { callId: 'c1' } }, { id: 'old', ...USED }],
    ['a retried ALLOW stores nothing', WRITE, { card: USED, input: { callId: 'c1' } }, null],
    ['the lock leaves an approved card unspent', WRITE, { card: APPROVED, thread: LOCKED }, null],
    ['DEFER stores nothing', OTHER, {}, null],
  ])('%s', (_, command, given, expected) => {
    const facts = factsOf(command, given);
    const card = changedCard(rule(facts), facts, { newId: () => 'new', actor: 'agent', ttlMs: 60 });
    expect(card).toEqual(expected && expect.objectContaining(expected));
  });
});
