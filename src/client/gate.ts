import { isOutage, messageOf } from './errors.ts';
import { ApprovalStatusDocument, AuthorizeToolCallDocument } from './generated/graphql.ts';
import type { Settings } from './options.ts';
import { randomId, send, sendOnce } from './transport.ts';
import type { AuthorizeToolCallInput, Ruling, WaitOptions } from './types.ts';

const POLL_MS = 400;

/** With no verdict from the gate, whatever would have needed a person is refused and the rest is deferred. */
async function ruleAlone(call: AuthorizeToolCallInput, cause: unknown): Promise<Ruling> {
  // Loaded lazily: the classifier would double the time of a hook that does not need it.
  const { classifyToolCall } = await import('../domain/gate/classifier/classify-tool-call.ts');
  const { class: found, reason } = classifyToolCall(call);
  const why = `The gate gave no verdict. ${messageOf(cause)}`;
  const ruling = { approval: null, degraded: true };
  if (found === 'GIT_WRITE' || found === 'OPAQUE') {
    return { ...ruling, verdict: 'DENY', reason: `This call needs a person's approval. ${reason} ${why}` };
  }
  if (call.sensitive && found !== 'GIT_READ') {
    return { ...ruling, verdict: 'DENY', reason: `This call is marked as sensitive. ${why}` };
  }
  return { ...ruling, verdict: 'DEFER', reason: why };
}

async function ask(settings: Settings, input: AuthorizeToolCallInput): Promise<Ruling> {
  const { authorizeToolCall } = await send(settings, AuthorizeToolCallDocument, { input });
  return { ...authorizeToolCall, degraded: false };
}

export async function authorize(
  settings: Settings,
  call: AuthorizeToolCallInput,
  { waitMs = 0, signal, onAsk }: WaitOptions,
): Promise<Ruling> {
  const deadline = Date.now() + waitMs;
  // `callId` is the idempotency key: a retry after a lost ALLOW gets that ALLOW again.
  const input = { ...call, callId: call.callId ?? randomId() };
  let ruling = await ask(settings, input).catch((error) => ruleAlone(input, error));
  let announced: string | undefined;

  while (ruling.verdict === 'ASK' && ruling.approval) {
    const { id } = ruling.approval;
    if (id !== announced) onAsk?.(ruling.approval);
    announced = id;
    if (Date.now() >= deadline) break;
    const { setTimeout: sleep } = process.getBuiltinModule('node:timers/promises');
    await sleep(Math.min(POLL_MS, deadline - Date.now()), undefined, { signal });
    try {
      const { approval } = await sendOnce(settings, ApprovalStatusDocument, { id });
      if (approval?.status === 'EXPIRED') {
        const reason = 'The card expired before a person decided it.';
        return { ...ruling, verdict: 'DENY', reason, approval: { ...ruling.approval, ...approval } };
      }
      if (approval?.status !== 'PENDING') ruling = await ask(settings, input);
    } catch (error) {
      // The card survives a restart of the server, so the wait does too.
      if (!isOutage(error)) return ruleAlone(input, error);
    }
  }
  return ruling;
}

/** What to tell the model about a call that may not run; null if it may. */
export function refusalOf({ verdict, reason, approval }: Ruling, url: string): string | null {
  if (verdict === 'ALLOW' || verdict === 'DEFER') return null;
  if (verdict !== 'ASK') return `The call was not run. ${reason}`;
  return (
    `The call was not run: it waits for a person's approval. ${reason} An operator can approve it in the ` +
    `console at ${url}/ or with \`worklog approvals approve ${approval?.id}\`. After that, the same call runs once.`
  );
}
