import type { EntryKind } from '../worklog/worklog.ts';
import type { Ledger } from './ledger.ts';
import { endedSteps } from './plan.ts';

/** What a change to a ledger appends to the worklog that it is linked to. */
export function linkedEntries(before: Ledger | null, after: Ledger): { kind: EntryKind; content: string }[] {
  const entries = endedSteps(before?.steps ?? [], after.steps).map(({ number, status, text, result }) => ({
    kind: (status === 'DONE' ? 'PROGRESS' : 'ERROR') as EntryKind,
    content: `Step ${number} ${status.toLowerCase()}: ${text}${result ? `\n${result}` : ''}`,
  }));
  if (after.status === 'COMPLETED') {
    entries.push({ kind: 'CLOSE', content: `Ledger completed${after.goal ? `: ${after.goal}` : '.'}` });
  }
  return entries;
}
