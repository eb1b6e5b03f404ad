import { EVERY_EVENT } from '../../domain/activity/event.ts';
import { newest } from '../../domain/paging.ts';
import { counted, quoted } from '../../domain/text.ts';
import { checkChain } from '../../domain/worklog/hash-chain.ts';
import { worklogTerm } from '../../domain/worklog/search-terms.ts';
import type { Entry } from '../../domain/worklog/worklog.ts';
import { countMissingKeys } from '../../store/block-keys.ts';
import {
  findEntriesWithoutEvent,
  findEntriesWithoutWorklog,
  findEventGaps,
  findEventsWithoutSubject,
  findMiscountedLedgers,
} from '../../store/consistency.ts';
import { findMiscounts } from '../../store/counts.ts';
import { type Database, readSnapshot, type Scope } from '../../store/database.ts';
import { findEntries, nextChunk } from '../../store/entries.ts';
import { listEvents } from '../../store/events.ts';
import { findLedgers } from '../../store/ledgers.ts';
import { countRows, rowPages } from '../../store/mind-rows.ts';
import { findByTerms } from '../../store/search.ts';
import { listWholeMinds, type MindRow } from '../../store/staged-minds.ts';
import { type Progress, requireMind } from './export-mind.ts';

export interface MindSummary {
  readonly name: string;
  readonly worklogs: number;
  readonly entries: number;
  readonly events: number;
  readonly ledgers: number;
  readonly problems: number;
}

export interface VerifyListener {
  readonly onProblem: (mind: string, problem: string) => void;
  readonly onMind: (summary: MindSummary) => void;
  /** Counts the entries of the mind that is being checked. */
  readonly onProgress: Progress;
}

async function* worklogProblems(scope: Scope, onEntries: (count: number) => void): AsyncGenerator<string> {
  for await (const worklogs of rowPages(scope, 'worklog')) {
    for (const worklog of worklogs) {
      const terms = [worklogTerm(worklog.id)];
      let unindexed = 0;
      async function* chunks(): AsyncGenerator<Entry[]> {
        for (let above = 0; ; ) {
          const positions = await nextChunk(scope, worklog.id, above);
          const last = positions.at(-1);
          if (last === undefined) return;
          const range = { above, below: last + 1, order: 'asc', take: positions.length } as const;
          unindexed += positions.length - (await findByTerms(scope, terms, range)).length;
          const entries = await findEntries(scope, positions);
          yield positions.flatMap((position) => entries.get(position) ?? []);
          onEntries(positions.length);
          above = last;
        }
      }

      const { intact, firstBrokenNumber } = await checkChain(worklog, chunks());
      const name = `Worklog ${quoted(worklog.taskId)}`;
      if (!intact) yield `${name} has a broken chain: entry ${firstBrokenNumber} is altered or missing.`;
      if (unindexed > 0)
        yield `${name} has ${counted(unindexed, 'entry', 'entries')} that search cannot find.`;
    }
  }
  for (const { of, total, rows } of await findMiscounts(scope))
    yield `The running total of ${of} is ${total}, but there are ${rows}.`;
  const unkeyed = await countMissingKeys(scope);
  if (unkeyed > 0) yield `The tables that filters read lack ${counted(unkeyed, 'row')}.`;
}

async function* eventProblems(scope: Scope, mind: MindRow): AsyncGenerator<string> {
  const start = { position: mind.prunedPosition, stamp: mind.prunedStamp ?? mind.stamp };
  for (const at of await findEventGaps(scope, start.position, mind.lastPosition))
    yield `Events are missing from ${at} on.`;
  const [last = start] = await listEvents(scope, EVERY_EVENT, newest(1));
  if (last.position !== mind.lastPosition || last.stamp !== mind.lastStamp) {
    yield `The last event is not the one that the mind records, at ${mind.lastPosition}.`;
  }
  for (const at of await findEntriesWithoutEvent(scope, start.position))
    yield `The entry at position ${at} has no event.`;
  for (const at of await findEntriesWithoutWorklog(scope))
    yield `The entry at position ${at} has no worklog.`;
  for (const at of await findEventsWithoutSubject(scope)) yield `What event ${at} points at is missing.`;
}

async function* ledgerProblems(scope: Scope, mind: MindRow): AsyncGenerator<string> {
  const nameOf = (ledger: { id: string; threadId: string }) =>
    `Ledger ${ledger.id} of thread ${quoted(ledger.threadId)}`;
  for await (const rows of rowPages(scope, 'ledger')) {
    const ids = rows.map((row) => row.id);
    const ledgers = await findLedgers(scope, ids);
    for (const row of rows) {
      if (ledgers.get(row.id) instanceof Error) yield `${nameOf(row)} cannot be read.`;
    }
  }
  for (const ledger of await findMiscountedLedgers(scope, mind.prunedPosition)) {
    yield `${nameOf(ledger)} is at version ${ledger.version}, but has ${counted(ledger.events, 'event')}.`;
  }
}

async function verifyMind(scope: Scope, mind: MindRow, listener: VerifyListener): Promise<MindSummary> {
  const entries = await countRows(scope, 'entry');
  let checked = 0;
  const onEntries = (count: number) => {
    checked += count;
    listener.onProgress(checked, entries);
  };
  let problems = 0;
  for (const check of [
    worklogProblems(scope, onEntries),
    eventProblems(scope, mind),
    ledgerProblems(scope, mind),
  ]) {
    for await (const problem of check) {
      problems += 1;
      listener.onProblem(mind.name, problem);
    }
  }
  return {
    name: mind.name,
    worklogs: await countRows(scope, 'worklog'),
    entries,
    events: await countRows(scope, 'event'),
    ledgers: await countRows(scope, 'ledger'),
    problems,
  };
}

/** Checks one mind, or all. It reads a snapshot, so writes in flight cannot look like damage. */
export function verifyMinds(
  database: Database,
  name: string | undefined,
  listener: VerifyListener,
): Promise<void> {
  return readSnapshot(database, async (snapshot) => {
    const minds =
      name === undefined ? await listWholeMinds(snapshot.db) : [await requireMind(snapshot.db, name)];
    for (const mind of minds) {
      listener.onMind(await verifyMind({ ...snapshot, mindId: mind.id }, mind, listener));
    }
  });
}
