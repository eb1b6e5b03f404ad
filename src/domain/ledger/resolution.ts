import type { Row } from './decide.ts';
import type { Source } from './ledger.ts';
import type { Message } from './message.ts';

/** What a turn keeps for good of each of its texts. */
const KEPT_BYTES = 200;

/** What the caller is told of a message. */
export interface Resolution extends Omit<Row, 'effect'> {
  /** A person asked for something: the message is no go-ahead, choice or hold. */
  readonly isRequest: boolean;
  readonly question: string | null;
  readonly toolsAllowed: boolean;
  readonly context: string;
  readonly degraded: boolean;
  /** For the person, not the model. */
  readonly notice?: string;
}

export const DEGRADED: Resolution = {
  outcome: 'PASS',
  source: null,
  reason: 'The ledger cannot be read, so the message passes as it is.',
  nextAction: null,
  isRequest: false,
  question: null,
  toolsAllowed: true,
  context: '',
  degraded: true,
};

/** What a thread's history shows of a turn. */
export interface TurnWords {
  readonly automated: boolean;
  readonly source: Source | null;
  readonly message: string;
  readonly nextAction: string | null;
  readonly question: string | null;
}

function excerpt(text: string): string {
  const fitting = (bytes: number) => new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read;
  return fitting(KEPT_BYTES) === text.length ? text : `${text.slice(0, fitting(KEPT_BYTES - 3))}…`;
}

export const turnWords = (
  { text, automated }: Message,
  { source, nextAction, question }: Resolution,
): TurnWords => ({
  automated,
  source,
  message: excerpt(text),
  nextAction: nextAction && excerpt(nextAction),
  question: question && excerpt(question),
});
