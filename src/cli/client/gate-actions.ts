import type { ApprovalStatus, GatePolicy } from '../../client/types.ts';
import { badInput, Refusal } from '../../domain/errors.ts';
import { oneLine, quoted } from '../../domain/text.ts';
import { cardBlock, yoloLine } from './formats.ts';
import { inbox } from './inbox.ts';
import { asOperator } from './operator.ts';
import { noteShown, shownRevision } from './shown-cards.ts';
import { connect, type Output, printList, printResult, remark } from './terminal.ts';

type Deciding = Output & { note?: string; turn?: boolean; branch?: string; watch?: boolean };

export function listCards(
  options: Output & { limit: number; status: ApprovalStatus | 'ALL'; thread?: string },
) {
  const status = options.status === 'ALL' ? undefined : options.status;
  return printList(options, connect().approvals({ status, threadId: options.thread }), {
    format(card) {
      noteShown(card);
      return `${cardBlock(card)}\n`;
    },
    ifEmpty: status ? `No card is ${status.toLowerCase()}.` : 'No cards.',
  });
}

const deciding = (approve: boolean) => async (id: string | undefined, options: Deciding) => {
  const { note, turn: restOfTurn, branch, watch } = options;
  if (id === undefined) {
    if (restOfTurn || branch || options.json) throw badInput("--turn, --branch and --json need a card's id.");
    return asOperator('decide cards', (operator) => inbox(operator, { approves: approve, watch, note }));
  }
  if (watch) throw badInput('--watch shows every card, so it takes no id.');
  const found = approve ? await connect().approval(id) : null;
  const canAsk = process.stdin.isTTY && !options.json;
  // A person may have the id from anywhere, so they are shown any change. A program is held only to what it was shown.
  const seen = shownRevision(id) ?? (canAsk ? 1 : undefined);
  if (found?.status === 'PENDING' && !found.atPrompt && seen !== undefined && seen !== found.revision) {
    remark('This card has changed, so here it is as it stands.');
    if (canAsk)
      return asOperator('decide cards', (operator) => inbox(operator, { approves: true, note, only: id }));
    noteShown(found);
    remark(cardBlock(found));
    throw new Refusal('CONFLICT', 'It was not approved. To approve it as it stands, run the command again.');
  }
  const revision = found?.revision;
  const card = await connect().decideApproval({ id, approve, note, revision, restOfTurn, branch });
  await printResult(options, card, cardBlock(card));
};

export const approve = deciding(true);
export const reject = deciding(false);

function threadOf(argument: string | undefined): string {
  const threadId = argument ?? process.env.WORKLOG_THREAD;
  if (!threadId)
    throw badInput('Name a thread, or set WORKLOG_THREAD. `worklog tail` shows the threads at work.');
  return threadId;
}

export async function yoloOn(thread: string | undefined, options: Output & { ttl?: number }) {
  const threadId = threadOf(thread);
  const window = await connect().openYoloWindow({ threadId, ttlSeconds: options.ttl });
  await printResult(options, window, yoloLine(threadId, window));
}

export async function yoloOff(thread: string | undefined, options: Output) {
  const threadId = threadOf(thread);
  await connect().closeYoloWindow(threadId);
  await printResult(options, null, yoloLine(threadId, null));
}

export async function yoloStatus(thread: string | undefined, options: Output) {
  const threadId = threadOf(thread);
  const window = await connect().yoloWindow(threadId);
  await printResult(options, window, yoloLine(threadId, window));
}

function printPolicy(options: Output, policy: GatePolicy) {
  const rules = (label: string, texts: readonly string[]) =>
    texts.length === 0 ? [`${label}: none`] : [`${label}:`, ...texts.map((text) => `    ${oneLine(text)}`)];
  const lines = [
    `light writes: ${policy.lightWrites.toLowerCase()}`,
    `decide at prompt: ${policy.decideAtPrompt ? 'on' : 'off'}`,
    ...rules('ask', policy.ask),
    ...rules('deny', policy.deny),
  ];
  return printResult(options, policy, lines.join('\n'));
}

export async function showPolicy(options: Output) {
  await printPolicy(options, await connect().gatePolicy());
}

export interface PolicyOptions extends Output {
  readonly lightWrites?: GatePolicy['lightWrites'];
  readonly decideAtPrompt?: 'on' | 'off';
  readonly ask?: string[];
  readonly deny?: string[];
  readonly remove?: string[];
}

/** Rules are added and removed by name, so that setting one never drops another. */
export async function setPolicy(options: PolicyOptions) {
  const { lightWrites, decideAtPrompt, ask, deny } = options;
  const removed = (options.remove ?? []).map((rule) => rule.trim());
  const client = connect();
  const before = await client.gatePolicy();
  const unknown = removed.find((rule) => !before.ask.includes(rule) && !before.deny.includes(rule));
  if (unknown !== undefined)
    throw badInput(`There is no rule ${quoted(unknown)}. "worklog policy" lists them.`);
  const policy = await client.setGatePolicy({
    lightWrites,
    decideAtPrompt: decideAtPrompt && decideAtPrompt === 'on',
    addAsk: ask,
    addDeny: deny,
    removeAsk: removed,
    removeDeny: removed,
  });
  await printPolicy(options, policy);
}
