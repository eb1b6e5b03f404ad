import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createSchema, createYoga } from 'graphql-yoga';

export const databasePath = process.env.WORKLOG_DATABASE_URL!.slice('file:'.length);

export function listen(handler: RequestListener) {
  const server = createServer(handler).listen({ port: 0, host: '127.0.0.1', backlog: 4096 }, () =>
    console.log(`listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`),
  );
  return server;
}

/** The product's `pushEntry` and `entryAdded` in shape, so that every contender gets the same requests. */
export const schemaWith = (resolvers: object) =>
  createSchema({
    typeDefs: `
      enum EntryKind { PROGRESS NOTE ERROR }
      input PushEntryInput { taskId: String!, content: String!, kind: EntryKind, agent: String }
      type Entry { taskId: String!, number: Int!, kind: EntryKind!, agent: String, content: String! }
      type PushEntryPayload { entry: Entry! }
      type Query { ok: Boolean }
      type Mutation { pushEntry(input: PushEntryInput!): PushEntryPayload! }
      type Subscription { entryAdded: Entry! }`,
    resolvers: resolvers as never,
  });

export const serveYoga = (schema: ReturnType<typeof schemaWith>) => listen(createYoga({ schema }));
