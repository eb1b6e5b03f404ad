// Why a thread is in its state, in the words of the server's own facts.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { askingParagraphs } from '../../domain/language/asking.ts';
import { currentStep } from '../../domain/ledger/plan.ts';
import { counted } from '../../domain/text.ts';
import { Markdown } from '../components/markdown.tsx';
import { localTime } from '../components/time.tsx';
import type { OpenQuestionFragment, StopReason, ThreadSummaryFragment } from '../generated/graphql.ts';
import { hasPassed } from '../state/clock.ts';
import { AnswerButton } from './actions.tsx';

const STOPS: Record<StopReason, readonly [name: string, explanation: string]> = {
  KILLED: ['Killed', 'Its process ended in mid-turn.'],
  USAGE_LIMIT: ['Usage limit', 'The harness did not say when it resets.'],
  ERROR: ['Error', 'The harness or the model failed.'],
  INTERRUPTED: ['Interrupted', 'A person stopped it in mid-turn.'],
};

const Reason = ({ name, tone, children }: { name: string; tone: string; children: ComponentChildren }) => (
  <p class="reason" data-tone={tone}>
    <strong>{name}</strong> <bdi>{children}</bdi>
  </p>
);

function Stop({
  thread: { stopReason, stopPresumed, stopDetail, resetsAt },
}: {
  thread: ThreadSummaryFragment;
}) {
  if (!stopReason) return null;
  const [name, explanation] = stopPresumed
    ? ['Silent', 'No sign of life for over an hour. It may still be running.']
    : STOPS[stopReason];
  const reset =
    resetsAt && `${hasPassed(resetsAt) ? 'It has reset, at' : 'It resets at'} ${localTime(resetsAt)}.`;
  return (
    <Reason name={name} tone="bad">
      {reset ?? stopDetail ?? explanation}
    </Reason>
  );
}

/** A report that is longer than this would push the other rows out of sight. */
const LONGEST_LEAD = 300;

function Question({ question }: { question: OpenQuestionFragment }) {
  const [isWhole, setIsWhole] = useState(false);
  const close = askingParagraphs(question.text);
  const folds = question.text.length - close.length > LONGEST_LEAD;
  return (
    <div class="question">
      {folds && (
        <button type="button" class="more" aria-expanded={isWhole} onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? 'Hide' : 'Show'} what it said before
        </button>
      )}
      <Markdown text={folds && !isWhole ? close : question.text} />
      <AnswerButton question={question} />
    </div>
  );
}

interface StandingProps {
  readonly thread: ThreadSummaryFragment;
  readonly questions: readonly OpenQuestionFragment[];
  readonly cardCount: number;
}

export function Standing({ thread, questions, cardCount }: StandingProps) {
  const { state, hold, clarification, waitingMessages, messageNotice, ledger } = thread;
  const isExplained = hold || clarification || questions.length + cardCount + waitingMessages > 0;
  const next = ledger?.nextAction ?? currentStep(ledger?.steps ?? [])?.text;
  return (
    <>
      <Stop thread={thread} />
      {hold && (
        <Reason name="On hold" tone="waiting">
          by {hold.heldBy}
          {hold.reason ? `: ${hold.reason}` : '. No tool runs until it is released.'}
        </Reason>
      )}
      {cardCount > 0 && (
        <Reason name="Approval" tone="waiting">
          It waits for {counted(cardCount, 'card')}.
        </Reason>
      )}
      {clarification && (
        <Reason name="Asks in its conversation" tone="waiting">
          {clarification.question}
        </Reason>
      )}
      {questions.map((question) => (
        <Question key={question.id} question={question} />
      ))}
      {waitingMessages > 0 && (
        <Reason name={`${counted(waitingMessages, 'message')} not delivered yet`} tone="plain">
          {messageNotice ?? 'The agent gets it at its next tool call.'}
        </Reason>
      )}
      {state === 'WAITING' && !isExplained && (
        <Reason name="Needs a prompt" tone="waiting">
          {next ? `Next: ${next}` : 'Its turn ended with work left.'}
        </Reason>
      )}
    </>
  );
}
