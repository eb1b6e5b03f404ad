import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import type { Api } from '../../support/api.ts';
import {
  AuthorizeToolCallDocument,
  type AuthorizeToolCallInput,
  BeginTurnDocument,
  type BeginTurnInput,
  PushEntriesDocument,
  type PushEntryInput,
  UpdateLedgerDocument,
  type UpdateLedgerInput,
} from '../../support/generated/graphql.ts';
import type { TestMind, TestServer } from '../../support/server.ts';

export const PATIENCE_MS = 45_000;

/** A new browser profile and a new mind. */
export interface Scene {
  page: Page;
  server: TestServer;
  mind: TestMind;
  /** Signs in by the link, as the operator by default, and then goes to a fragment. */
  open(caller?: Api, fragment?: string): Promise<void>;
  /** Plays something as if it had happened so many minutes ago. It must be the mind's first write. */
  earlier(minutes: number, play: () => Promise<unknown>): Promise<void>;
}

export type Check = (scene: Scene) => Promise<void>;

/** Repeats an assertion until it holds. */
export async function eventually(assertion: () => Promise<void>) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    try {
      return await assertion();
    } catch {
      // The last attempt, below, reports the failure.
    }
  }
  await assertion();
}

export const push = (agent: Api, contents: string[], fields: Partial<PushEntryInput> = {}) =>
  agent.request(PushEntriesDocument, {
    input: { entries: contents.map((content) => ({ taskId: 'task', content, ...fields })) },
  });

export async function askGate(agent: Api, command: string, fields: Partial<AuthorizeToolCallInput> = {}) {
  const input = { threadId: 'chat', tool: 'Bash', command, ...fields };
  return (await agent.request(AuthorizeToolCallDocument, { input })).authorizeToolCall;
}

export const say = (agent: Api, message: string, fields: Partial<BeginTurnInput> = {}) =>
  agent.request(BeginTurnDocument, { input: { threadId: 'chat', message, ...fields } });

export const updateLedger = (agent: Api, fields: Partial<UpdateLedgerInput>) =>
  agent.request(UpdateLedgerDocument, { input: { threadId: 'chat', ...fields } });

export const numbered = (count: number, from = 1) =>
  Array.from({ length: count }, (_, index) => `entry ${from + index}`);

export const styleOf = (element: Locator, name: string) =>
  element.evaluate((node, property) => getComputedStyle(node).getPropertyValue(property), name);

export const topOf = async (element: Locator) => Math.round((await element.boundingBox())!.y);

export const clipboardOf = (page: Page) => page.evaluate<string>('navigator.clipboard.readText()');

export const button = (page: Page | Locator, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
export const link = (page: Page | Locator, name: string | RegExp) =>
  page.getByRole('link', { name, exact: true });

/** Newest first. */
export const entryTexts = (page: Page) => page.locator('.event .text').allTextContents();

export const shows = (page: Page, texts: string[]) =>
  eventually(async () => assert.deepEqual(await entryTexts(page), texts));
