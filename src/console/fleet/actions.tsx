// What an operator can do about a thread, from its row or its page.
import { DialogButton, FormDialog } from '../components/dialog.tsx';
import { standingOf, threadName, worklogName, worklogOf } from '../components/labels.tsx';
import { Markdown } from '../components/markdown.tsx';
import { Problem } from '../components/notices.tsx';
import {
  AbandonWorklogDocument,
  AnswerQuestionDocument,
  DismissThreadDocument,
  HoldThreadDocument,
  type OpenQuestionFragment,
  ReleaseThreadDocument,
  SendMessageDocument,
  type ThreadSummaryFragment,
  type WorklogSummaryFragment,
} from '../generated/graphql.ts';
import { useAction, useSession } from '../state/requests.ts';
import { HandOver } from './hand-over.tsx';

const NO_APPROVAL = 'It approves nothing: git writes still need a card.';

export function AnswerButton({ question: { id, text } }: { question: OpenQuestionFragment }) {
  const session = useSession();
  if (session.viewer.role !== 'OPERATOR') return null;
  return (
    <DialogButton label="Answer" class="primary">
      <FormDialog
        heading="Answer the question"
        field={{ label: 'Your answer', isRequired: true }}
        submit="Send"
        act={(answer) => session.request(AnswerQuestionDocument, { id, text: answer })}
      >
        <Markdown text={text} />
        <p class="hint">The agent gets it at its next tool call or prompt. {NO_APPROVAL}</p>
      </FormDialog>
    </DialogButton>
  );
}

const Dismiss = ({ name, act }: { name: string; act: () => Promise<unknown> }) => (
  <DialogButton label="Dismiss">
    <FormDialog heading="Dismiss this task?" subject={name} submit="Dismiss" isDangerous act={act}>
      <p>It is marked as abandoned, leaves the fleet, and is not offered again. Its records stay.</p>
    </FormDialog>
  </DialogButton>
);

function Release({ threadId }: { threadId: string }) {
  const session = useSession();
  const { run, error } = useAction<unknown>();
  return (
    <>
      <button type="button" onClick={() => run(() => session.request(ReleaseThreadDocument, { threadId }))}>
        Release
      </button>
      <Problem message={error} />
    </>
  );
}

export function ThreadActions({ thread }: { thread: ThreadSummaryFragment }) {
  const session = useSession();
  const { threadId, state, hold, unfinished, agent } = thread;
  const [name, worklog] = [threadName(thread), worklogOf(thread)];
  const isOperator = session.viewer.role === 'OPERATOR';
  return (
    <>
      {isOperator && (
        <DialogButton label="Message">
          <FormDialog
            heading="Send a message"
            subject={name}
            field={{ label: 'Your message', isRequired: true }}
            submit="Send"
            act={(text) => session.request(SendMessageDocument, { threadId, text })}
          >
            <p class="hint">
              {state === 'WORKING'
                ? 'The agent gets it at its next tool call.'
                : 'An idle agent cannot be woken from here. It gets the message with its next prompt.'}{' '}
              {NO_APPROVAL}
            </p>
          </FormDialog>
        </DialogButton>
      )}
      {isOperator && hold && <Release threadId={threadId} />}
      {isOperator && !hold && (
        <DialogButton label="Hold">
          <FormDialog
            heading="Hold this agent"
            subject={name}
            field={{ label: 'Reason, for the agent (optional)' }}
            submit="Hold"
            act={(reason) => session.request(HoldThreadDocument, { threadId, reason: reason || null })}
          >
            <p class="hint">
              The gate denies all its tools until you release it. A call that is running goes on.
            </p>
          </FormDialog>
        </DialogButton>
      )}
      {unfinished && (
        <HandOver
          id={worklog?.status === 'ACTIVE' ? worklog.taskId : threadId}
          name={name}
          liveAgent={state === 'WORKING' ? (agent ?? 'Its agent') : undefined}
        />
      )}
      {session.viewer.role !== 'VIEWER' && (state === 'WAITING' || state === 'STOPPED') && (
        <Dismiss name={name} act={() => session.request(DismissThreadDocument, { threadId })} />
      )}
    </>
  );
}

export function WorklogActions({ worklog }: { worklog: WorklogSummaryFragment }) {
  const session = useSession();
  const { taskId, status, claim } = worklog;
  const name = worklogName(worklog);
  if (status !== 'ACTIVE' || standingOf(worklog) === 'DONE') return null;
  return (
    <>
      <HandOver id={taskId} name={name} liveAgent={claim?.agent} />
      {session.viewer.role === 'OPERATOR' && (
        <Dismiss name={name} act={() => session.request(AbandonWorklogDocument, { taskId })} />
      )}
    </>
  );
}
