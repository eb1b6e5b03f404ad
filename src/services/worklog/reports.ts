import type { Caller } from '../../domain/access.ts';
import { handOverBriefing, recordedBriefing } from '../../domain/briefing/recorded-briefing.ts';
import { Budget } from '../../domain/budget.ts';
import { isCallersFault } from '../../domain/errors.ts';
import type { Maybe } from '../../domain/input.ts';
import { briefingRoom, handOverLead, withBriefing } from '../../domain/ledger/context.ts';
import { briefing, briefingSize } from '../../domain/worklog/briefing.ts';
import { checkChain, type Integrity } from '../../domain/worklog/hash-chain.ts';
import { type TranscriptFormat, transcriptEntry, transcriptHead } from '../../domain/worklog/transcript.ts';
import type { Entry, Worklog } from '../../domain/worklog/worklog.ts';
import type { Scope } from '../../store/database.ts';
import { findEntries, nextChunk } from '../../store/entries.ts';
import { findWorklogs } from '../../store/worklogs.ts';
import type { Environment } from '../environment.ts';
import type { LedgerService } from '../ledger/ledgers.ts';
import { pushedEntries, recordedWork } from './briefing-sources.ts';
import { deletedWhileReading } from './entries.ts';

const HEADING_BYTES = 50;

/** What is computed from a whole worklog: its transcript, its integrity and its briefing. */
export function reportService({ store, log }: Environment, ledgers: LedgerService) {
  /** The entries that the worklog had when it was read, oldest first, in chunks of bounded size. */
  async function* chunks({ mind }: Pick<Caller, 'mind'>, worklog: Worklog): AsyncGenerator<Entry[]> {
    for (let above = 0; ; ) {
      const entries = await store.roundRobin(mind.id, () =>
        store.read(mind.id, async (scope) => {
          const positions = (await nextChunk(scope, worklog.id, above)).filter(
            (at) => at <= worklog.position,
          );
          const found = await findEntries(scope, positions);
          if (found.size === 0 && (await findWorklogs(scope, [worklog.id])).size === 0)
            throw deletedWhileReading();
          return positions.flatMap((position) => found.get(position) ?? []);
        }),
      );
      const last = entries.at(-1);
      if (!last) return;
      yield entries;
      above = last.position;
    }
  }

  async function* transcriptParts(
    caller: Caller,
    worklog: Worklog,
    format: TranscriptFormat,
  ): AsyncGenerator<string> {
    yield transcriptHead(worklog, format);
    for await (const entries of chunks(caller, worklog)) {
      yield entries.map((entry) => transcriptEntry(entry, format)).join('');
    }
  }

  /** A sibling needs the entries most when something is broken. */
  const ledgerOf = (caller: Caller, worklog: Worklog, budget: Budget) =>
    ledgers.linkedTo(caller, worklog, budget).catch((error: unknown) => {
      if (isCallersFault(error)) throw error;
      log.error({ err: error, worklogId: worklog.id }, 'A briefing goes without its ledger');
      return 'UNREADABLE' as const;
    });

  const inTurn = ({ mind }: Caller, read: (scope: Scope) => Promise<string>) =>
    store.roundRobin(mind.id, () => store.read(mind.id, read));

  return {
    chunks,
    transcriptParts,

    async transcript(
      caller: Caller,
      worklog: Worklog,
      format: TranscriptFormat,
      budget: Budget,
    ): Promise<string> {
      let prepaid = worklog.bytes + worklog.entryCount * HEADING_BYTES;
      budget.spend(prepaid);
      let text = '';
      for await (const part of transcriptParts(caller, worklog, format)) {
        // Titles and indentation can make a transcript several times the size of its content.
        const bytes = Buffer.byteLength(part);
        budget.spend(Math.max(bytes - prepaid, 0));
        prepaid = Math.max(prepaid - bytes, 0);
        text += part;
      }
      return text;
    },

    integrity: (caller: Pick<Caller, 'mind'>, worklog: Worklog): Promise<Integrity> =>
      checkChain(worklog, chunks(caller, worklog)),

    async briefing(
      caller: Caller,
      worklog: Worklog,
      maxChars: Maybe<number>,
      budget: Budget,
    ): Promise<string> {
      const size = briefingSize(maxChars);
      budget.spend(size);
      const ledger = await ledgerOf(caller, worklog, budget);
      const now = await store.now(caller.mind.id);
      return inTurn(caller, async (scope) => {
        const work = await recordedWork(scope, worklog, size, null);
        if (work) return recordedBriefing({ ...work, ledger }, size, now);
        return briefing({ worklog, ledger, ...(await pushedEntries(scope, worklog, size)) }, size);
      });
    },

    /** The context of a turn in which `threadId` took the worklog's task over, with its briefing. */
    async handOver(caller: Caller, worklog: Worklog, threadId: string, context: string): Promise<string> {
      const ledger = await ledgerOf(caller, worklog, new Budget());
      return inTurn(caller, async (scope) => {
        const lead = handOverLead(context);
        const work = await recordedWork(scope, worklog, briefingRoom(lead), threadId);
        if (work) return withBriefing(lead, handOverBriefing({ ...work, ledger }, briefingRoom(lead)));
        const size = briefingRoom(context);
        const entries = await pushedEntries(scope, worklog, size);
        return withBriefing(context, briefing({ worklog, ledger: null, ...entries }, size));
      });
    },
  };
}
