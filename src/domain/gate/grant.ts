// A grant approves later plain commits and pushes on one branch: for the rest of a turn, or for one run.
import { hash } from 'node:crypto';
import { badField, fieldOverLimit, Refusal } from '../errors.ts';
import { line, type Maybe, optionalLine, verbatim } from '../input.ts';
import type { Thread } from '../ledger/thread.ts';
import { LIMITS } from '../limits.ts';
import { quoted } from '../text.ts';
import {
  type Approval,
  GRANTED_WRITES,
  type Grant,
  type GrantedWrite,
  type GrantTerms,
  UNDECIDED,
} from './approval.ts';
import type { CardText } from './card-text.ts';
import type { GitWrite } from './classifier/classification.ts';
import { MAX_LISTED_WRITES } from './classifier/inspection.ts';
import { optionParser } from './classifier/options.ts';
import { matchRules } from './classifier/policy-rules.ts';
import { maskCode } from './mask-code.ts';
import type { CallFacts } from './policy.ts';
import { looksLikeSecret } from './report.ts';
import type { GateRequest } from './tool-call.ts';

export type GrantingCard = Approval & { readonly grant: Grant };

// The rest of a turn

const isOpenTurn = (turnId: string | null, thread: Thread | undefined) =>
  thread?.turn.phase === 'OPEN' && thread.turn.id === turnId;

/** A message that is typed in mid-turn may take the order back, so it ends the grant too. */
export const isStillInTurn = (card: Approval, thread: Thread | undefined) =>
  isOpenTurn(card.turnId, thread) && thread?.personTurns === card.decidedAtPersonTurn;

export interface TurnOffer {
  readonly repository: string;
  readonly branch: string;
  readonly isDefault: boolean;
}

/** What a person can approve on this card beside its call; null if nothing. */
export function turnOffer(
  { status, turnId, purpose }: Approval,
  thread: Thread | undefined,
): TurnOffer | null {
  const { repository, branch, updates = [] } = purpose.report ?? {};
  const isPlain = purpose.writes.length > 0 && purpose.risk !== 'DESTROYS';
  if (status !== 'PENDING' || !isPlain || !repository || !branch || !isOpenTurn(turnId, thread)) return null;
  const isDefault = updates.some((update) => update.ref === `refs/heads/${branch}` && update.isDefault);
  return { repository, branch, isDefault };
}

export function turnGrant(offer: TurnOffer | null, named: string | null): Grant {
  if (!offer) {
    throw new Refusal(
      'CONFLICT',
      'The rest of the turn cannot be approved on this card: its turn has ended, or it is no plain git write on a known branch. Approve the call alone.',
      { reason: 'STALE_VERSION' },
    );
  }
  const { repository, branch } = offer;
  if (named !== null && named !== branch)
    throw badField('branch', `is ${quoted(named)}, but the call is on ${quoted(branch)}.`);
  return {
    scope: 'TURN',
    repository,
    branch,
    allows: GRANTED_WRITES,
    namesBranch: named !== null,
    ended: false,
  };
}

// A run

export interface RunInput {
  readonly command: string;
  readonly cwd?: Maybe<string>;
  readonly repository: string;
  readonly branch: string;
  readonly namesBranch?: Maybe<boolean>;
  readonly allows: readonly GrantedWrite[];
  readonly ttlSeconds?: Maybe<number>;
}

export function readRun(input: RunInput) {
  const seconds = input.ttlSeconds ?? LIMITS.defaultRunSeconds;
  if (seconds < 1) throw badField('ttlSeconds', `is ${seconds}. Send a positive number.`);
  if (seconds > LIMITS.runSeconds)
    throw fieldOverLimit('ttlSeconds', 'runSeconds', `is ${seconds}. A run may commit for a day at most.`);
  if (input.allows.length === 0) throw badField('allows', 'is empty. Send COMMIT, PUSH or both.');
  const terms: GrantTerms = {
    repository: line('repository', input.repository),
    branch: line('branch', input.branch),
    allows: GRANTED_WRITES.filter((write) => input.allows.includes(write)),
    namesBranch: input.namesBranch ?? false,
    ended: false,
  };
  return {
    terms,
    ttlMs: seconds * 1000,
    command: maskCode(verbatim('command', input.command, 'textBytes')),
    cwd: optionalLine('cwd', input.cwd, 'pathCharacters'),
  };
}

/** The hook sends a token only if the process that it names is among the hook's ancestors. */
export const runToken = (pid: number, cardId: string, secret: string) => `${pid}.${cardId}.${secret}`;
export const cardIdIn = (token: string) => token.split('.')[1] ?? '';
export const hashOfToken = (token: string) => hash('sha256', token);

/** The record of a run. The person approves it by starting it, so it never waits. */
export function runCard(
  { command, cwd, ttlMs }: ReturnType<typeof readRun>,
  grant: Grant,
  { id, actor, now }: { id: string; actor: string; now: number },
): GrantingCard {
  const writes = grant.allows.join(' and ').toLowerCase();
  return {
    ...UNDECIDED,
    ...{ id, threadId: `run-${id}`, fingerprint: '', argumentsHash: '', agent: null, subagent: null },
    ...{ tool: 'worklog run', command, arguments: null, cwd },
    reason: `While it runs, it may ${writes} on ${quoted(grant.branch)} in ${quoted(grant.repository)}.`,
    purpose: {
      ...{ revision: 1, task: null, request: null, writes: [], warnings: [], tests: null },
      risk: grant.allows.includes('PUSH') ? 'PUBLISHES' : 'ROUTINE',
      report: null,
      reportHash: null,
    },
    grant,
    ...{ status: 'USED', requestedBy: actor, decidedBy: actor, decidedAt: now },
    ...{ turnId: null, promptCallId: null, awaitedUntil: null, createdAt: now, expiresAt: now + ttlMs },
  };
}

// What a grant covers

/** What goes with a commit, and leaves the branch as it is. */
const prepares = ({ subcommand, light }: GitWrite) =>
  subcommand === 'rm' || (light && /^(?:add|stage|mv|fetch)$/.test(subcommand ?? ''));

const parseWrite = optionParser({
  valued: '-m -F -C -c -t -o --message --file --author --date --trailer --push-option',
  attached: '-S -u',
  flags: '--amend --no-verify',
  abbreviates: true,
});

/** Rewriting a commit, or skipping the repository's own checks, is more than a plain commit or push. */
function isUnusual(args: readonly string[]): boolean {
  const parsed = parseWrite(args);
  const skipsHooks = parsed.has('-n') && parsed.operands.includes('commit');
  return (
    parsed.has('--amend', '--no-verify') || skipsHooks || args.some((arg) => /^core\.hookspath=/i.test(arg))
  );
}

type Call = CallFacts & Pick<GateRequest, 'call' | 'report'>;

/** `text` is what the call's card would show. */
export function covers(grant: Grant, facts: Call, { purpose }: CardText): boolean {
  const { classification, policy, call } = facts;
  const { writes, commands, isPartlyOpaque } = classification;
  const { report, risk, warnings } = purpose;
  if (risk === 'DESTROYS' || warnings.length > 0 || isPartlyOpaque) return false;
  if (matchRules([...policy.ask, ...policy.deny], classification)) return false;

  const isAllowed = (write: GitWrite) =>
    prepares(write) || grant.allows.some((allowed) => allowed.toLowerCase() === write.subcommand);
  if (writes.length === 0 || writes.length === MAX_LISTED_WRITES || !writes.every(isAllowed)) return false;
  if (commands.some(({ program, args }) => program === 'git' && isUnusual(args))) return false;

  if (report?.repository !== grant.repository || report.branch !== grant.branch) return false;
  // `npm test && git commit` moves a known branch. But a file that the line itself writes got no warning.
  const namesSecret = (call.command ?? '').split(/[\s<>;&|'"]+/).some(looksLikeSecret);
  if (!report.exact && (!facts.report?.followed || namesSecret)) return false;
  return report.updates.every(
    ({ ref, remote, forced, isDefault }) =>
      ref === `refs/heads/${grant.branch}` && !forced && (remote === null || !isDefault || grant.namesBranch),
  );
}

/** The record of one use of a grant. */
export const usedUnder = (granting: GrantingCard, card: Approval, callId: string | null): Approval => ({
  ...card,
  status: 'USED',
  grantedBy: granting.id,
  decidedBy: granting.decidedBy,
  decidedAt: granting.decidedAt,
  usedByCallId: callId,
  promptCallId: null,
  awaitedUntil: null,
});
