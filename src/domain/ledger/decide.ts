import type { MessageKind } from '../language/read-message.ts';
import { nextActionOf } from './ledger.ts';
import type { Conversation } from './thread.ts';

export const OUTCOMES = ['BINDING', 'CLARIFY', 'PROCEED', 'SUPERSEDE', 'PASS'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Message {
  readonly kind: MessageKind;
  /** A harness made it up. */
  readonly automated: boolean;
  /** The caller's own word on whether the topic changed. Null leaves it to `kind`. */
  readonly topicShift: boolean | null;
}

export interface Decision {
  readonly outcome: Outcome;
  readonly reason: string;
}

export const isGoAhead = (kind: MessageKind) => kind === 'GO_AHEAD' || kind === 'BARE_YES';

/** The resolution table. The first row that fits decides. */
export function decide({ kind, automated, topicShift }: Message, { thread, ledger }: Conversation): Decision {
  const fromPerson = !automated;

  if (ledger && (topicShift ?? (fromPerson && kind === 'TOPIC_SHIFT'))) {
    return { outcome: 'SUPERSEDE', reason: 'The topic changed, so a new ledger takes over.' };
  }
  if (!isGoAhead(kind)) {
    return { outcome: 'PASS', reason: 'The message is no go-ahead; it speaks for itself.' };
  }
  if (nextActionOf(ledger) !== null) {
    return { outcome: 'BINDING', reason: 'A go-ahead binds to the declared next action.' };
  }
  if (fromPerson && thread.clarification) {
    return { outcome: 'PROCEED', reason: 'A go-ahead answers the pending clarification.' };
  }
  if (fromPerson && kind === 'BARE_YES' && thread.replyAsked) {
    return { outcome: 'PASS', reason: 'A bare yes answers the question that ended the last reply.' };
  }
  return { outcome: 'CLARIFY', reason: 'A go-ahead arrived with no declared next action to bind to.' };
}
