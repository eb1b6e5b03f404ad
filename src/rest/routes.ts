import { Refusal } from '../domain/errors.ts';
import type { Endpoint } from '../endpoints/endpoint.ts';
import { listWorklogs, recentEntries } from '../endpoints/worklog-reads.ts';
import {
  claimNextWorklog,
  claimOrTakeOver,
  closeWorklog,
  createWorklog,
  deleteWorklog,
  pushEntry,
  releaseWorklog,
  updateWorklog,
} from '../endpoints/worklog-writes.ts';
import { HttpRefusal } from '../http/response.ts';
import { briefingDocument, worklogDocument } from './documents.ts';
import { type Pair, percentDecoded } from './request-fields.ts';

export const TASK_ID = '{task_id}';

export interface Route {
  /** The `operationId` in the OpenAPI document. */
  readonly name: string;
  readonly method: 'GET' | 'POST' | 'DELETE';
  readonly path: string;
  readonly summary: string;
  readonly endpoint: Endpoint;
  readonly writes: boolean;
}

const reading = (endpoint: Endpoint, summary: string) => ({ endpoint, summary, writes: false });
const writing = (endpoint: Endpoint, summary: string) => ({ endpoint, summary, writes: true });

const recent = reading(recentEntries, 'List or search entries, newest first');
const list = reading(listWorklogs, 'List worklogs with their last entry, latest activity first');
const read = reading(worklogDocument, 'Read a whole worklog, oldest entry first');
const brief = reading(briefingDocument, 'Read what a sibling needs in order to carry on');
const push = writing(pushEntry, 'Append an entry, creating the worklog if it is missing');
const create = writing(createWorklog, 'Create or open a worklog; with content, also append');
const close = writing(closeWorklog, 'Close a worklog and keep its entries');
const claim = writing(claimOrTakeOver, 'Take or renew the claim on a worklog, creating it if it is missing');
const next = writing(claimNextWorklog, 'Claim the most urgent, oldest free task');
const update = writing(updateWorklog, "Change a worklog's title, labels or priority");
const release = writing(releaseWorklog, 'Give up the claim on a worklog');
const remove = writing(deleteWorklog, 'Delete a worklog and its entries for good');

/** The first route that fits is taken. Every write has a GET form, for clients that can only open URLs. */
export const ROUTES: readonly Route[] = [
  { method: 'GET', path: '/worklog', name: 'listEntries', ...recent },
  { method: 'POST', path: '/worklog', name: 'createWorklog', ...create },
  { method: 'GET', path: '/worklog/create', name: 'createWorklogByUrl', ...create },
  { method: 'POST', path: '/worklog/create', name: 'createWorklogByPost', ...create },
  { method: 'GET', path: '/worklog/push', name: 'pushEntryByUrl', ...push },
  { method: 'POST', path: '/worklog/push', name: 'pushEntry', ...push },
  { method: 'GET', path: '/worklog/list', name: 'listWorklogs', ...list },
  { method: 'GET', path: '/worklog/list/claim', name: 'claimNextWorklogByUrl', ...next },
  { method: 'POST', path: '/worklog/list/claim', name: 'claimNextWorklog', ...next },
  { method: 'GET', path: '/worklog/{task_id}', name: 'readWorklog', ...read },
  { method: 'POST', path: '/worklog/{task_id}', name: 'appendToWorklog', ...push },
  { method: 'DELETE', path: '/worklog/{task_id}', name: 'deleteWorklog', ...remove },
  { method: 'GET', path: '/worklog/{task_id}/append', name: 'appendEntryByUrl', ...push },
  { method: 'POST', path: '/worklog/{task_id}/append', name: 'appendEntry', ...push },
  { method: 'GET', path: '/worklog/{task_id}/briefing', name: 'readBriefing', ...brief },
  { method: 'GET', path: '/worklog/{task_id}/update', name: 'updateWorklogByUrl', ...update },
  { method: 'POST', path: '/worklog/{task_id}/update', name: 'updateWorklog', ...update },
  { method: 'GET', path: '/worklog/{task_id}/claim', name: 'claimWorklogByUrl', ...claim },
  { method: 'POST', path: '/worklog/{task_id}/claim', name: 'claimWorklog', ...claim },
  { method: 'GET', path: '/worklog/{task_id}/release', name: 'releaseWorklogByUrl', ...release },
  { method: 'POST', path: '/worklog/{task_id}/release', name: 'releaseWorklog', ...release },
  { method: 'GET', path: '/worklog/{task_id}/close', name: 'closeWorklogByUrl', ...close },
  { method: 'POST', path: '/worklog/{task_id}/close', name: 'closeWorklog', ...close },
  { method: 'GET', path: '/worklog/{task_id}/delete', name: 'deleteWorklogByUrl', ...remove },
];

export const takesIdempotencyKey = ({ endpoint }: Route) => 'idempotency_key' in endpoint.input.shape;

function fits(route: Route, segments: readonly string[]): boolean {
  const pattern = route.path.split('/');
  return (
    pattern.length === segments.length &&
    pattern.every((part, at) => part === TASK_ID || part === segments[at])
  );
}

export const methodNotAllowed = (allowed: readonly string[]) =>
  new HttpRefusal(405, `This path takes ${allowed.join(', ')}.`, { Allow: allowed.join(', ') });

/** The route, and the fields that its path holds. */
export function findRoute(method: string, path: string): { route: Route; pairs: Pair[] } {
  // Split before decoding, so that %2F stays inside a task id.
  const segments = path
    .replace(/\/$/, '')
    .split('/')
    .map((segment) => percentDecoded(segment, 'The path'));
  const fitting = ROUTES.filter((route) => fits(route, segments));
  if (fitting.length === 0) {
    throw new Refusal(
      'NOT_FOUND',
      'There is no such route. /openapi.json lists them. Write a "/" inside a task id as %2F.',
    );
  }

  const route = fitting.find((candidate) => candidate.method === (method === 'HEAD' ? 'GET' : method));
  // Link checkers and previews send HEAD, and expect that nothing happens.
  if (!route || (method === 'HEAD' && route.writes)) {
    const methods = fitting.filter(({ path }) => path === fitting[0]?.path).map(({ method }) => method);
    throw methodNotAllowed(methods);
  }
  const taskId = segments[route.path.split('/').indexOf(TASK_ID)];
  return { route, pairs: taskId === undefined ? [] : [['task_id', taskId]] };
}
