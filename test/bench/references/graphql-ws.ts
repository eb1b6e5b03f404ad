// The usual way: graphql-ws executes and serialises every event for every subscriber. Nothing is stored.
import { useServer } from 'graphql-ws/use/ws';
import { createPubSub } from 'graphql-yoga';
import { WebSocketServer } from 'ws';
import { schemaWith, serveYoga } from './serve.ts';

const pubSub = createPubSub<{ entry: [object] }>();
let number = 0;

const schema = schemaWith({
  Mutation: {
    pushEntry(_: unknown, { input }: any) {
      const entry = { ...input, number: ++number };
      pubSub.publish('entry', entry);
      return { entry };
    },
  },
  Subscription: {
    entryAdded: { subscribe: () => pubSub.subscribe('entry'), resolve: (entry: object) => entry },
  },
});

useServer({ schema }, new WebSocketServer({ server: serveYoga(schema) }));
