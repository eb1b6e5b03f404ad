import type { ApprovalStatus } from '../../client/types.ts';
import { badInput } from '../../domain/errors.ts';
import { cardBlock, yoloLine } from './formats.ts';
import { connect, type Output, printList, printResult } from './terminal.ts';

type Deciding = Output & { note?: string };

export function listCards(
  options: Output & { limit: number; status: ApprovalStatus | 'ALL'; thread?: string },
) {
  const status = options.status === 'ALL' ? undefined : options.status;
  return printList(options, connect().approvals({ status, threadId: options.thread }), {
    format: (card) => `${cardBlock(card)}\n`,
    ifEmpty: status ? `No card is ${status.toLowerCase()}.` : 'No cards.',
  });
}

const deciding = (approve: boolean) => async (id: string, options: Deciding) => {
  const card = await connect().decideApproval({ id, approve, note: options.note });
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
