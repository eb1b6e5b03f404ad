// The set-ups of docs/client.md, with the real clients.

import { hash } from 'node:crypto';
import { builtinModules } from 'node:module';
import { ApolloClient, ApolloLink, gql, HttpLink, InMemoryCache } from '@apollo/client';
import { PersistedQueryLink } from '@apollo/client/link/persisted-queries';
import { GraphQLWsLink } from '@apollo/client/link/subscriptions';
import { fetchExchange, subscriptionExchange, Client as UrqlClient } from '@urql/core';
import { persistedExchange } from '@urql/exchange-persisted';
import { build } from 'esbuild';
import { parse } from 'graphql';
import { createClient as createSseClient } from 'graphql-sse';
import { SignJWT } from 'jose';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { createWebClient, type WebClientOptions } from '../../src/client/web.ts';
import type { Api } from '../support/api.ts';
import { UpdateLedgerDocument, ViewerDocument } from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { cursorOf, push } from '../support/worklogs.ts';

const SECRET = 'a shared secret of more than 32 bytes';
const server = useTestServer({ env: { WORKLOG_JWT_SECRET: SECRET } });
const ENTRIES = 'subscription { entryAdded { id content } }';

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 10 });
const feedsOpen = (count: number) =>
  eventually(() => expect(server.services.activity.openFeeds()).toBe(count));

function webClient(key: WebClientOptions['key']) {
  const client = createWebClient({ url: server.url, key, webSocketImpl: WebSocket });
  onTestFinished(async () => {
    await client.dispose();
    await feedsOpen(0);
  });
  return client;
}

/** Restarts the server on its port. The entries are pushed while no subscriber can reach it. */
async function restartAround(agent: Api, ...contents: string[]) {
  const { port } = new URL(server.url);
  await server.restart();
  for (const content of contents) await push(agent, 't', content);
  await server.stop();
  await server.start(port);
}

type Follow = (viewer: Api, onEntry: (entry: any) => void, onError: (error: unknown) => void) => unknown;

const CLIENTS: Record<string, Follow> = {
  Apollo(viewer, onEntry, onError) {
    const client = new ApolloClient({
      cache: new InMemoryCache(),
      link: new GraphQLWsLink(webClient(viewer.key!)),
    });
    client
      .subscribe<any>({ query: gql(ENTRIES) })
      .subscribe(({ data, error }) => (error ? onError(error) : onEntry(data.entryAdded)));
  },
  urql(viewer, onEntry, onError) {
    const worklog = webClient(viewer.key!);
    const exchange = subscriptionExchange({
      forwardSubscription: (request) => ({
        subscribe: (sink) => ({
          unsubscribe: worklog.subscribe({ ...request, query: request.query ?? '' }, sink),
        }),
      }),
    });
    new UrqlClient({ url: viewer.endpoint, exchanges: [exchange] })
      .subscription(ENTRIES, {})
      .subscribe(({ data, error }) => (error ? onError(error) : data && onEntry(data.entryAdded)));
  },
  async 'graphql-sse'(viewer, onEntry, error) {
    const client = createSseClient({
      url: viewer.endpoint,
      headers: { authorization: `Bearer ${viewer.key}` },
      retryAttempts: Infinity,
      retry: () => new Promise((resolve) => setTimeout(resolve, 100)),
    });
    onTestFinished(async () => {
      client.dispose();
      await feedsOpen(0);
    });
    const variables = { after: await cursorOf(viewer) };
    const query = 'subscription ($after: String) { entryAdded(after: $after) { cursor content } }';
    const next = ({ data, errors }: any) => {
      if (errors) return error(errors);
      variables.after = data.entryAdded.cursor;
      onEntry(data.entryAdded);
    };
    client.subscribe({ query, variables }, { next, error, complete() {} });
  },
};

test.each(Object.keys(CLIENTS))('%s gets each event once through restarts', async (name) => {
  const { agent, viewer } = await server.newMind();
  await push(agent, 't', 'before it subscribed');
  const seen: unknown[] = [];
  await CLIENTS[name]!(
    viewer,
    (entry) => seen.push(entry.content),
    (error) => seen.push(error),
  );
  await feedsOpen(1);
  await restartAround(agent, 'before its first event');
  await eventually(() => expect(seen).toHaveLength(1));
  await push(agent, 't', 'live');
  await eventually(() => expect(seen).toHaveLength(2));
  await restartAround(agent, 'missed 1', 'missed 2');
  await feedsOpen(1);
  await push(agent, 't', 'live again');
  await eventually(() => expect(seen).toContain('live again'));
  expect(seen).toEqual(['before its first event', 'live', 'missed 1', 'missed 2', 'live again']);
});

test("a ledger's feed resumes with the changes that it missed, and does not repeat its opening", async () => {
  const { agent, viewer } = await server.newMind();
  const update = (goal: string) => agent.request(UpdateLedgerDocument, { input: { threadId: 'c', goal } });
  await update('First');
  const client = webClient(viewer.key!);
  const changes = client.iterate<any>({ query: 'subscription { ledgerChanged(threadId: "c") { goal } }' });
  const nextGoal = async () => (await changes.next()).value.data.ledgerChanged.goal;
  expect(await nextGoal()).toBe('First');
  client.terminate();
  await feedsOpen(0);
  await feedsOpen(1);
  await update('Second');
  expect(await nextGoal()).toBe('Second');
});

test('a subscription outlives its JWT', async () => {
  const { agent, name } = await server.newMind();
  const sign = () =>
    new SignJWT({ sub: 'user', mind: name, exp: Math.floor(server.now() / 1000) + 600 })
      .setProtectedHeader({ alg: 'HS256' })
      .sign(Buffer.from(SECRET));
  const key = vi.fn(sign);
  const client = webClient(key);
  const feeds = [client.iterate<any>({ query: ENTRIES }), client.iterate<any>({ query: ENTRIES })];
  await feedsOpen(2);
  server.advanceClock(700_000);
  await feedsOpen(0);
  await push(agent, 't', 'while it had no valid token');
  for (const feed of feeds) {
    expect((await feed.next()).value.data.entryAdded.content).toBe('while it had no valid token');
  }
  expect(key.mock.calls.length).toBeGreaterThan(1);
});

test('what a retry cannot mend ends the subscription with its error', async () => {
  const { agent } = await server.newMind();
  const codeOf = (key: string, query: string) =>
    webClient(key)
      .iterate({ query })
      .next()
      .catch(([error]) => error.extensions.code);
  expect(await codeOf('wl_unknown', ENTRIES)).toBe('UNAUTHENTICATED');
  expect(await codeOf(agent.key!, 'subscription { nothing }')).toBe('GRAPHQL_VALIDATION_FAILED');
  expect(await codeOf(agent.key!, 'subscription { activity(after: "c9-000000000000") { id } }')).toBe(
    'CURSOR_EXPIRED',
  );
  const write = 'mutation { pushEntry(input: { taskId: "t", content: "x" }) { __typename } }';
  expect(await codeOf(agent.key!, write)).toBe('BAD_USER_INPUT');
});

test('request takes text, a typed string or a DocumentNode, and throws coded errors', async () => {
  const client = webClient((await server.newMind()).viewer.key!);
  for (const operation of ['{ viewer { role } }', parse('{ viewer { role } }'), ViewerDocument]) {
    expect(await client.request(operation)).toMatchObject({ viewer: { role: 'VIEWER' } });
  }
  await expect(client.request('{ worklogs(first: 501) { __typename } }')).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    limit: 'pageSize',
  });
});

test('the web client bundles for a browser', async () => {
  const { metafile } = await build({
    entryPoints: [`${import.meta.dirname}/../../src/client/web.ts`],
    bundle: true,
    write: false,
    metafile: true,
    platform: 'browser',
    external: ['node:*', ...builtinModules],
  });
  expect(Object.values(metafile.outputs).flatMap(({ imports }) => imports)).toEqual([]);
});

test.each(['Apollo', 'urql'])("%s's persisted queries send the text once", async (name) => {
  const { viewer } = await server.newMind();
  const query = `query Persisted${name} { viewer { id role } }`;
  const sentText: boolean[] = [];
  const spy: typeof fetch = (url, init) => {
    sentText.push(`${url}${init?.body}`.includes('role'));
    return fetch(url, init);
  };
  const { endpoint: uri, headers } = viewer;
  const ask =
    name === 'Apollo'
      ? () =>
          new ApolloClient({
            cache: new InMemoryCache(),
            link: ApolloLink.from([
              new PersistedQueryLink({
                sha256: (text) => hash('sha256', text),
                useGETForHashedQueries: true,
              }),
              new HttpLink({ uri, headers, fetch: spy }),
            ]),
          }).query<any>({ query: gql(query) })
      : () =>
          new UrqlClient({
            url: uri,
            fetch: spy,
            fetchOptions: { headers },
            exchanges: [
              persistedExchange({ generateHash: async (text) => hash('sha256', text) }),
              fetchExchange,
            ],
          })
            .query(query, {})
            .toPromise();
  for (const _ of [1, 2]) expect((await ask()).data.viewer.role).toBe('VIEWER');
  expect(sentText).toEqual([false, true, false]);
});
