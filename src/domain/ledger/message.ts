import { isHarnessPrompt } from '../language/harness-prompt.ts';
import { type MessageKind, readWholeMessage } from '../language/read-message.ts';
import { maskSecrets } from '../secrets.ts';
import { clip } from '../text.ts';
import { extracted } from './plan.ts';
import { askedOf, type Conversation, hasPiece, requestsOf } from './thread.ts';

/** Far more than is kept, so that a secret which starts in the kept part is whole when it is masked. */
const MASKED_CHARACTERS = 32_000;

export interface Said {
  readonly text: string;
  /** A harness made it up. */
  readonly automated: boolean;
  /** The caller's own word on whether the topic changed. Null leaves it to the text. */
  readonly topicShift: boolean | null;
}

/** A prompt, read. */
export interface Message extends Said {
  /** Masked and shortened, as the thread keeps it. */
  readonly text: string;
  /** ORDER is a go-ahead that names work of its own, such as "Implement the plan". */
  readonly kind: MessageKind | 'ORDER';
  /** The option that it picks, counted from 1, if it is a short choice such as "the first one". */
  readonly choice: number | null;
  /** A go-ahead such as "do it", which takes a suggestion for work. A "yes" only agrees with it. */
  readonly pointsAtWork: boolean;
}

export function interpret({ text, automated, topicShift }: Said, before: Conversation): Message {
  const { thread, ledger } = before;
  const kept = extracted(maskSecrets(clip(text.trimStart(), MASKED_CHARACTERS)));
  if (isHarnessPrompt(text)) {
    return { text: kept, kind: 'OTHER', choice: null, pointsAtWork: false, automated: true, topicShift };
  }
  const task = {
    goal: ledger?.goal ?? requestsOf(thread).first,
    nextAction: ledger?.action?.text ?? null,
    details: ledger
      ? [...ledger.steps.map((step) => step.text), ...ledger.findings, ...ledger.openQuestions]
      : [],
  };
  const { kind, choice, givesOrder, pointsAtWork } = readWholeMessage(text, hasPiece(before) ? task : null);
  return {
    text: kept,
    kind: kind === 'GO_AHEAD' && givesOrder ? 'ORDER' : kind,
    choice,
    pointsAtWork: askedOf(thread) !== null && pointsAtWork,
    automated,
    topicShift,
  };
}

export const isGoAhead = ({ kind }: Message) =>
  kind === 'GO_AHEAD' || kind === 'BARE_YES' || kind === 'ORDER';

export const hasOwnWords = (message: Message) => !message.automated && !isGoAhead(message);
