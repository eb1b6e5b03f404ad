import { describe, expect, test } from 'vitest';
import type { Approval } from '../../../src/domain/gate/approval.ts';
import { cardTextOf } from '../../../src/domain/gate/card-text.ts';
import { classifyToolCall } from '../../../src/domain/gate/classifier/classify-tool-call.ts';
import { DEFAULT_POLICY } from '../../../src/domain/gate/policy.ts';
import { newThreadGate } from '../../../src/domain/gate/thread-gate.ts';
import { readGateRequest } from '../../../src/domain/gate/tool-call.ts';
import { changedCard, type GateFacts, newCard, rule } from '../../../src/domain/gate/verdict.ts';
import { NO_CIRCUMSTANCES } from '../../../src/domain/gate/warnings.ts';

const NOW = 1_000_000;
const [WRITE, LIGHT, OPAQUE, READ, OTHER] = ['git push', 'git add .', 'eval "$X"', 'git status', 'npm test'];

const yoloUntil = (expiresAt: number | null) => ({ threadId: 't', openedBy: 'ops', openedAt: 0, expiresAt });
const YOLO = { yolo: yoloUntil(NOW + 1) };
const LOCKED = { lockedUntil: NOW + 1 };
const APPROVED = { status: 'APPROVED', decidedBy: 'ops' } as const;
const REJECTED = { status: 'REJECTED', decidedBy: 'ops', decidedAtPersonTurn: 0 } as const;
const USED = { status: 'USED', usedByCallId: 'c1' } as const;
const DEFERRING = { lightWrites: 'DEFER' };

interface Given {
  thread?: object;
  policy?: object;
  /** Changes to a pending card for the bare command. */
  card?: Partial<Approval>;
  input?: object;
}

function cardFor(command: string): Approval {
  const facts = factsOf(command);
  const text = cardTextOf(facts, NO_CIRCUMSTANCES);
  return newCard(facts, rule(facts), { text, id: 'card', actor: 'agent', ttlMs: 60 });
}

function factsOf(command: string, { thread, policy, card, input }: Given = {}): GateFacts {
  const request = readGateRequest({ threadId: 't', tool: 'Bash', command, ...input });
  return {
    ...request,
    thread: { ...newThreadGate('t'), ...thread },
    policy: { ...DEFAULT_POLICY, ...policy },
    cards: card ? [{ ...cardFor(command), ...card }] : [],
    classification: classifyToolCall(request.call),
    now: NOW,
  };
}

describe('rule', () => {
  test.each<[string, string, Given, string]>([
    ['the lock beats a card and YOLO', WRITE, { thread: { ...LOCKED, ...YOLO }, card: APPROVED }, 'DENY'],
    ['the lock covers reads', READ, { thread: LOCKED }, 'DENY'],
    ['the lock ends on time', READ, { thread: { lockedUntil: NOW } }, 'DEFER'],
    [
      'a deny rule beats a card and YOLO',
      WRITE,
      { policy: { deny: [WRITE] }, thread: YOLO, card: APPROVED },
      'DENY',
    ],
    ['a deny rule beats an ask rule', OTHER, { policy: { deny: [OTHER], ask: [OTHER] } }, 'DENY'],
    ['a deny rule needs all its words', WRITE, { policy: { deny: ['git push --force'] } }, 'ASK'],
    [
      'a deny rule that may match asks',
      'terraform $VERB',
      { policy: { deny: ['terraform destroy'] } },
      'ASK',
    ],
    ['an approved card allows', WRITE, { card: APPROVED }, 'ALLOW'],
    ['a used card allows its own retry', WRITE, { card: USED, input: { callId: 'c1' } }, 'ALLOW'],
    ['a used card allows no other call', WRITE, { card: USED, input: { callId: 'c2' } }, 'ASK'],
    ['a used card allows no call without an id', WRITE, { card: { status: 'USED' } }, 'ASK'],
    ["a subagent cannot spend its parent's card", WRITE, { card: APPROVED, input: { subagent: 'a' } }, 'ASK'],
    ["nor can a parent spend its subagent's", WRITE, { card: { ...APPROVED, subagent: 'a' } }, 'ASK'],
    [
      "a subagent is bound by its parent's rejection",
      WRITE,
      { card: REJECTED, input: { subagent: 'a' } },
      'DENY',
    ],
    ['a rejection beats YOLO', OTHER, { thread: YOLO, card: REJECTED }, 'DENY'],
    ["a person's message lifts a rejection", WRITE, { thread: { personTurns: 1 }, card: REJECTED }, 'ASK'],
    ['a write asks under YOLO', WRITE, { thread: YOLO, policy: DEFERRING }, 'ASK'],
    ['an opaque call asks under YOLO', OPAQUE, { thread: YOLO, policy: DEFERRING }, 'ASK'],
    ['a light write asks by default', LIGHT, { thread: YOLO }, 'ASK'],
    ['a policy can defer a light write', LIGHT, { policy: DEFERRING }, 'DEFER'],
    ['YOLO covers a deferred light write', LIGHT, { policy: DEFERRING, thread: YOLO }, 'ALLOW'],
    ['a light write carries no other past', `${LIGHT} && ${WRITE}`, { policy: DEFERRING }, 'ASK'],
    ['an ask rule beats deferring', LIGHT, { policy: { ...DEFERRING, ask: ['git add'] } }, 'ASK'],
    ['an ask rule beats YOLO', OTHER, { policy: { ask: [OTHER] }, thread: YOLO }, 'ASK'],
    ['an ask rule covers reads', READ, { policy: { ask: [READ] } }, 'ASK'],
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

  test.each([
    'git commit -m x',
    'git merge topic',
    'git rebase main',
    'git reset --hard',
    'git checkout -- .',
    'git restore .',
    'git clean -fd',
    'git rm a',
    'git stash drop',
    'git branch -D topic',
  ])('nothing exempts %s', (command) => {
    expect(rule(factsOf(command, { policy: DEFERRING, thread: YOLO })).verdict).toBe('ASK');
  });

  test.each([
    ['{}', 'ALLOW'],
    ['{"description":"Push it","timeout":5,"run_in_background":true,"command":"git push"}', 'ALLOW'],
    ['{"command":"git push --force"}', 'ASK'],
    ['{"args":["--force"]}', 'ASK'],
    ['{"dangerouslyDisableSandbox":true}', 'ASK'],
    ['["--force"]', 'ASK'],
    ['--force', 'ASK'],
  ])("a bare command's card, with the arguments %s, gives %s", (json, verdict) => {
    expect(rule(factsOf(WRITE, { card: APPROVED, input: { arguments: json } })).verdict).toBe(verdict);
  });
});

test.each<[string, string, Given, object | null]>([
  ['a repeated ASK stores nothing', WRITE, { card: {} }, null],
  ['a later turn takes the card over', WRITE, { card: {}, thread: { latestTurnId: 'b' } }, { turnId: 'b' }],
  ['ALLOW spends the card', WRITE, { card: APPROVED, input: { callId: 'c1' } }, USED],
  ['a retried ALLOW stores nothing', WRITE, { card: USED, input: { callId: 'c1' } }, null],
  ['the lock leaves an approved card unspent', WRITE, { card: APPROVED, thread: LOCKED }, null],
  ['DEFER stores nothing', OTHER, {}, null],
])('%s', (_, command, given, expected) => {
  const facts = factsOf(command, given);
  expect(changedCard(facts, rule(facts))).toEqual(expected && expect.objectContaining(expected));
});
