import { type Caller, requireRole } from '../../domain/access.ts';
import { Refusal } from '../../domain/errors.ts';
import { identifier, type Maybe, optionalLine } from '../../domain/input.ts';
import { readWorkName } from '../../domain/language/message/resumption.ts';
import { openWork } from '../../domain/ledger/offers.ts';
import { type PresenceInput, readPresence } from '../../domain/ledger/read-facts.ts';
import type { Place } from '../../domain/ledger/thread.ts';
import { liveClaim } from '../../domain/worklog/claim.ts';
import { closeCommand } from '../../domain/worklog/commands.ts';
import type { Scope } from '../../store/database.ts';
import type { Environment } from '../environment.ts';
import { agentOf, ConversationWrite } from './conversation-write.ts';
import { endLinkedWork } from './linked-worklog.ts';
import type { LivenessService } from './liveness.ts';
import { threadIdsAt, unfinishedAmong, workWithId } from './surroundings.ts';

const MOST_LISTED = 20;

async function threadIdsFor(scope: Scope, place: Place | null, words: string | null, now: number) {
  if (words !== null) {
    const work = await workWithId(scope, words, '');
    if (work) return work.thread.threadId ? [work.thread.threadId] : [];
  }
  if (!place) return [];
  const name = words === null ? null : readWorkName(words);
  const works = await unfinishedAmong(scope, await threadIdsAt(scope, place, name !== null));
  return openWork(works, place, name, now).map(({ thread }) => thread.threadId);
}

export function offerService({ store }: Environment, liveness: LivenessService) {
  return {
    /** The threads whose work a new conversation in the place could take, best first. */
    async list(caller: Caller, input: Pick<PresenceInput, 'place'> & { words?: Maybe<string> }) {
      const { place } = readPresence(input);
      const words = optionalLine('words', input.words);
      await liveness.check(caller);
      const now = await store.now(caller.mind.id);
      const threadIds = await store.read(caller.mind.id, (scope) => threadIdsFor(scope, place, words, now));
      return threadIds.slice(0, MOST_LISTED);
    },

    /** A worklog that was pushed by hand, or that another agent holds, stays open. */
    async dismiss(caller: Caller, rawThreadId: string): Promise<string> {
      requireRole(caller, 'AGENT', 'dismiss work');
      const threadId = identifier('threadId', rawThreadId);
      await store.write(caller.mind.id, async (tx) => {
        const write = await ConversationWrite.begin(tx, caller.actor, threadId);
        if (!write.stored.standing) {
          throw new Refusal(
            'NOT_FOUND',
            `There is no thread "${threadId}". List the threads to check the id.`,
          );
        }
        const worklog = await write.worklog(write.ledger?.link?.worklogId);
        const agent = agentOf(write.thread);
        await write.apply({ type: 'DISMISSED' });
        const closes =
          worklog?.status === 'ACTIVE' &&
          worklog.recorded &&
          (liveClaim(worklog, tx.now)?.agent ?? agent) === agent;
        const closed =
          closes &&
          (await write.change(
            closeCommand({ taskId: worklog.taskId, status: 'ABANDONED', content: 'Dismissed.' }),
          ));
        await write.save();
        if (closed) await endLinkedWork(tx, caller.actor, closed);
      });
      return threadId;
    },
  };
}
