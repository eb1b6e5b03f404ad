import { randomUUID } from 'node:crypto';
import { type Caller, requireRole } from '../domain/access.ts';
import { isCallersFault, Refusal } from '../domain/errors.ts';
import { line, type Maybe, optionalIdentifier, refuseMoreItems } from '../domain/input.ts';
import type { Page, PageRequest } from '../domain/paging.ts';
import type { WorklogChange } from '../domain/worklog/apply-command.ts';
import {
  type CloseInput,
  type CreateInput,
  closeCommand,
  createCommand,
  type PushInput,
  pushCommand,
  type WorklogCommand,
} from '../domain/worklog/commands.ts';
import { noSuchWorklog, readTaskId, readUuid } from '../domain/worklog/task-id.ts';
import type { AgentTask, DeletedWorklog, Entry, Worklog, WorklogStatus } from '../domain/worklog/worklog.ts';
import { purgeEntries } from '../store/entries.ts';
import { newId } from '../store/random.ts';
import { findReceipt, insertReceipt } from '../store/receipts.ts';
import {
  findAgentTasks,
  findWorklogs,
  findWorklogsByTaskId,
  hideWorklog,
  insertAgentTask,
  listHiddenWorklogs,
  listWorklogs,
  removeWorklog,
} from '../store/worklogs.ts';
import type { Environment } from './environment.ts';
import { itself, readPage } from './pages.ts';
import { changeWorklogs } from './worklog-changes.ts';

/** About what a waiting command holds in memory beside its content. */
const COMMAND_BYTES = 500;

export type Pushed = WorklogChange & { readonly entry: Entry };

export interface WorklogListing extends PageRequest {
  readonly status?: Maybe<WorklogStatus>;
  /** Only worklogs with no activity after this time; ACTIVE ones, unless `status` says otherwise. */
  readonly quietSince?: Maybe<number>;
}

export function worklogService({ store, log }: Environment) {
  function submit({ mind, actor }: Caller, commands: WorklogCommand[]): Promise<WorklogChange[]> {
    const bytes = commands.reduce((sum, command) => sum + COMMAND_BYTES + (command.content?.length ?? 0), 0);
    return store.writeTogether(mind.id, changeWorklogs, { actor, commands }, bytes);
  }

  async function change<Input>(caller: Caller, command: (input: Input) => WorklogCommand, input: Input) {
    requireRole(caller, 'AGENT', 'write worklogs');
    const [result] = await submit(caller, [command(input)]);
    return result as WorklogChange;
  }

  /** In many small commits, so that other writes are not held up. A purge that fails resumes at the next start. */
  async function purge(mindId: number, worklogId: string): Promise<void> {
    try {
      while (await store.write(mindId, (tx) => purgeEntries(tx, worklogId)));
      await store.write(mindId, (tx) => removeWorklog(tx, worklogId));
    } catch (error) {
      log.warn({ err: error, worklogId }, 'A deleted worklog is hidden but not yet purged');
    }
  }

  const find = async ({ mind }: Caller, taskId: string): Promise<Worklog | null> =>
    (await store.load(mind.id, findWorklogsByTaskId, readTaskId(taskId))) ?? null;

  return {
    push: (caller: Caller, input: PushInput) => change(caller, pushCommand, input) as Promise<Pushed>,
    create: (caller: Caller, input: CreateInput) => change(caller, createCommand, input),
    close: (caller: Caller, input: CloseInput) => change(caller, closeCommand, input),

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
      return commands.length === 0 ? [] : ((await submit(caller, commands)) as Pushed[]);
    },

    /** With a idempotency key, a repeated call gets the first answer and spares a worklog that was made since. */
    async delete(caller: Caller, rawTaskId: string, idempotencyKey?: Maybe<string>): Promise<DeletedWorklog> {
      requireRole(caller, 'AGENT', 'delete worklogs');
      const taskId = readTaskId(rawTaskId);
      const key = optionalIdentifier('idempotencyKey', idempotencyKey);
      const receiptName = key === null ? null : { threadId: taskId, kind: 'DELETE' as const, key };
      const deleted = await store.write(caller.mind.id, async (tx) => {
        const earlier = receiptName && (await findReceipt(tx, receiptName));
        if (earlier) return earlier;
        const worklog = (await findWorklogsByTaskId(tx, [taskId])).get(taskId);
        if (!worklog) throw noSuchWorklog(taskId);
        await hideWorklog(tx, worklog.id);
        tx.record({ type: 'WORKLOG_DELETED', actor: caller.actor, taskId, worklogId: worklog.id });
        const receipt = { id: worklog.id, taskId, entryCount: worklog.entryCount };
        if (receiptName) await insertReceipt(tx, receiptName, receipt);
        return receipt;
      });
      await purge(caller.mind.id, deleted.id);
      return deleted;
    },

    async resumePurges(): Promise<void> {
      for (const { mindId, id } of await store.readUnscoped(listHiddenWorklogs)) await purge(mindId, id);
    },

    find,

    /** For interfaces where a missing worklog is an error and not a null. */
    async require(caller: Caller, taskId: string): Promise<Worklog> {
      const worklog = await find(caller, taskId);
      if (!worklog) throw noSuchWorklog(readTaskId(taskId));
      return worklog;
    },

    byId: async ({ mind }: Caller, id: string) => (await store.load(mind.id, findWorklogs, id)) ?? null,

    /** Latest activity first. */
    list({ mind }: Caller, listing: WorklogListing): Promise<Page<Worklog>> {
      const quietSince = listing.quietSince ?? null;
      const status = listing.status ?? (quietSince === null ? null : 'ACTIVE');
      return readPage(store, mind, listing, {
        order: 'desc',
        fetch: (range) => store.read(mind.id, (scope) => listWorklogs(scope, { status, quietSince }, range)),
        node: itself,
      });
    },

    /** Registering a UUID again gives the first task, so the call is safe to retry. */
    async registerTask(caller: Caller, input: { uuid?: Maybe<string>; title: string }): Promise<AgentTask> {
      requireRole(caller, 'AGENT', 'register tasks');
      const uuid = input.uuid == null ? randomUUID() : readUuid(input.uuid);
      const title = line('title', input.title);
      return store.write(caller.mind.id, async (tx) => {
        const registered = (await findAgentTasks(tx, [uuid])).get(uuid);
        if (registered) return registered;
        const task = { id: newId(), uuid, title, createdAt: tx.now };
        await insertAgentTask(tx, task);
        return task;
      });
    },

    findTask: async ({ mind }: Caller, uuid: string) =>
      (await store.load(mind.id, findAgentTasks, readTaskId(uuid))) ?? null,
  };
}
