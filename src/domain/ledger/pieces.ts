// A conversation holds several pieces of work, one after another. Each has its own ledger, title and worklog.
import type { Message } from './message.ts';
import { type Conversation, hasPiece, requestsOf } from './thread.ts';

/** How the work in hand ends, if the message begins another piece. Its ledger goes into history with that status. */
export function endOfPiece(message: Message, before: Conversation): 'SUPERSEDED' | 'COMPLETED' | null {
  const isShift = message.topicShift ?? (!message.automated && message.kind === 'TOPIC_SHIFT');
  return hasPiece(before) && isShift ? 'SUPERSEDED' : null;
}

export function titleOf({ thread, ledger }: Conversation): string | null {
  const { first, latest } = requestsOf(thread);
  return ledger?.goal ?? first ?? thread.title ?? latest;
}
