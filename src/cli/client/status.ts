// `worklog status`: what needs a person, what runs, what stopped, and what was done since yesterday.
import { paged } from '../../client/paged.ts';
import { repositoryName } from '../../domain/input.ts';
import { askingSentences } from '../../domain/language/asking.ts';
import { currentStep } from '../../domain/ledger/plan.ts';
import { counted, oneLine, quoted, shorten } from '../../domain/text.ts';
import { withRunnableHints } from '../../harness/own-command.ts';
import * as api from '../generated/graphql.ts';
import { facts, localTime, startOfDay, words } from './formats.ts';
import { startServerIfOwn } from './operator.ts';
import { connect, type Output, printResult, serverSettings, take } from './terminal.ts';

type Thread = api.StatusThreadFragment;

/** Of each list, latest activity first. */
const MOST_READ = 1000;
const PIPED_COLUMNS = 120;

const rowOf = (thread: Thread, at = thread.lastSeenAt) => ({
  threadId: thread.threadId as string | null,
  taskId: thread.worklog?.taskId ?? null,
  title: thread.title ?? null,
  agent: thread.agent ?? null,
  repository: thread.place?.repository ?? null,
  at,
});

type Row = ReturnType<typeof rowOf>;

const latestFirst = <Item extends { at: string }>(items: Item[]) =>
  items.sort((a, b) => b.at.localeCompare(a.at));

/** What a waiting thread with no card or question waits for. */
function needOf({ hold, clarification, waitingMessages, ledger }: Thread) {
  if (hold) return { needs: 'RELEASE', text: hold.reason ?? null };
  if (clarification) return { needs: 'ANSWER', text: clarification.question };
  const next = ledger?.nextAction ?? currentStep(ledger?.steps ?? [])?.text ?? null;
  return { needs: 'PROMPT', text: waitingMessages > 0 ? 'a message waits for it' : next };
}

async function read(repository: string | undefined) {
  const [client, settings] = [connect(), serverSettings()];
  const since = startOfDay(1).toISOString();
  const threads = (state: api.ThreadState) =>
    take(
      paged(settings, api.StatusThreadsDocument, { state, repository }, (data) => data.threads),
      MOST_READ,
    );
  const [waiting, working, stopped, done, cards, questions, completed, commits] = await Promise.all([
    threads('WAITING'),
    threads('WORKING'),
    threads('STOPPED'),
    threads('DONE'),
    take(
      paged(settings, api.StatusCardsDocument, {}, (data) => data.approvals),
      MOST_READ,
    ),
    take(
      paged(settings, api.StatusQuestionsDocument, {}, (data) => data.questions),
      MOST_READ,
    ),
    take(client.worklogs({ status: 'COMPLETED', since, repository }), MOST_READ),
    take(client.searchEntries({ text: 'commit', kinds: ['PROGRESS'], since, repository }), MOST_READ),
  ]);

  const isHere = (thread: Thread | null | undefined): thread is Thread =>
    Boolean(thread) && (!repository || thread?.place?.repository === repositoryName(repository));
  const approvals = cards.flatMap(({ id, thread, command, tool, createdAt }) =>
    isHere(thread) ? [{ ...rowOf(thread, createdAt), needs: 'APPROVAL', id, text: command ?? tool }] : [],
  );
  const answers = questions.flatMap(({ id, thread, text, askedAt }) =>
    isHere(thread) ? [{ ...rowOf(thread, askedAt), needs: 'ANSWER', id, text }] : [],
  );
  const listed = new Set([...approvals, ...answers].map(({ threadId }) => threadId));
  const others = waiting
    .filter(({ threadId }) => !listed.has(threadId))
    .map((thread) => ({ ...rowOf(thread), ...needOf(thread), id: null }));

  // A conversation that is still open has not closed its worklog, and one that did several tasks has closed several.
  const finished = done
    .filter(
      ({ lastSeenAt, takenBy, worklog }) =>
        lastSeenAt >= since && !takenBy && worklog?.status !== 'ABANDONED',
    )
    .filter(({ title }) => title)
    .map((thread) => rowOf(thread));
  const closed = completed
    .filter(
      ({ taskId, closedAt }) => (closedAt ?? '') >= since && !finished.some((row) => row.taskId === taskId),
    )
    .map(({ taskId, title = null, agent = null, repository = null, closedAt, updatedAt }) => ({
      threadId: null,
      taskId,
      title,
      agent,
      repository,
      at: closedAt ?? updatedAt,
    }));

  return {
    since,
    waiting: [...latestFirst(approvals), ...latestFirst([...answers, ...others])],
    working: latestFirst(working.map((thread) => rowOf(thread))),
    stopped: latestFirst(
      stopped
        .filter(({ unfinished, lastSeenAt }) => unfinished || lastSeenAt >= since)
        .map((thread) => {
          const { stopReason, stopPresumed, stopDetail, resetsAt } = thread;
          return { ...rowOf(thread), stopReason, stopPresumed, stopDetail, resetsAt };
        }),
    ),
    finished: latestFirst<Row>([...finished, ...closed]),
    commits: latestFirst(
      commits
        .filter(({ recorded }) => recorded === 'COMMIT')
        .map(({ taskId, content, createdAt }) => {
          const [hash = '', ...subject] = content.split(' ');
          return { hash, subject: subject.join(' '), taskId, at: createdAt };
        }),
    ),
  };
}

type Status = Awaited<ReturnType<typeof read>>;

/** A recorded task's id begins with its repository's name, and a title comes last, where a narrow terminal cuts. */
function heading({ at, taskId, threadId, agent, repository, title }: Row): string {
  const id = taskId ?? threadId ?? '';
  const name = repository?.split(/[\\/]/).at(-1);
  return facts(
    localTime(at),
    id,
    name && !id.startsWith(name.toLowerCase()) && name,
    agent,
    title && quoted(title),
  );
}

function needLine({ needs, id, text }: Status['waiting'][number], columns: number): string {
  const label =
    { APPROVAL: `card ${id?.slice(0, 8)}`, ANSWER: 'asks', RELEASE: 'held' }[needs] ?? 'waits to go on';
  return text
    ? `${label}: ${oneLine(needs === 'ANSWER' && id ? askingSentences(text, columns - '      asks: '.length - 1) : text)}`
    : label;
}

function stopLine({ stopReason, stopPresumed, stopDetail, resetsAt }: Status['stopped'][number]): string {
  if (stopPresumed) return 'silent for over an hour, and may have been killed';
  const tense = resetsAt && Date.parse(resetsAt) < Date.now() ? 'was reset' : 'resets';
  return facts(words(stopReason ?? 'stopped'), resetsAt ? `${tense} ${localTime(resetsAt)}` : stopDetail);
}

function screen({ waiting, working, stopped, finished, commits }: Status, limit: number): string {
  const columns = process.stdout.columns || PIPED_COLUMNS;
  function section<Item>(
    title: string,
    items: Item[],
    linesOf: (item: Item) => string[],
    most = limit,
  ): string[] {
    if (items.length === 0) return [];
    const rows = items
      .slice(0, most)
      .flatMap((item) =>
        linesOf(item).map((line, index) => shorten(`${index === 0 ? '  ' : '      '}${line}`, columns - 1)),
      );
    const more = items.length > most ? [`  … and ${items.length - most} more (--limit)`] : [];
    return [[`${title} (${items.length})`, ...rows, ...more].join('\n')];
  }
  const cards = waiting.filter(({ needs }) => needs === 'APPROVAL').length;
  const hints = facts(
    cards > 0 && `\`worklog approve\` decides ${counted(cards, 'card')}`,
    waiting.some(({ needs, id }) => needs === 'ANSWER' && id) && '`worklog answer ID TEXT` answers',
    stopped.length > 0 && '`worklog continue ID` hands work over',
  );
  return [
    ...(waiting.length + stopped.length === 0 ? ['Nothing needs you.'] : []),
    // An agent is blocked on each card, so none is left out.
    ...section('Needs you', waiting, (row) => [heading(row), needLine(row, columns)], limit + cards),
    ...section('Running', working, (row) => [heading(row)]),
    ...section('Stopped', stopped, (row) => [heading(row), stopLine(row)]),
    ...section('Finished since yesterday', finished, (row) => [heading(row)]),
    ...section('Committed since yesterday', commits, ({ at, hash, taskId, subject }) => [
      facts(localTime(at), taskId, `${hash.slice(0, 7)} ${subject}`),
    ]),
    ...(hints ? [withRunnableHints(hints)] : []),
  ].join('\n\n');
}

export async function status(options: Output & { repository?: string; limit: number }) {
  await startServerIfOwn();
  const found = await read(options.repository);
  await printResult(options, found, screen(found, options.limit));
}
