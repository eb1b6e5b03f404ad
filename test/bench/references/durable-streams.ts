import { dirname } from 'node:path';
import { DurableStreamTestServer } from '@durable-streams/server';
import { databasePath } from './serve.ts';

const server = new DurableStreamTestServer({ port: 0, host: '127.0.0.1', dataDir: dirname(databasePath) });
console.log(`listening on ${await server.start()}`);
