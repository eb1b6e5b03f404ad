import { isHarnessPrompt } from '../language/harness-prompt.ts';
import type { WorkName } from '../language/message/resumption.ts';
import { type MessageKind, readMessage, readWholeMessage } from '../language/read-message.ts';
import { taskNamedIn } from '../language/take-over-line.ts';
import { maskSecrets } from '../secrets.ts';
import { clip } from '../text.ts';
import { isSpecific } from './offers.ts';
import { extracted } from './plan.ts';
import type { Thread, WaitingMessage } from './thread.ts';
import { type Conversation, hasPiece, offeredBy, requestsOf } from './thread.ts';
import { hasOwnWork, isUnfinished } from './thread-state.ts';

/** Far more than is kept, so that a secret which starts in the kept part is whole when it is masked. */
const MASKED_CHARACTERS = 32_000;

export interface Said {
  readonly text: string;
  /** A harness made it up. */
  readonly automated: boolean;
  /** The caller's own word on whether the topic changed. Null leaves it to the text. */
  readonly topicShift: boolean | null;
  /** What the harness's environment declares as a new conversation's next action. */
  readonly declared?: string | null;
}

/** A prompt, read. */
export interface Message extends Said {
  /** Masked and shortened, as the thread keeps it. */
  readonly text: string;
  /** Masked only. A request may follow a long log. */
  readonly whole: string;
  /** ORDER is a go-ahead that names work of its own, such as "Implement the plan". */
  readonly kind: MessageKind | 'ORDER';
  /** The option that it picks, counted from 1, if it is a short choice such as "the first one". */
  readonly choice: number | null;
  /** A go-ahead such as "do it", which takes a suggestion for work. A "yes" only agrees with it. */
  readonly pointsAtWork: boolean;
  /** A go-ahead for the plan that the last reply wrote out. */
  readonly namesPlan?: boolean;
  /** A bare yes such as "perfect", which may only approve of finished work. */
  readonly praises?: boolean;
  /** The other conversation's work that a person asks for, by description or by its task id. */
  readonly names?: WorkName | null;
  readonly taskId?: string | null;
}

export function interpret({ text, automated, topicShift, declared }: Said, before: Conversation): Message {
  const { thread, ledger } = before;
  const whole = maskSecrets(clip(text.trimStart(), MASKED_CHARACTERS));
  const kept = extracted(whole);
  if (isHarnessPrompt(text)) {
    return {
      text: kept,
      whole,
      kind: 'OTHER',
      choice: null,
      pointsAtWork: false,
      automated: true,
      topicShift,
    };
  }
  const task = {
    // A title is only the opening of its request.
    goal:
      (thread.piece.title?.source === 'AGENT' ? ledger?.goal : requestsOf(thread).first) ??
      ledger?.goal ??
      null,
    nextAction: ledger?.action?.text ?? null,
    details: ledger
      ? [...ledger.steps.map((step) => step.text), ...ledger.findings, ...ledger.openQuestions]
      : [],
  };
  const read = readWholeMessage(text, hasPiece(before) ? task : null);
  const { kind, choice, givesOrder, pointsAtWork, namesPlan, praises } = read;
  const answersOffer = offeredBy(thread).length > 0 && kind === 'OTHER' && choice === null;
  return {
    text: kept,
    whole,
    kind: kind === 'GO_AHEAD' && givesOrder ? 'ORDER' : kind,
    choice,
    pointsAtWork,
    namesPlan,
    praises: kind === 'BARE_YES' && praises,
    names: automated ? null : (read.resumes ?? (answersOffer ? read.shortName : null)),
    taskId: automated ? null : taskNamedIn(text),
    declared: thread.personTurns === 0 ? (declared ?? null) : null,
    automated,
    topicShift,
  };
}

/** What a decision on the message needs of other conversations: one task, the work nearby, or nothing. */
export function workSought(
  said: Said,
  before: Conversation,
): { taskId: string } | { isNamed: boolean } | null {
  const { thread } = before;
  const taskId = said.automated ? null : taskNamedIn(said.text);
  if (taskId !== null) return { taskId };
  if (!thread.place || (hasOwnWork(before) && isUnfinished(before) && offeredBy(thread).length === 0))
    return null;
  const { kind, resumes } = readWholeMessage(said.text, null);
  const isNamed = isSpecific(resumes);
  const mayBeOffered =
    resumes !== null || kind === 'GO_AHEAD' || kind === 'BARE_YES' || said.text.trim() === '';
  return isNamed || offeredBy(thread).length > 0 || (mayBeOffered && !hasOwnWork(before))
    ? { isNamed }
    : null;
}

export const isGoAhead = ({ kind }: Message) =>
  kind === 'GO_AHEAD' || kind === 'BARE_YES' || kind === 'ORDER';

export const hasOwnWords = (message: Message) => !message.automated && !isGoAhead(message);

const kindOf = ({ text, question }: WaitingMessage) =>
  question === null ? readMessage(text, null) : 'OTHER';

export const saysOnlyGoOn = (message: WaitingMessage) => ['GO_AHEAD', 'BARE_YES'].includes(kindOf(message));

/** An operator's message waits that gives the agent something to do: it is no "stop", and no bare go-ahead. */
export function hasInstruction({ inbox }: Thread): boolean {
  const last = inbox.findLast((message) => !saysOnlyGoOn(message));
  return last !== undefined && kindOf(last) !== 'HOLD';
}
