import type { Api } from './api.ts';
import {
  EventsDocument,
  PushEntriesDocument,
  PushEntryDocument,
  type PushEntryInput,
  ViewerDocument,
  WorklogDocument,
} from './generated/graphql.ts';

export const push = async (api: Api, taskId: string, content: string, more: Partial<PushEntryInput> = {}) =>
  (await api.request(PushEntryDocument, { input: { taskId, content, ...more } })).pushEntry;

export const pushAll = async (api: Api, entries: PushEntryInput[]) =>
  (await api.request(PushEntriesDocument, { input: { entries } })).pushEntries.results;

/** For more entries than one call takes. */
export async function pushInBatches(api: Api, entries: PushEntryInput[]) {
  for (let done = 0; done < entries.length; done += 500) await pushAll(api, entries.slice(done, done + 500));
}

/** Entries whose contents are "1", "2", "3"… */
export const numbered = (taskId: string, count: number) =>
  Array.from({ length: count }, (_, index) => ({ taskId, content: `${index + 1}` }));

export const worklogOf = async (api: Api, taskId: string) =>
  (await api.request(WorklogDocument, { taskId, first: 500 })).worklog;

export const contentsOf = (page: { nodes: { content: string }[] } | undefined) =>
  page?.nodes.map((entry) => entry.content);

export const cursorOf = async (api: Api) => (await api.request(ViewerDocument)).viewer.cursor;

/** Oldest first. */
export const eventTypes = async (api: Api) =>
  (await api.request(EventsDocument, { first: 500 })).events.nodes.map((event) => event.type).reverse();
