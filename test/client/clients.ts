import { vi } from 'vitest';
import { WorklogClient } from '../../src/client/index.ts';
import type { TestServer } from '../support/server.ts';

/** A new mind, with a client for its agent and one for its operator. */
export async function newClients(server: TestServer) {
  const mind = await server.newMind();
  const key = mind.agent.key!;
  return {
    mind,
    key,
    agent: new WorklogClient({ url: server.url, key }),
    operator: new WorklogClient({ url: server.url, key: mind.operator.key }),
  };
}

export async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const found: Item[] = [];
  for await (const item of items) found.push(item);
  return found;
}

export const eventually = <Value>(read: () => Value | Promise<Value>) =>
  vi.waitUntil(read, { timeout: 30_000 });

export const pendingCard = (operator: WorklogClient) =>
  eventually(async () => (await all(operator.approvals({ status: 'PENDING' })))[0]);
