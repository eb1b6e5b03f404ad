// Which revision of each waiting card this machine last showed, so that `approve ID` approves only what was seen.
import { join } from 'node:path';
import type { Approval } from '../../client/types.ts';
import { xdgFolder } from '../../client/user-settings.ts';
import { readJson, writeWhole } from '../../harness/local-state.ts';

const MOST_CARDS = 500;

const file = () => join(xdgFolder('STATE', process.env), 'worklog', 'cli', 'shown-cards');
const read = () => readJson<Record<string, number>>(file()) ?? {};

export const shownRevision = (id: string): number | undefined => read()[id];

export function noteShown({ id, status, revision }: Approval): void {
  if (status !== 'PENDING') return;
  const shown = read();
  if (shown[id] === revision) return;
  const entries = Object.entries({ ...shown, [id]: revision });
  writeWhole(file(), JSON.stringify(Object.fromEntries(entries.slice(-MOST_CARDS))));
}
