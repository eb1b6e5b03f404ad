import { badField } from '../errors.ts';
import { identifier, type Maybe, refuseMoreItems } from '../input.ts';
import type { Worklog } from './worklog.ts';

/** Case does not make another label. */
const folded = (label: string) => label.toLowerCase();

export function readLabels(sent: readonly string[]): readonly string[] {
  refuseMoreItems('labels', sent.length, 'labels');
  const labels = sent.map((label, index) => identifier(`labels[${index}]`, label));
  return labels.filter(
    (label, index) => labels.findIndex((other) => folded(other) === folded(label)) === index,
  );
}

/** The range of a 32-bit integer without its lowest value, which has no negative. */
const HIGHEST_PRIORITY = 2 ** 31 - 1;

export function readPriority(priority: Maybe<number>): number | null {
  if (priority == null) return null;
  if (Number.isInteger(priority) && Math.abs(priority) <= HIGHEST_PRIORITY) return priority;
  throw badField('priority', `is ${priority}. Send a whole number, such as 0, 10 or -1.`);
}

export const hasSameLabels = (a: readonly string[], b: readonly string[]) =>
  a === b || (a.length === b.length && a.every((label, index) => label === b[index]));

/** A claim keeps a task out of the queue until it is released, or its expiry has been announced. */
export const isWaiting = ({ status, queuePosition, claimDueAt }: Worklog) =>
  status === 'ACTIVE' && queuePosition !== null && claimDueAt === null;

/*
 * A waiting task stands in several lanes: that of all tasks, one for each of its labels, and one for each pair of
 * them. So a worker reads the head of one lane, even if it asks for two common labels that rarely meet.
 */

const laneOf = (labels: readonly string[]) => labels.map(folded).sort().join('\n');

export const lanesOfTask = (labels: readonly string[]) => [
  laneOf([]),
  ...labels.flatMap((label, index) => [
    laneOf([label]),
    ...labels.slice(0, index).map((other) => laneOf([label, other])),
  ]),
];

/** The lane to read, then the lanes that a task must also be in. */
export const lanesOfRequest = (labels: readonly string[]): [string, ...string[]] => [
  laneOf(labels.slice(0, 2)),
  ...labels.slice(2).map((label) => laneOf([label])),
];
