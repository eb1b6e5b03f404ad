import { randomUUID } from 'node:crypto';
import { type Caller, requireRole } from '../../domain/access.ts';
import { isCallersFault, Refusal } from '../../domain/errors.ts';
import {
  agentName,
  line,
  type Maybe,
  optionalIdentifier,
  refuseMoreItems,
  repositoryName,
} from '../../domain/input.ts';
import type { CountedPage, Page, PageRequest } from '../../domain/paging.ts';
import { TokenMasker } from '../../domain/secrets.ts';
import type { WorklogChange } from '../../domain/worklog/apply-command.ts';
import {
  type Claim,
  deletedClaimOf,
  lastClaim,
  liveClaim,
  nameHash,
  refuseDelete,
} from '../../domain/worklog/claim.ts';
import {
  type ClaimInput,
  type CloseInput,
  type CreateInput,
  claimCommand,
  closeCommand,
  createCommand,
  type PushInput,
  pushCommand,
  type ReleaseInput,
  releaseCommand,
  type UpdateInput,
  updateCommand,
  type WorklogCommand,
} from '../../domain/worklog/commands.ts';
import { nameQuery } from '../../domain/worklog/search.ts';
import type { Period } from '../../domain/worklog/stats.ts';
import {
  noSuchWorklog,
  parseTaskCursor,
  readTaskId,
  readUuid,
  taskCursor,
} from '../../domain/worklog/task-id.ts';
import { wordlessTaskId } from '../../domain/worklog/upgrade.ts';
import type {
  AgentTask,
  DeletedWorklog,
  Entry,
  Worklog,
  WorklogStatus,
} from '../../domain/worklog/worklog.ts';
import type { Scope } from '../../store/database.ts';
import { renameTaskInEvents } from '../../store/erasure.ts';
import { findReceipt, insertReceipt } from '../../store/receipts.ts';
import { newId } from '../../store/rows.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Chore } from '../../store/upkeep.ts';
import { listWorklogs, totalOfWorklogs, type WorklogFilter } from '../../store/worklog-lists.ts';
import {
  findAgentTasks,
  findAgentTasksById,
  findHiddenWorklog,
  findWorklogs,
  findWorklogsByTaskId,
  hideWorklog,
  insertAgentTask,
  listAgentTasks,
  purgeChunk,
  saveDeletedClaims,
} from '../../store/worklogs.ts';
import type { Environment } from '../environment.ts';
import { ConversationWrite } from '../ledger/conversation-write.ts';
import { adoptLedger, endLinkedWork, forgetWorklog } from '../ledger/linked-worklog.ts';
import { itself, readKeyedPage, readPage } from '../pages.ts';
import type { Claimed } from './queue.ts';
import { changeWorklog, changeWorklogs } from './worklog-changes.ts';

/** About what a waiting command holds in memory beside its content. */
const COMMAND_BYTES = 500;

export type Pushed = WorklogChange & { readonly entry: Entry };

export interface DeleteInput {
  readonly taskId: string;
  readonly claimGeneration?: Maybe<number>;
  readonly idempotencyKey?: Maybe<string>;
}

/** The period is that of a worklog's latest activity. */
export interface WorklogListing extends PageRequest, Period {
  readonly status?: Maybe<WorklogStatus>;
  /** Only worklogs with no activity after this time; ACTIVE ones, unless `status` says otherwise. */
  readonly quietSince?: Maybe<number>;
  /** Only worklogs with no live claim; ACTIVE ones, unless `status` says otherwise. */
  readonly unclaimed?: Maybe<boolean>;
  /** Only worklogs whose work is not done; ACTIVE ones, unless `status` says otherwise. */
  readonly unfinished?: Maybe<boolean>;
  /** Their first or their latest agent. */
  readonly agent?: Maybe<string>;
  readonly repository?: Maybe<string>;
  /** Each of its words is somewhere in the title or the task id. */
  readonly text?: Maybe<string>;
}

/** Hides a worklog at once. PURGE then removes its entries. */
export async function deleteWorklog(
  tx: Transaction,
  actor: string,
  worklog: Worklog,
  isByHolder = false,
): Promise<void> {
  const claim = deletedClaimOf(worklog, isByHolder, tx.now);
  if (claim) await saveDeletedClaims(tx, [claim]);
  await forgetWorklog(tx, actor, worklog);
  await hideWorklog(tx, worklog);
  const taskId = wordlessTaskId(worklog);
  if (taskId !== worklog.taskId) await renameTaskInEvents(tx, worklog, taskId);
  tx.record({ type: 'WORKLOG_DELETED', actor, taskId, worklogId: worklog.id });
}

export const PURGE: Chore = {
  name: 'purge deleted worklogs',
  erases: true,
  isDue: async (scope) => (await findHiddenWorklog(scope)) !== null,
  step: purgeChunk,
};

/** It rewrites the whole index, so a delete does not wait for it, and many deletes share one. */
export const COMPACTION: Chore = {
  name: 'compact the search index',
  erases: true,
  isDue: (scope) => scope.dialect.needsCompaction(scope),
  step: (tx) => tx.dialect.compact(tx),
};

export function worklogService({ store }: Environment) {
  function submit({ mind, actor }: Caller, commands: WorklogCommand[]): Promise<WorklogChange[]> {
    const bytes = commands.reduce((sum, command) => sum + COMMAND_BYTES + (command.content?.length ?? 0), 0);
    return store.writeTogether(mind.id, changeWorklogs, { actor, commands }, bytes);
  }

  async function change<Input>(caller: Caller, command: (input: Input) => WorklogCommand, input: Input) {
    requireRole(caller, 'AGENT', 'write worklogs');
    const [result] = await submit(caller, [command(input)]);
    return result as WorklogChange;
  }

  /** Claims a task and gives its ledger to the thread, both or neither. */
  function claimInto(caller: Caller, threadId: string, input: ClaimInput): Promise<Worklog> {
    requireRole(caller, 'AGENT', 'write worklogs');
    const command = claimCommand(input);
    return store.write(caller.mind.id, async (tx) => {
      const write = await ConversationWrite.begin(tx, caller.actor, threadId);
      const worklog = await write.change(command);
      await adoptLedger(write, worklog, (lastClaim(worklog) as Claim).agent);
      await write.save();
      return worklog;
    });
  }

  const find = async ({ mind }: Caller, taskId: string): Promise<Worklog | null> =>
    (await store.load(mind.id, findWorklogsByTaskId, readTaskId(taskId))) ?? null;

  return {
    push: (caller: Caller, input: PushInput) => change(caller, pushCommand, input) as Promise<Pushed>,
    create: (caller: Caller, input: CreateInput) => change(caller, createCommand, input),
    update: (caller: Caller, input: UpdateInput) => change(caller, updateCommand, input),

    async close(caller: Caller, input: CloseInput): Promise<WorklogChange> {
      requireRole(caller, 'AGENT', 'write worklogs');
      const { mind, actor } = caller;
      const command = closeCommand(input);
      const work = async (tx: Transaction) => {
        const [change] = (await changeWorklog(tx, { actor, commands: [command] })) as [WorklogChange];
        if (change.events.includes('WORKLOG_CLOSED')) await endLinkedWork(tx, actor, change.worklog);
        return change;
      };
      return store.write(mind.id, work, COMMAND_BYTES + (command.content?.length ?? 0));
    },

    async claim(caller: Caller, input: ClaimInput & { threadId?: Maybe<string> }): Promise<Claimed> {
      if (input.takeOver) requireRole(caller, 'OPERATOR', 'take over a claim');
      const threadId = optionalIdentifier('threadId', input.threadId);
      const worklog =
        threadId === null
          ? (await change(caller, claimCommand, input)).worklog
          : await claimInto(caller, threadId, input);
      return { worklog, claim: lastClaim(worklog) as Claim };
    },

    async release(caller: Caller, input: ReleaseInput): Promise<WorklogChange> {
      if (input.claimGeneration == null)
        requireRole(caller, 'OPERATOR', 'release a claim without its generation');
      return change(caller, releaseCommand, input);
    },

    /** Each result has its worklog as the whole batch left it: a client's cache keeps one state for each id. */
    async pushMany(caller: Caller, inputs: readonly PushInput[]): Promise<Pushed[]> {
      requireRole(caller, 'AGENT', 'write worklogs');
      refuseMoreItems('entries', inputs.length, 'batchEntries');
      const commands = inputs.map((input, index) => {
        try {
          return pushCommand(input);
        } catch (error) {
          if (!isCallersFault(error)) throw error;
          const { code, message, details } = error as Refusal;
          throw new Refusal(code, `entries[${index}]: ${message}`, {
            ...details,
            field: `entries[${index}]`,
          });
        }
      });
      const results = commands.length === 0 ? [] : ((await submit(caller, commands)) as Pushed[]);
      const last = new Map(results.map(({ worklog }) => [worklog.id, worklog]));
      return results.map((result) => ({ ...result, worklog: last.get(result.worklog.id) ?? result.worklog }));
    },

    /** With an idempotency key, a repeated call gets the first answer and spares a worklog that was made since. */
    async delete(caller: Caller, input: DeleteInput): Promise<DeletedWorklog> {
      requireRole(caller, 'AGENT', 'delete worklogs');
      const taskId = readTaskId(input.taskId);
      const key = optionalIdentifier('idempotencyKey', input.idempotencyKey);
      const generation = input.claimGeneration ?? null;
      const receiptName = key === null ? null : { threadId: nameHash(taskId), kind: 'DELETE' as const, key };
      const deleted = await store.write(caller.mind.id, async (tx) => {
        const earlier = receiptName && (await findReceipt(tx, receiptName));
        if (earlier) return earlier;
        const worklog = (await findWorklogsByTaskId(tx, [taskId])).get(taskId);
        if (!worklog) throw noSuchWorklog(taskId);
        refuseDelete(worklog, caller.role === 'OPERATOR', generation, tx.now);
        await deleteWorklog(tx, caller.actor, worklog, generation !== null);
        const receipt = { id: worklog.id, entryCount: worklog.entryCount };
        if (receiptName) await insertReceipt(tx, receiptName, receipt);
        return receipt;
      });
      await store.upkeep.run(caller.mind.id, PURGE);
      return { ...deleted, taskId };
    },

    find,

    /** For interfaces where a missing worklog is an error and not a null. */
    async require(caller: Caller, taskId: string): Promise<Worklog> {
      const worklog = await find(caller, taskId);
      if (!worklog) throw noSuchWorklog(readTaskId(taskId));
      return worklog;
    },

    byId: async ({ mind }: Caller, id: string) => (await store.load(mind.id, findWorklogs, id)) ?? null,

    liveClaim: async ({ mind }: Caller, worklog: Worklog): Promise<Claim | null> =>
      worklog.claimAgent === null ? null : liveClaim(worklog, await store.now(mind.id)),

    /** Latest activity first. */
    async list({ mind }: Caller, listing: WorklogListing): Promise<CountedPage<Worklog>> {
      const ends = [listing.quietSince, listing.until].filter((time) => time != null);
      const filter: WorklogFilter = {
        status:
          listing.status ??
          (listing.quietSince != null || listing.unclaimed || listing.unfinished ? 'ACTIVE' : null),
        agent: agentName(listing.agent),
        repository: repositoryName(listing.repository),
        unfinished: listing.unfinished ?? false,
        words: nameQuery(listing.text),
        activeSince: listing.since ?? null,
        quietSince: ends.length > 0 ? Math.min(...ends) : null,
        unclaimedAt: listing.unclaimed ? await store.now(mind.id) : null,
      };
      // Text, or a count over a period, can read many rows.
      const read = <Result>(query: (scope: Scope) => Promise<Result>) =>
        filter.words.length > 0 || filter.unfinished || ends.length > 0 || filter.activeSince !== null
          ? store.roundRobin(mind.id, () => store.read(mind.id, query))
          : store.read(mind.id, query);
      const page = await readPage(store, mind, listing, {
        order: 'desc',
        fetch: (range) => read((scope) => listWorklogs(scope, filter, range)),
        node: itself,
      });
      let total: Promise<number> | undefined;
      return { ...page, count: () => (total ??= read((scope) => totalOfWorklogs(scope, filter))) };
    },

    /** Registering a UUID again gives the first task, so the call is safe to retry. */
    async registerTask(caller: Caller, input: { uuid?: Maybe<string>; title: string }): Promise<AgentTask> {
      requireRole(caller, 'AGENT', 'register tasks');
      const uuid = input.uuid == null ? randomUUID() : readUuid(input.uuid);
      const title = new TokenMasker().mask(line('title', input.title));
      return store.write(caller.mind.id, async (tx) => {
        const registered = (await findAgentTasks(tx, [uuid])).get(uuid);
        if (registered) return registered;
        const task = { id: newId(), uuid, title, createdAt: tx.now };
        await insertAgentTask(tx, task);
        tx.record({ type: 'TASK_REGISTERED', actor: caller.actor, taskId: uuid });
        return task;
      });
    },

    /** Newest first. */
    async listTasks({ mind }: Caller, request: PageRequest): Promise<Page<AgentTask>> {
      const { rows, ...ends } = await readKeyedPage(request, 'desc', parseTaskCursor, (window) =>
        store.read(mind.id, (scope) => listAgentTasks(scope, window)),
      );
      return { edges: rows.map((task) => ({ cursor: taskCursor(task), node: task })), ...ends };
    },

    taskById: async ({ mind }: Caller, id: string) =>
      (await store.load(mind.id, findAgentTasksById, id)) ?? null,

    findTask: async ({ mind }: Caller, uuid: string) =>
      (await store.load(mind.id, findAgentTasks, readTaskId(uuid))) ?? null,
  };
}
