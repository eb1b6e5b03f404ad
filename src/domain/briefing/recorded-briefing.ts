// The briefing of work that was recorded from a conversation. An agent that takes the work over is told the same.
import { shellLine } from '../gate/classifier/words.ts';
import { standingInstructions } from '../language/standing-instructions.ts';
import { declaredAction, type Ledger } from '../ledger/ledger.ts';
import { stopLine } from '../ledger/offer-text.ts';
import { IN_EARLIER_WORKLOG, progressOf, type Thread, type TrailCall } from '../ledger/thread.ts';
import { clip } from '../text.ts';
import { headOf } from '../worklog/briefing.ts';
import { openerBefore } from '../worklog/story.ts';
import type { Worklog } from '../worklog/worklog.ts';
import { checkoutLines, checkoutOf, lastCheckLines, otherFileLines } from './checkout.ts';
import { changedFiles, isRead, relativeTo } from './files.ts';
import { fact, fitSections, type Line, quotation, quote, type Section } from './lines.ts';
import { firstLineAndRest, isFromPerson, type StoryEntry, storyLines } from './story.ts';

export interface EarlierWork {
  readonly worklog: Worklog;
  readonly entries: readonly StoryEntry[];
  readonly wasFinished: boolean;
}

export interface RecordedWork {
  readonly worklog: Worklog;
  /** Oldest first, as `earlier` is. */
  readonly entries: readonly StoryEntry[];
  /** The conversation's earlier pieces of work. */
  readonly earlier: readonly EarlierWork[];
  readonly ledger: Ledger | 'UNREADABLE' | null;
  /** The conversation that worked on it last, and the one that is taking it over. */
  readonly worker: Thread | null;
  readonly taker: Thread | null;
}

const MOST_RULES = 12;
/** The share of its weight that the piece of work before this one keeps. */
const EARLIER_SCALE = 0.3;
/** The share of the room that is kept for files which nothing else names. */
const OTHER_FILES_SHARE = 0.08;

function ledgerLines(ledger: RecordedWork['ledger'], calls: readonly TrailCall[]): Line[] {
  if (ledger === 'UNREADABLE') return [fact('The ledger cannot be read.', 20)];
  if (!ledger) return [];
  const { steps, findings, openQuestions } = ledger;
  const firstOpen = steps.findIndex(({ status }) => status !== 'DONE');
  const action = declaredAction(ledger);
  // A request that was cut off is in the story, with what was done about it.
  const next = action?.source === 'UNFINISHED_TURN' ? null : action;
  const label = next?.unfinishedTurnId ? 'Action in hand' : 'Next action';
  return [
    ...steps.map(({ status, text, result }, index) => {
      const weight = status === 'DONE' ? 130 : 250 + 600 / (1 + index - firstOpen);
      const details = calls.findLast(({ summary }) => summary?.startsWith(`${text}: `))?.summary;
      return quotation(
        `${index + 1}. [${status.toLowerCase()}]`,
        result ? `${text} → ${result}` : (status !== 'DONE' && details) || text,
        'START',
        () => weight,
      );
    }),
    ...(next ? [quotation(label, next.text, 'START', () => 700)] : []),
    ...openQuestions.map((text) => quotation('Open question', text, 'START', () => 600)),
    ...findings.map((text) => quotation('Finding', text, 'START', () => 600)),
  ];
}

/** A take-over moves the unfinished turn's progress to the taker. */
function thoughtLines({ worker, taker }: RecordedWork): Line[] {
  const thread = taker ?? worker;
  return (thread ? progressOf(thread).thoughts : []).map((thought, index, all) =>
    quotation('Thought', thought, 'END', () => (index === all.length - 1 ? 2500 : 1000)),
  );
}

function ruleLines(earlier: readonly EarlierWork[]): Line[] {
  const said = earlier
    .flatMap(({ entries }) => entries.filter(isFromPerson))
    .map(({ recorded, content }) => (recorded === 'CHOICE' ? firstLineAndRest(content)[1] : content));
  return [...new Set(said.flatMap(standingInstructions))]
    .slice(-MOST_RULES)
    .map((rule) => fact(quote(rule, 300), 8));
}

function earlierLines(earlier: readonly EarlierWork[]): Line[] {
  return earlier.flatMap(({ worklog, entries, wasFinished }, index) => {
    const scale = EARLIER_SCALE / (earlier.length - index) ** 2;
    const name = `${wasFinished ? 'Finished' : 'Set aside'}: ${quote(worklog.title ?? '', 100)}, in worklog ${quote(worklog.taskId)}`;
    const talk = entries.filter(
      (entry) => isFromPerson(entry) || ['WORDS', 'REPLY', 'CHECK'].includes(entry.recorded ?? ''),
    );
    return [fact(name, 100 * scale), ...(wasFinished ? storyLines(talk, [], scale) : [])];
  });
}

/** An edit that was the last call is often not the last of its series. */
function stopMark(entries: readonly StoryEntry[], calls: readonly TrailCall[]): string {
  const last = calls.at(-1);
  const isEditing = last?.summary && !isRead(last) && changedFiles(entries).includes(last.summary);
  return `(It stopped here${isEditing ? '. The file that it edited last may need more' : ''}.)`;
}

function moreLines({ worklog: { taskId }, worker, taker }: RecordedWork): Line[] {
  const id = /^\w[\w./:-]*$/.test(taskId) ? taskId : `-- ${shellLine([taskId])}`;
  const machine = worker?.process?.machine;
  const isSameMachine = machine === taker?.process?.machine || !machine || !taker?.process;
  const path = isSameMachine ? worker?.transcriptPath : null;
  const where = taker?.process && machine ? '' : ', on the machine where it ran';
  return [
    ...(/[\p{Cc}\u2028\u2029`]/u.test(id)
      ? []
      : [fact(`\`worklog show ${id}\` prints every entry whole.`, 10)]),
    ...(path ? [fact(`The conversation's transcript${where}: ${quote(path, 400)}`, 6)] : []),
  ];
}

/** Moves the talk that led to this piece of work out of the earlier worklog's entries. */
function withLeadUp({ entries, earlier }: RecordedWork): Pick<RecordedWork, 'entries' | 'earlier'> {
  const last = earlier.at(-1);
  const [first] = entries;
  const opener = openerBefore(first ?? { recorded: null });
  if (!last || opener === null) return { entries, earlier };
  const start = last.entries.findLastIndex(({ recorded }) => recorded === opener);
  if (start === -1) return { entries, earlier };
  const leadUp = last.entries.slice(start).filter(({ kind }) => kind !== 'CLOSE');
  return {
    entries: [
      ...leadUp.map((entry) => ({ ...entry, number: entry.number - IN_EARLIER_WORKLOG })),
      ...entries,
    ],
    earlier: earlier.with(-1, { ...last, entries: last.entries.slice(0, start) }),
  };
}

function body(work: RecordedWork, opening: readonly Line[], room: number): string {
  const { worklog, worker, taker } = work;
  const directory = worker?.place?.directory;
  const local = (text: string) => (directory ? relativeTo(directory, text) : text);
  const { entries: stored, earlier } = withLeadUp(work);
  const entries = stored.map((entry) => ({ ...entry, content: local(entry.content) }));
  // A take-over moves the calls to the taker.
  const trail =
    [taker, worker].find((thread) => thread?.worklogId === worklog.id && thread.trail.length > 0)?.trail ??
    [];
  const calls = trail
    .filter(({ after }) => after >= Math.min(entries[0]?.number ?? 0, 0))
    .map((call) => ({ ...call, summary: call.summary && local(call.summary) }));
  const lastSaid = entries.findLast(
    (entry) => isFromPerson(entry) || entry.recorded === 'WORDS' || entry.recorded === 'REPLY',
  );
  const isCutOff = taker ? lastSaid?.recorded !== 'REPLY' : worker?.turn.phase === 'STOPPED';
  const git = checkoutLines(
    entries,
    earlier.flatMap(({ entries }) => entries),
    worker && checkoutOf(worker),
    taker && checkoutOf(taker),
  );
  const before: Section[] = [
    { heading: 'The work', lines: opening },
    { heading: 'Standing instructions from the user', lines: ruleLines(earlier) },
    { heading: 'Earlier work in the conversation', lines: earlierLines(earlier), showsGaps: true },
    {
      heading: 'What was said and done, latest last',
      lines: [...storyLines(entries, calls), ...(isCutOff ? [fact(stopMark(entries, calls), 30)] : [])],
      showsGaps: true,
    },
    { heading: 'Its latest reasoning', lines: thoughtLines(work) },
    { heading: 'Steps and ledger', lines: ledgerLines(work.ledger, calls), showsGaps: true },
    { heading: 'Last test, build or lint run', lines: lastCheckLines(entries) },
  ];
  const more: Section = { heading: 'More', lines: moreLines(work) };
  const fitted = (others: Line[], size: number) =>
    fitSections([...before, { heading: 'Files and git', lines: [...git, ...others] }, more], size);
  return fitted(otherFileLines(entries, calls, fitted([], room * (1 - OTHER_FILES_SHARE))), room);
}

/** What follows the lead of a hand-over, which has said who had the work and why it stopped. */
export const handOverBriefing = (work: RecordedWork, room: number) => body(work, [], room).trimEnd();

export function recordedBriefing(work: RecordedWork, maxChars: number, now: number): string {
  const { worklog, worker, ledger } = work;
  const head = headOf(worklog, Math.floor(maxChars / 2));
  const stop = worker && stopLine(worker, now);
  const goal = ledger === 'UNREADABLE' ? null : ledger?.goal;
  const opening = [
    ...(goal && goal !== worklog.title ? [quotation('Goal', goal, 'START', () => 800)] : []),
    ...(ledger && ledger !== 'UNREADABLE' ? [fact(`Thread: ${quote(ledger.threadId, 400)}`, 8)] : []),
    ...(stop ? [fact(stop, 20)] : []),
  ];
  return clip(head + body(work, opening, maxChars - head.length), maxChars);
}
