import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { Api } from '../../support/api.ts';
import {
  AuthorizeToolCallDocument,
  type AuthorizeToolCallInput,
  PushEntriesDocument,
  type PushEntryInput,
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

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name, exact: true });

/** Newest first. */
export const entryTexts = (page: Page) => page.locator('.event .text').allTextContents();
