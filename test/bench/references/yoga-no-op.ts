import { schemaWith, serveYoga } from './serve.ts';

serveYoga(schemaWith({ Mutation: { pushEntry: () => ({ entry: { number: 1 } }) } }));
