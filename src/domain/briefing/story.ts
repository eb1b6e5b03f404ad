// The conversation in order, each line weighed by how much whoever carries on needs it.
import { standingInstructions } from '../language/standing-instructions.ts';
import { headingOf } from '../language/title.ts';
import { quotable } from '../ledger/plan.ts';
import type { TrailCall } from '../ledger/thread.ts';
import { clip, withoutTerminalCodes } from '../text.ts';
import type { Entry } from '../worklog/worklog.ts';
import { changedFiles, isAmong, isRead, namedFiles, shortened } from './files.ts';
import { fact, type Line, quotation, quote } from './lines.ts';

export type StoryEntry = Pick<Entry, 'number' | 'kind' | 'recorded' | 'title' | 'agent' | 'content'>;

/** A call, and how often it was made in a row. The count of edits to a file shows how far they got. */
type Repeated = TrailCall & { times: number };
type Moment = StoryEntry | { readonly calls: Repeated[] };

/** The steps and the person's choices show what these did. */
const BOOKKEEPING =
  /^(?:Task(?:Create|Update|List|Get)|ToolSearch|AskUserQuestion|todo_?(?:write|read)|write_todos|update_plan)$/i;
const CALLS_IN_A_LINE = 5;
/** Later runs and searches have outdated the others. */
const TOLD_CHECKS = 4;
const TOLD_SEARCHES = 3;
const LONGEST_CALL = 150;
const LONGEST_OUTPUT = 240;
/** A line this many moments back weighs half. */
const HALF_WEIGHT_AGE = 10;
/** The last moments of the last turn are where the work stands, so they are the last to be cut. */
const LATEST_MOMENTS = 8;
/** About the characters that each gets in a full briefing, before its age counts. */
const WEIGHTS = {
  plan: 6000,
  essential: 3000,
  compaction: 3500,
  accepted: 6500,
  latestMessage: 2400,
  words: 1500,
  report: 1100,
  lastingMessage: 900,
};
/** A call or a run is shown whole or not at all. It weighs this many times its length. */
const RUN_IMPORTANCE = 3;
/** Looking around, and a word that announces it, say less than a change or a finding. */
const LOOKS = /read|view|grep|glob|search|^ls$|^list/i;
const LONGEST_ANNOUNCEMENT = 130;
const OUTPUT_TRIMMING = / 2>&1(?: \| (?:head|tail) [-\w ]+)?$/;
const DONE_STEP = /^Step \d+ done: .*$/;
const TOLD_ELSEWHERE = new Set(['FILES', 'COMMIT', 'PUSH', 'PULL_REQUEST']);

export const isFromPerson = ({ recorded }: Pick<Entry, 'recorded'>) =>
  recorded === 'REQUEST' || recorded === 'HOLD' || recorded === 'CHOICE';

export function firstLineAndRest(content: string): [string, string] {
  const end = content.indexOf('\n');
  return end === -1 ? [content, ''] : [content.slice(0, end), content.slice(end + 1)];
}

/** Behind a pipe, a run that printed no count may also have failed in words that are not known. */
export function outcomeOf({ kind, content }: StoryEntry): string {
  const [command, output] = firstLineAndRest(content);
  return kind === 'ERROR'
    ? 'FAILED'
    : output === '' && command.includes('|')
      ? 'showed no failure'
      : 'passed';
}

function momentsOf(entries: readonly StoryEntry[], calls: readonly TrailCall[]): Moment[] {
  const hasEntry = ({ failed, after, summary }: TrailCall) =>
    failed &&
    entries.some(
      ({ number, recorded, content }) =>
        number === after + 1 && recorded === 'FAILURE' && content.startsWith(`${summary}\n`),
    );
  const precedesEdit = (call: TrailCall, index: number) =>
    isRead(call) && calls[index + 1]?.summary === call.summary && calls[index + 1]?.after === call.after;
  const changed = changedFiles(entries);
  const targets = calls.flatMap(({ summary }) => summary ?? []);
  const searches = calls.filter(({ found }) => found).slice(-TOLD_SEARCHES);
  const oldChecks = entries.filter(({ recorded }) => recorded === 'CHECK').slice(0, -TOLD_CHECKS);
  const ordered = [
    ...entries
      .filter(
        ({ recorded, content }) =>
          !TOLD_ELSEWHERE.has(recorded ?? '') && (recorded || !DONE_STEP.test(content)),
      )
      .filter((entry) => !oldChecks.includes(entry))
      .map((entry) => ({ at: entry.number, entry })),
    ...calls
      .filter((call, index) => !BOOKKEEPING.test(call.tool) && !hasEntry(call) && !precedesEdit(call, index))
      .map((call) => ({
        at: call.after + 0.5,
        call: {
          ...call,
          summary: call.summary && shortened(call.summary, changed, targets),
          found: searches.includes(call) ? call.found : undefined,
        },
      })),
  ].sort((a, b) => a.at - b.at);
  const moments: Moment[] = [];
  for (const item of ordered) {
    const last = moments.at(-1);
    const line = last && 'calls' in last ? last.calls : [];
    const previous = line.at(-1);
    if ('entry' in item) moments.push(item.entry);
    else if (previous && callText(previous) === callText(item.call)) previous.times++;
    else if (previous && line.length < CALLS_IN_A_LINE) line.push({ ...item.call, times: 1 });
    else moments.push({ calls: [{ ...item.call, times: 1 }] });
  }
  return moments;
}

function target({ summary, failed }: TrailCall): string {
  // A `cd` to the project takes the room of the command itself.
  const text = (summary ?? '').replace(/^cd \/\S{30,} && /, 'cd … && ');
  const shown = /^[^\s“”]*$/.test(text) ? clip(quotable(text), LONGEST_CALL) : quote(text, LONGEST_CALL);
  return failed ? `${shown} (failed)`.trim() : shown;
}

const callText = (call: TrailCall) => `${clip(quotable(call.tool), 60)} ${target(call)}`.trim();

const callsText = (calls: readonly Repeated[]) =>
  calls
    .map(
      (call, index) =>
        (calls[index - 1]?.tool === call.tool ? `, ${target(call)}` : `; ${callText(call)}`) +
        (call.times > 1 ? ` (${call.times} times)` : '') +
        (call.found ? ` (found ${quote(call.found, LONGEST_OUTPUT)})` : ''),
    )
    .join('')
    .slice(2);

function endOf(text: string, length: number): string {
  const line = quotable(withoutTerminalCodes(text));
  return line.length > length ? `…${line.slice(1 - length).toWellFormed()}` : line;
}

/** A check's lines are chosen already. Of any other output, the end says most. */
function runText(run: StoryEntry, { withOutput }: { withOutput: boolean }): string {
  const [command, output] = firstLineAndRest(run.content);
  const telling = run.recorded === 'CHECK' ? output : endOf(output, LONGEST_OUTPUT);
  const shown = withOutput && telling ? `: ${quote(telling, LONGEST_OUTPUT)}` : '';
  return `  → Ran ${quote(command.replace(OUTPUT_TRIMMING, ''), LONGEST_CALL)}, which ${outcomeOf(run)}${shown}`;
}

const pushedLabel = ({ kind, title, agent, recorded }: StoryEntry) =>
  [
    kind[0] + kind.slice(1).toLowerCase(),
    title && quote(title, 80),
    agent && !recorded && `by ${quote(agent, 60)}`,
  ]
    .filter(Boolean)
    .join(' ');

const onlyLooks = (moment: Moment | undefined) =>
  moment !== undefined &&
  'calls' in moment &&
  moment.calls.every(({ tool, found }) => LOOKS.test(tool) && !found);

/** Old narration such as "Now the tests:" goes before an old diagnosis does. */
const upTo = (most: number, scale: number) => (length: number) => Math.min(length * 3.5, most) * scale;

/**
 * The latest moments and the last turn weigh most, but what the person said, the plan and the reply that they last answered
 * keep their weight. `scale` lowers it all for work that is over.
 */
export function storyLines(entries: readonly StoryEntry[], calls: readonly TrailCall[], scale = 1): Line[] {
  const moments = momentsOf(entries, calls);
  const latest = (test: (entry: StoryEntry) => boolean) => entries.findLast(test);
  const messages = entries.filter(isFromPerson);
  const lastRequest = latest(({ recorded, content }) => recorded === 'REQUEST' && content.length > 20);
  const lastWords = latest(({ recorded }) => recorded === 'WORDS' || recorded === 'REPLY');
  const lastReply = latest(({ recorded }) => recorded === 'REPLY');
  const lastCheck = latest(({ recorded }) => recorded === 'CHECK');
  const summary = latest(({ kind }) => kind === 'SUMMARY');
  const summaryIndex = summary ? moments.indexOf(summary) : 0;
  const turnIndex = lastRequest ? moments.indexOf(lastRequest) : 0;
  const plan = latest(
    ({ recorded, content }) => recorded === 'PLAN' || (recorded === 'REQUEST' && headingOf(content) !== null),
  );

  // A plan goes stale with every later message. A summary's next steps are stale once its turn has ended.
  const isSummaryStale = (lastReply?.number ?? 0) > (summary?.number ?? 0);
  const freshness = ({ number }: StoryEntry) =>
    2 / (2 + messages.filter((each) => each.number > number).length);

  // The latest file that was changed may be half done.
  const finished = changedFiles(entries.filter(({ number }) => number > (plan?.number ?? 0))).slice(1);
  const isCarriedOut = (passage: string) => {
    const names = namedFiles(passage);
    return names.length > 0 && names.every((name) => isAmong(name, finished));
  };

  function messageWeight(message: StoryEntry): number {
    if (message === lastRequest || message === messages.at(-1)) return WEIGHTS.latestMessage;
    if (message === messages[0] || standingInstructions(message.content).length > 0)
      return WEIGHTS.lastingMessage;
    return 400 + 600 / (messages.length - messages.indexOf(message));
  }

  /** A short answer, such as "fix them all", means nothing without the reply before it. */
  function answeredWeight(reply: StoryEntry, next: Moment | undefined): number {
    const answer = messages.find((message) => message === next);
    if (plan && plan.number > reply.number) return 0;
    if (!answer) return reply === lastReply ? WEIGHTS.essential : 0;
    return (
      (answer.content.length < 200 ? WEIGHTS.accepted : WEIGHTS.accepted / 4) /
      (messages.length - messages.indexOf(answer)) ** 1.5
    );
  }

  return moments.flatMap((moment, index): Line | [] => {
    const age = moments.length - 1 - index;
    const isAnnouncement = 'content' in moment && moment.content.length < LONGEST_ANNOUNCEMENT;
    const isLatest = age < LATEST_MOMENTS && index > turnIndex;
    const isLooking = !isLatest && onlyLooks(isAnnouncement ? moments[index + 1] : moment);
    const halvings = [index < summaryIndex, index < turnIndex, isLooking].filter(Boolean).length;
    const recency = (isLatest ? 3 * scale : scale) / 2 ** halvings / (1 + age / HALF_WEIGHT_AGE);
    if ('calls' in moment) {
      const hasResults = moment.calls.some(({ found }) => found) && index > turnIndex;
      return fact(
        `  → ${callsText(moment.calls)}`,
        RUN_IMPORTANCE * Math.max(recency, hasResults ? scale : 0),
      );
    }
    const { content, recorded } = moment;
    const [first, rest] = firstLineAndRest(content);
    const fixed = (weight: number) => () => weight * scale;
    if (moment === plan) {
      const label = recorded === 'PLAN' ? 'Plan that the user approved' : 'User';
      return quotation(label, content, 'START', fixed(WEIGHTS.plan * freshness(moment)), isCarriedOut);
    }
    switch (recorded) {
      case 'REQUEST':
      case 'HOLD':
        return quotation('User', content, 'START', fixed(messageWeight(moment)));
      case 'CHOICE': {
        const previous = moments[index - 1];
        const isAsked =
          previous && 'content' in previous && previous.recorded === 'REPLY' && messages.at(-1) === moment;
        const label = isAsked ? 'User' : `User, asked ${quote(endOf(first, 160))}`;
        return quotation(label, rest, 'START', fixed(messageWeight(moment) + label.length));
      }
      case 'PLAN':
        return [];
      case 'WORDS':
        return quotation(
          'Agent',
          content,
          'START',
          moment === lastWords ? fixed(WEIGHTS.essential) : upTo(WEIGHTS.words, recency),
        );
      case 'REPLY':
        return quotation(
          'Agent, ending its turn',
          content,
          'END',
          moment === lastWords
            ? fixed(WEIGHTS.essential)
            : (length) =>
                Math.max(
                  answeredWeight(moment, moments[index + 1]) * scale,
                  upTo(WEIGHTS.words, recency)(length),
                ),
        );
      case 'REPORT':
        return quotation(
          'A subagent reported',
          content,
          'EDGES',
          upTo(WEIGHTS.report, Math.min(recency, scale)),
        );
      case 'CHECK':
      case 'FAILURE':
        return fact(runText(moment, { withOutput: moment !== lastCheck }), RUN_IMPORTANCE * recency);
      case 'COMPACTION':
        return moment === summary
          ? quotation(
              "The agent's summary so far",
              content,
              'EDGES',
              fixed(WEIGHTS.compaction * freshness(moment) * (isSummaryStale ? 0.5 : 1)),
            )
          : [];
      default: {
        // An agent chose to write this down, so it ages slowly.
        const weight =
          moment === summary ? fixed(WEIGHTS.essential) : upTo(WEIGHTS.words, Math.max(recency, scale / 2));
        return quotation(pushedLabel(moment), content, 'START', weight);
      }
    }
  });
}
