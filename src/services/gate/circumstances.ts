import { filesOfOther, goAheadOf, lastTestOf, worksIn } from '../../domain/gate/circumstances.ts';
import type { GateRequest } from '../../domain/gate/tool-call.ts';
import type { CardCircumstances } from '../../domain/gate/warnings.ts';
import { requestsOf, type Thread } from '../../domain/ledger/thread.ts';
import { liveClaim } from '../../domain/worklog/claim.ts';
import { listLatestThreadsIn, listLatestTurns, listRecordedWork } from '../../store/card-circumstances.ts';
import type { Scope } from '../../store/database.ts';
import { conversationOf } from '../../store/ledgers.ts';
import { findWorklogs } from '../../store/worklogs.ts';
import { isGone } from '../../system/processes.ts';

const workOf = async (scope: Scope, { worklogId }: Thread) =>
  worklogId ? listRecordedWork(scope, worklogId) : [];

/** Between turns an agent lives while it holds its claim, which it gives up when its session ends. */
async function isLive(scope: Scope, { turn, process, worklogId, lastSeenAt }: Thread, now: number) {
  if (!worklogId || (process && (await isGone(process, lastSeenAt)))) return false;
  if (turn.phase === 'OPEN') return true;
  const worklog = (await findWorklogs(scope, [worklogId])).get(worklogId);
  return worklog !== undefined && liveClaim(worklog, now) !== null;
}

export async function circumstancesOf(
  scope: Scope,
  { threadId, report, now }: Pick<GateRequest, 'threadId' | 'report'> & { now: number },
): Promise<CardCircumstances> {
  const conversation = await conversationOf(scope, threadId);
  const { thread, ledger } = conversation;
  const work = await workOf(scope, thread);

  const repository = report?.repository ?? thread.place?.repository;
  const root = report?.worktree ?? thread.place?.directory;
  const branch = report?.branch ?? thread.place?.branch ?? null;
  const isStorable = repository?.isWellFormed() && !repository.includes('\0');
  const neighbours =
    repository && isStorable && report?.files?.length ? await listLatestThreadsIn(scope, repository) : [];
  const others: { agent: string; files: string[] }[] = [];
  for (const other of neighbours) {
    const isBeside =
      other.threadId !== threadId && root && worksIn(other, root, branch, thread.process?.machine);
    if (!isBeside || !(await isLive(scope, other, now))) continue;
    const files = filesOfOther([thread, work], [other, await workOf(scope, other)]);
    others.push({ agent: other.agent ?? other.threadId, files });
  }

  return {
    task: ledger?.goal ?? null,
    request: requestsOf(thread).latest,
    goAhead: goAheadOf(await listLatestTurns(scope, threadId), conversation),
    lastTest: lastTestOf(thread, work),
    others,
  };
}
