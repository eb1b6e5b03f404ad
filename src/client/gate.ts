import { LIMITS } from '../domain/limits.ts';
import { isOutage, messageOf, WorklogError } from './errors.ts';
import {
  ApprovalStatusDocument,
  AuthorizeToolCallDocument,
  type AuthorizeToolCallMutation,
} from './generated/graphql.ts';
import { type Connection, randomId, send, sendOnce } from './transport.ts';
import type { Approval, AuthorizeToolCallInput, Ruling, WaitOptions } from './types.ts';

/** The server holds each poll this long, and answers at once when the card is decided. */
const POLL_MS = 400;
/** A waiting caller says so this often, for three times as long, so a card soon shows that one was killed. */
const HEARTBEAT_MS = 2000;
/** Room for the rest of a request, beside its input. */
const QUERY_BYTES = 4096;
/** The gate denies a call of this tool only while the thread is held or locked, and stores nothing. */
export const LOCK_PROBE = 'tool_selection';

type Answer = AuthorizeToolCallMutation['authorizeToolCall'];
export type Policy = Answer['policy'];

/** Keeps the policy from the gate's last answer, for when it gives none. */
interface PolicyCache {
  read(): Policy | undefined;
  write(policy: Policy): void;
}

/** Keeps whether the thread was held at the gate's last answer. */
export interface HoldCache {
  read(): boolean;
  write(isHeld: boolean): void;
}

/** `isUnheard`: nobody could learn of the card, so the call did not wait for it. */
export type HookRuling = Ruling & { readonly askAtPrompt?: true | undefined; readonly isUnheard?: true };

/** What only a hook needs. */
interface GateOptions extends WaitOptions {
  readonly policyCache?: PolicyCache;
  readonly holdCache?: HoldCache;
  /** The paths of the server's database, which stays guarded while the server is away. */
  readonly dataFiles?: readonly string[];
  /** Called before a card is made, refreshed or spent, for input that is too costly to send with every call. */
  readonly describe?: (
    policy: Policy,
  ) => Promise<Pick<AuthorizeToolCallInput, 'report' | 'canPrompt' | 'run'>>;
  /** Called once for each card, before the wait for it. False gives the wait up. */
  readonly beforeWait?: (card: Approval) => Promise<boolean>;
  /** Takes what the server has to tell the model or the person. Each notice is given once. */
  readonly onNotice?: ((notice: Answer['notices'][number]) => void) | undefined;
  /** True once nobody is left to run the call. The wait then ends, and an approval is not spent. */
  readonly isAbandoned?: () => boolean;
}

const policies = new WeakMap<Connection, Policy>();
const policyInMemory = (server: Connection): PolicyCache => ({
  read: () => policies.get(server),
  write: (policy) => policies.set(server, policy),
});

const holds = new WeakMap<Connection, Set<string>>();
function holdInMemory(server: Connection, threadId: string): HoldCache {
  const held = holds.get(server) ?? new Set();
  holds.set(server, held);
  return {
    read: () => held.has(threadId),
    write: (isHeld) => (isHeld ? held.add(threadId) : held.delete(threadId)),
  };
}

const stillHeld = (cause: unknown): Ruling => ({
  verdict: 'DENY',
  reason:
    'An operator has put this conversation on hold, so every tool is denied until the gate says that they have ' +
    `released it. ${messageOf(cause)}`,
  approval: null,
  degraded: true,
  held: true,
});

/** With no verdict from the gate, whatever would have needed a person is refused and the rest is deferred. */
export async function ruleAlone(
  call: AuthorizeToolCallInput,
  known: Policy | undefined,
  cause: unknown,
  dataFiles?: readonly string[],
): Promise<Ruling> {
  // Loaded lazily: the classifier would double the time of a hook that does not need it.
  const { classifyToolCall } = await import('../domain/gate/classifier/classify-tool-call.ts');
  const { DEFAULT_POLICY, needOf } = await import('../domain/gate/policy.ts');
  const policy = known ?? DEFAULT_POLICY;
  const { need, reason } = needOf({
    classification: classifyToolCall(call, dataFiles),
    policy,
    sensitive: call.sensitive ?? false,
  });
  const why = `The gate gave no verdict. ${messageOf(cause)}`;
  const ruling = { approval: null, degraded: true };
  if (need === 'NOTHING') return { ...ruling, verdict: 'DEFER', reason: why };
  const needs = need === 'FORBIDDEN' ? '' : "This call needs a person's approval. ";
  return { ...ruling, verdict: 'DENY', reason: `${needs}${reason} ${why}` };
}

/** A server may hang up on a body that is too large, which would pass for an outage. */
function refuseOversized(input: AuthorizeToolCallInput): void {
  if (Buffer.byteLength(JSON.stringify(input)) < LIMITS.requestBytes - QUERY_BYTES) return;
  throw new WorklogError('LIMIT_EXCEEDED', "The call's input is too large for the gate.");
}

export async function authorize(
  server: Connection,
  call: AuthorizeToolCallInput,
  options: GateOptions,
): Promise<HookRuling> {
  const { waitMs = 0, signal, onAsk, describe, isAbandoned, policyCache = policyInMemory(server) } = options;
  const { holdCache = holdInMemory(server, call.threadId) } = options;
  const deadline = Date.now() + waitMs;
  // `callId` is the idempotency key: a retry after a lost ALLOW gets that ALLOW again.
  const input = { ...call, callId: call.callId ?? randomId(), ...(describe && { canReport: true }) };

  async function ask(input: AuthorizeToolCallInput): Promise<Answer> {
    refuseOversized(input);
    const waitSeconds = Math.ceil(Math.max(0, Math.min(3 * HEARTBEAT_MS, deadline - Date.now())) / 1000);
    const variables = { input: { ...input, waitSeconds, takesNotices: options.onNotice !== undefined } };
    const answer = (await send(server, AuthorizeToolCallDocument, variables)).authorizeToolCall;
    policyCache.write(answer.policy);
    holdCache.write(answer.held);
    for (const notice of answer.notices) options.onNotice?.(notice);
    return answer;
  }

  /** The report is made anew each time, since an approval covers only what its card showed. */
  async function askWithReport(last: Answer): Promise<Answer> {
    const described = await describe?.(last.policy);
    return isAbandoned?.() ? last : ask({ ...input, ...described });
  }

  async function askInFull(): Promise<Answer> {
    const answer = await ask(input);
    return answer.needsReport ? askWithReport(answer) : answer;
  }

  const rulingOf = ({ verdict, reason, approval, held, noticesWait }: Answer): Ruling => ({
    verdict,
    reason,
    approval,
    degraded: false,
    ...(held && { held }),
    ...(noticesWait && { noticesWait }),
  });

  /** The gate may have refused only this input. Its lock and its policy then still apply. */
  async function withoutVerdict(error: unknown): Promise<Ruling> {
    const probe = isOutage(error)
      ? undefined
      : await ask({ threadId: call.threadId, tool: LOCK_PROBE }).catch(() => undefined);
    if (probe?.verdict === 'DENY') return rulingOf(probe);
    return holdCache.read()
      ? stillHeld(error)
      : ruleAlone(input, policyCache.read(), error, options.dataFiles);
  }

  let answer: Answer;
  try {
    answer = await askInFull();
  } catch (error) {
    return withoutVerdict(error);
  }

  let announced: string | undefined;
  let heardAt = Date.now();
  while (answer.verdict === 'ASK' && answer.approval) {
    if (answer.askAtPrompt) return { ...rulingOf(answer), askAtPrompt: true };
    const { id } = answer.approval;
    if (id !== announced) onAsk?.(answer.approval);
    if (Date.now() >= deadline) break;
    if (id !== announced && (await options.beforeWait?.(answer.approval)) === false)
      return { ...rulingOf(answer), isUnheard: true };
    announced = id;
    const { setTimeout: sleep } = process.getBuiltinModule('node:timers/promises');
    const pollMs = Math.max(0, Math.floor(Math.min(POLL_MS, server.timeoutMs / 2, deadline - Date.now())));
    const pause = sleep(pollMs, undefined, { signal });
    const poll = sendOnce(server, ApprovalStatusDocument, { id, waitMs: pollMs });
    // A poll that fails takes its full time too, so an outage is not asked about in a tight loop.
    await Promise.race([pause, poll.catch(() => pause)]);
    try {
      const { approval } = await poll;
      if (isAbandoned?.()) break;
      if (approval?.status === 'EXPIRED') {
        const reason = 'The card expired before a person decided it.';
        return { verdict: 'DENY', reason, approval: { ...answer.approval, ...approval }, degraded: false };
      }
      const isPending = approval?.status === 'PENDING';
      if (isPending && Date.now() - heardAt < HEARTBEAT_MS) continue;
      heardAt = Date.now();
      if (approval?.status === 'APPROVED') answer = await askWithReport(answer);
      else answer = isPending ? await ask(input) : await askInFull();
      // The card was approved between the two requests.
      if (answer.needsReport && !answer.approval) answer = await askWithReport(answer);
    } catch (error) {
      // The card survives a restart of the server, so the wait does too.
      if (!isOutage(error)) return withoutVerdict(error);
      if (isAbandoned?.()) break;
      await pause;
    }
  }
  return rulingOf(answer);
}

/** What to tell the model about a call that may not run; null if it may. It never says how a card is approved. */
export function refusalOf({ verdict, reason }: Ruling): string | null {
  if (verdict === 'ALLOW' || verdict === 'DEFER') return null;
  if (verdict !== 'ASK') return `The call was not run. ${reason}`;
  return (
    `The call was not run: it waits for a person's approval. ${reason} ` +
    'Tell the user, and do not try another way. Once they have approved it, the same call runs once.'
  );
}
