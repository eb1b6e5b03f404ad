import { type Caller, requireRole } from '../../domain/access.ts';
import { EVERY_EVENT } from '../../domain/activity/event.ts';
import { isCallersFault, Refusal, unavailable } from '../../domain/errors.ts';
import { identifier, type Maybe, refuseMoreItems, utterance } from '../../domain/input.ts';
import type { Presence } from '../../domain/ledger/facts.ts';
import { extracted } from '../../domain/ledger/plan.ts';
import {
  type DatedFact,
  type FactInput,
  type PresenceInput,
  readFact,
  readPresence,
} from '../../domain/ledger/read-facts.ts';
import type { Notice } from '../../domain/ledger/thread.ts';
import { newest } from '../../domain/paging.ts';
import { maskSecrets } from '../../domain/secrets.ts';
import { createCommand } from '../../domain/worklog/commands.ts';
import { enforceUuidRule, isUuid } from '../../domain/worklog/task-id.ts';
import { listEvents } from '../../store/events.ts';
import { findFactKeys, insertFactKeys } from '../../store/receipts.ts';
import type { Transaction } from '../../store/transaction.ts';
import { findAgentTasks, findWorklogsByTaskId } from '../../store/worklogs.ts';
import type { Environment } from '../environment.ts';
import { ConversationWrite } from './conversation-write.ts';
import type { LivenessService } from './liveness.ts';
import { takeNotices } from './steering.ts';
import { firstResolution, type ResolvedTurn, type TurnService } from './turns.ts';
import { WorklogKeeper } from './worklog-keeper.ts';

export interface FactsInput extends PresenceInput {
  readonly threadId: string;
  readonly facts: readonly FactInput[];
  readonly taskId?: Maybe<string>;
  readonly nextAction?: Maybe<string>;
  readonly keepsWorklog?: Maybe<boolean>;
  readonly takesNotices?: Maybe<boolean>;
  readonly backfill?: Maybe<boolean>;
}

export interface RefusedFact {
  readonly key: string;
  readonly message: string;
}

export interface RecordedFacts {
  readonly threadId: string;
  readonly resolution: ResolvedTurn | null;
  readonly notices: readonly Notice[];
  readonly held: boolean;
  readonly recorded: number;
  readonly refused: readonly RefusedFact[];
}

interface Batch {
  readonly threadId: string;
  readonly facts: readonly DatedFact[];
  readonly presence: Presence;
  readonly namedTask: string | null;
  readonly keepsWorklog: boolean;
  readonly takesNotices: boolean;
  readonly isBackfill: boolean;
}

function refusalOf(key: string, error: unknown): RefusedFact {
  if (!isCallersFault(error)) throw error;
  return { key, message: (error as Refusal).message };
}

/** Opening a harness and closing it again leaves no thread behind. */
const startsThread = ({ fact }: DatedFact) => !['START', 'END', 'GONE', 'GIT'].includes(fact.type);

async function wasDeleted(tx: Transaction, threadId: string): Promise<boolean> {
  const filter = { ...EVERY_EVENT, threadId, types: ['THREAD_DELETED' as const] };
  return (await listEvents(tx, filter, newest(1))).length > 0;
}

/** Receipts expire, and a transcript can be read again at any time, so a backfill goes by its lines. */
async function newFacts({ tx, stored }: ConversationWrite, { threadId, facts, isBackfill }: Batch) {
  if (!stored.standing && !facts.some(startsThread)) return [];
  if (isBackfill) {
    const readTo = stored.standing ? stored.thread.backfilledTo : -1;
    if (readTo === null || (!stored.standing && (await wasDeleted(tx, threadId)))) return [];
    return facts.filter(({ line }) => line !== null && line > readTo);
  }
  const seen = await findFactKeys(
    tx,
    threadId,
    facts.map(({ key }) => key),
  );
  return facts.filter(({ key }) => !seen.has(key) && seen.add(key));
}

/** A task that cannot be written to is refused before any fact is applied. */
async function checkNamedTask(tx: Transaction, taskId: string | null): Promise<void> {
  if (taskId === null || !isUuid(taskId)) return;
  const isRegistered = (await findAgentTasks(tx, [taskId])).size > 0;
  enforceUuidRule(taskId, isRegistered, (await findWorklogsByTaskId(tx, [taskId])).size > 0);
}

async function applyBatch(tx: Transaction, actor: string, batch: Batch) {
  const { threadId, presence, keepsWorklog, isBackfill } = batch;
  await checkNamedTask(tx, batch.namedTask);
  const write = await ConversationWrite.begin(tx, actor, threadId);
  const keeper = keepsWorklog ? new WorklogKeeper(write, batch.namedTask) : null;
  const facts = await newFacts(write, batch);
  const refused: RefusedFact[] = [];
  const seen = (at: number, line: number | null, place = presence.place) =>
    write.apply({ type: 'SEEN', presence: { ...presence, place }, line }, { at });
  if (facts.length === 0 && (isBackfill || !write.stored.standing))
    return { recorded: 0, refused, notices: [], held: write.thread.hold !== null };

  await keeper?.checkClaim();
  if (batch.facts.length === 0) await seen(tx.now, null);
  for (const { fact, key, turnId, line, at: sentAt } of facts) {
    if (!keepsWorklog && ['CALL', 'THOUGHT', 'GIT'].includes(fact.type)) continue;
    // A live prompt is resolved at the server's time, by which its lock ends.
    const isLive = fact.type === 'PROMPT' && !fact.isLate;
    const at = isLive ? tx.now : Math.min(sentAt ?? tx.now, tx.now);
    // Within a turn, git's own facts say whether the branch has changed.
    const place =
      key === facts[0]?.key || fact.type === 'PROMPT' || !write.thread.place ? presence.place : null;
    // A start must still find the earlier process. GONE comes from another conversation's hook.
    if (fact.type !== 'START' && fact.type !== 'GONE') await seen(at, line, place);
    try {
      await (keeper ?? write).apply(fact, { at, turnId, key });
    } catch (error) {
      // Only a change of steps can be refused, and it is refused before anything is written.
      if (fact.type !== 'STEPS') throw error;
      refused.push(refusalOf(key, error));
    }
    if (fact.type === 'START') await seen(at, line);
  }
  await keeper?.renewClaim();

  // At a start the model takes no turn, so messages wait for the prompt.
  const last = batch.facts.at(-1)?.fact.type;
  const channel = last === 'PROMPT' ? 'PROMPT' : 'TOOL_CALL';
  const notices = batch.takesNotices ? await takeNotices(write, last === 'START' ? null : channel) : [];
  await write.save();
  if (!isBackfill) {
    await insertFactKeys(
      tx,
      threadId,
      facts.map(({ key }) => key),
    );
  }
  return { recorded: facts.length - refused.length, refused, notices, held: write.thread.hold !== null };
}

export function factService({ store, log }: Environment, turns: TurnService, liveness: LivenessService) {
  /** The client keeps the facts and sends them again. Meanwhile its person's prompt must still lift the lock. */
  async function fail(caller: Caller, { threadId }: Batch, last: DatedFact | undefined, error: unknown) {
    if (error instanceof Refusal) return error;
    if (last?.fact.type === 'PROMPT' && last.turnId !== null) {
      await turns.degrade(caller, threadId, last.fact, last.turnId, error);
    }
    log.error({ err: error, threadId }, 'Facts were not recorded');
    return unavailable("The ledger cannot be read or stored; the server's log has the cause.", error);
  }

  return {
    async record(caller: Caller, input: FactsInput): Promise<RecordedFacts> {
      requireRole(caller, 'AGENT', 'record facts');
      refuseMoreItems('facts', input.facts.length, 'batchEntries');
      const threadId = identifier('threadId', input.threadId);
      const isBackfill = input.backfill ?? false;
      const presence = readPresence(isBackfill ? { ...input, process: null } : input);
      const declared = extracted(maskSecrets(utterance('nextAction', input.nextAction ?? ''))) || null;
      const unread: RefusedFact[] = [];
      const facts = input.facts.flatMap((sent) => {
        try {
          const dated = readFact(sent, presence.process, isBackfill);
          return dated.fact.type === 'PROMPT' ? { ...dated, fact: { ...dated.fact, declared } } : dated;
        } catch (error) {
          unread.push(refusalOf(sent.key, error));
          return [];
        }
      });
      const batch: Batch = {
        threadId,
        facts,
        presence,
        isBackfill,
        namedTask: input.taskId == null ? null : createCommand({ taskId: input.taskId }).taskId,
        keepsWorklog: input.keepsWorklog ?? true,
        takesNotices: input.takesNotices ?? false,
      };

      const last = isBackfill ? undefined : facts.at(-1);
      const livePrompt = last?.fact.type === 'PROMPT' && !last.fact.isLate ? last : null;
      if (livePrompt && presence.place) await liveness.check(caller);
      const work = async (tx: Transaction) => ({
        ...(await applyBatch(tx, caller.actor, batch)),
        resolution: livePrompt && (await firstResolution(tx, threadId, livePrompt.key)),
      });
      const { resolution, refused, ...stored } = await store
        .write(caller.mind.id, work, JSON.stringify(facts).length)
        .catch(async (error: unknown) => {
          throw await fail(caller, batch, last, error);
        });
      const recap = {
        threadId,
        message: '',
        automated: true,
        recordsReplies: true,
        place: presence.place,
        declared,
      };
      const answer =
        last?.fact.type === 'START'
          ? await turns.resolve(caller, recap)
          : resolution && (await turns.briefed(caller, resolution));
      const told: Notice[] =
        batch.takesNotices && answer?.notice ? [{ audience: 'PERSON', text: answer.notice }] : [];
      return {
        ...stored,
        threadId,
        notices: [...stored.notices, ...told],
        refused: [...unread, ...refused],
        resolution: answer,
      };
    },
  };
}
