import type { WorklogClient } from '../../client/client.ts';
import type {
  ActivityEvent,
  Approval,
  Claim,
  Entry,
  Thread,
  Worklog,
  YoloWindow,
} from '../../client/types.ts';
import { updateLine } from '../../domain/gate/report.ts';
import { counted, indented, oneLine, printable, quoted, shorten } from '../../domain/text.ts';
import { HARNESS_TITLES } from '../../harness/harness.ts';
import { revealed } from './terminal.ts';

// Stored text is indented or kept on one line, so it cannot pass for a heading of ours.

const PREVIEW_CHARACTERS = 100;

type Fact = string | null | undefined | false;

export const facts = (...all: Fact[]) => all.flatMap((fact) => (fact ? [oneLine(fact)] : [])).join(' · ');
const lines = (...all: Fact[]) => all.filter(Boolean).join('\n');
const time = (dateTime: string) => dateTime.replace(/\.\d+Z$/, 'Z');
export const words = (name: string) => name.toLowerCase().replaceAll('_', ' ');

export function startOfDay(daysAgo: number): Date {
  const now = new Date();
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo);
}

export function localTime(dateTime: string): string {
  const date = new Date(dateTime);
  const clock = date.toLocaleTimeString('en-GB', { timeStyle: 'short' });
  const daysAgo = [-1, 0, 1].find((days) => startOfDay(days).toDateString() === date.toDateString());
  const day = date.toLocaleDateString('en-GB', { day: 'numeric', month: 'short' });
  return daysAgo === 0 ? clock : `${daysAgo === 1 ? 'yesterday' : daysAgo ? 'tomorrow' : day} ${clock}`;
}

export const claimText = ({ agent, generation, expiresAt }: Claim) =>
  `claimed by ${oneLine(agent)} until ${time(expiresAt)} (generation ${generation})`;

type Standing = Pick<Thread, 'state' | 'stopReason' | 'stopPresumed'>;

const stateText = ({ state, stopReason, stopPresumed }: Standing) =>
  stopReason ? `${words(state)} (${stopPresumed ? 'silent' : words(stopReason)})` : words(state);

export const threadLine = ({ threadId, updatedAt, agent, place, title, ...standing }: Thread) =>
  facts(
    threadId,
    stateText(standing),
    time(updatedAt),
    agent,
    place?.repository,
    place?.branch,
    title && quoted(title),
  );

export type OfferedWork = Awaited<ReturnType<WorklogClient['unfinishedWork']>>[number];

export const offeredLine = ({
  threadId,
  worklog,
  lastSeenAt,
  agent,
  place,
  title,
  ...standing
}: OfferedWork) =>
  facts(
    worklog?.taskId ?? threadId,
    title && quoted(title),
    stateText(standing),
    time(lastSeenAt),
    agent,
    place?.branch,
  );

export const worklogLine = ({
  taskId,
  status,
  entryCount,
  updatedAt,
  agent,
  title,
  labels,
  priority,
  claim,
}: Worklog) =>
  facts(
    taskId,
    words(status),
    counted(entryCount, 'entry', 'entries'),
    time(updatedAt),
    agent,
    title && quoted(title),
    labels.join(', '),
    priority !== 0 && `priority ${priority}`,
    claim && claimText(claim),
  );

export const listedWorklog = ({ lastEntry: last, ...worklog }: Worklog & { lastEntry?: Entry | null }) =>
  lines(
    worklogLine(worklog),
    last && indented(`${words(last.kind)}: ${shorten(oneLine(printable(last)), PREVIEW_CHARACTERS)}`),
  );

export const entryHeading = ({ taskId, number, kind, createdAt, agent, title }: Entry) =>
  facts(`${taskId} #${number}`, words(kind), time(createdAt), agent, title && quoted(title));

/** A recorded entry's content already names its refs. */
const refsLine = ({ refs, recorded }: Entry) =>
  !recorded &&
  refs.length > 0 &&
  `  about ${facts(...refs.map(({ kind, value }) => `${words(kind)} ${value}`))}`;

export const entryBlock = (entry: Entry) =>
  lines(entryHeading(entry), indented(printable(entry).trimEnd()), refsLine(entry));

/** Prefixes each line with a bar, so the reader sees where the text starts and ends. */
const barred = (text: string) => revealed(text).replace(/^/gm, '    │ ');

const section = (label: string, text: Fact) => text && `    ${label}\n${barred(text)}`;

const grantText = ({ scope, allows, branch, active }: NonNullable<Approval['grant']>) =>
  facts(`this ${words(scope)} may ${allows.map(words).join(' and ')} on ${branch}`, !active && 'ended');

/** The harness by its own name, and whose key it has, unless that is just the one that `init` made. */
function askerOf({ agent, requestedBy }: Approval): string {
  if (!agent) return requestedBy;
  const title = Object.entries(HARNESS_TITLES).find(([name]) => name === agent)?.[1] ?? agent;
  return requestedBy === 'agent' ? title : `${title}, with the key ${requestedBy}`;
}

/** Leads with what could go wrong, and ends with the call itself. */
export function cardBlock(card: Approval): string {
  const field = (label: string, value: Fact) =>
    value && `    ${label.padEnd(10)}${revealed(value).replaceAll('\n', '<U+000A>')}`;
  const reported = (label: string, text: Fact) =>
    section(`${label}, as reported by the agent's machine`, text);
  const { report } = card;
  const updates = report?.updates ?? [];
  const canExpire = card.status === 'PENDING' || card.status === 'APPROVED';
  return lines(
    facts(card.id, words(card.status), canExpire && `expires ${localTime(card.expiresAt)}`),
    field('risk', `${words(card.risk)}: ${card.reason}`),
    reported('loses', report?.loses),
    ...card.warnings.map((warning) => field('warning', warning)),
    field('forbidden', card.forbidden),
    field('caller', card.callerGone && 'gone: once approved, the call runs only if the agent asks again'),
    field('caller', card.atPrompt && "asks at the harness's own prompt: answer there"),
    field('undo', report?.snapshot),
    ...updates.map(({ restore }) => field('restore', restore)),
    ...card.writes.map((write) => field('writes', write)),
    reported('repository and branch', facts(report?.repository, report?.branch)),
    reported('branches and tags that move', lines(...updates.map(updateLine))),
    reported('changes', report?.diffstat),
    reported('commits', report?.commits),
    field('tests', card.tests),
    field('task', card.task),
    field('request', card.request !== card.task && card.request),
    field('thread', card.threadId),
    field('asked by', `${askerOf(card)}, ${localTime(card.createdAt)}`),
    field('subagent', card.subagent),
    field('decided', card.decidedAt && `by ${card.decidedBy}, ${localTime(card.decidedAt)}`),
    field('', card.decidedAtPrompt && "at the harness's own prompt"),
    field('', card.grantedBy && `ahead, on the card ${card.grantedBy}`),
    field('grant', card.grant && grantText(card.grant)),
    field('note', card.note),
    field('tool', card.tool),
    field('in', card.cwd),
    barred(card.command ?? card.arguments ?? ''),
    section('with the arguments', card.command && card.arguments),
  );
}

export function yoloLine(threadId: string, window: YoloWindow | null): string {
  if (!window) return `YOLO is off in ${quoted(threadId)}.`;
  const end = window.expiresAt ? `until ${time(window.expiresAt)}` : 'with no expiry';
  return `YOLO is on in ${quoted(threadId)} ${end}, opened by ${quoted(window.openedBy)}. Git writes still ask.`;
}

function eventBody({ type, entry, approval, ledger, reason }: ActivityEvent): Fact {
  if (entry) return indented(printable(entry).trimEnd());
  if (approval) return cardBlock(approval).replace(/^/gm, '    ');
  if (type !== 'LEDGER_CHANGED') return reason && indented(oneLine(reason));
  return ledger?.nextAction && indented(`next action: ${quoted(ledger.nextAction)}`);
}

export function eventBlock(event: ActivityEvent): string {
  const { at, type, taskId, threadId, entry, outcome, agent, actor } = event;
  const heading = facts(
    time(at),
    words(entry?.kind ?? type),
    outcome && words(outcome),
    taskId && (entry ? `${taskId} #${entry.number}` : taskId),
    threadId && `thread ${threadId}`,
    agent ?? actor,
  );
  return lines(heading, eventBody(event));
}
