import { afterAll, beforeAll } from 'vitest';
import type { Role } from '../../src/domain/access.ts';
import { createLog } from '../../src/server/log.ts';
import { type RunningServer, startServer } from '../../src/server/server.ts';
import { readSettings } from '../../src/server/settings.ts';
import { Api } from './api.ts';
import { type ScratchDatabase, scratchDatabase } from './database.ts';

export interface TestServerOptions {
  /** WORKLOG_* settings. */
  env?: Record<string, string>;
  /** By default it gets a scratch database of its own, which `close` drops. */
  database?: ScratchDatabase;
  heartbeatMs?: number;
}

export interface TestMind {
  name: string;
  viewer: Api;
  agent: Api;
  operator: Api;
}

/** The real server in this process, on a real database and port. */
export class TestServer {
  database!: ScratchDatabase;
  /** Every log line, parsed. */
  readonly logs: any[] = [];
  readonly #options: TestServerOptions;
  #running!: RunningServer;
  #skewMs = 0;
  #minds = 0;

  constructor(options: TestServerOptions = {}) {
    this.#options = options;
  }

  get url() {
    return this.#running.url;
  }

  get services() {
    return this.#running.services;
  }

  now = () => Date.now() + this.#skewMs;

  advanceClock(ms: number) {
    this.#skewMs += ms;
  }

  async start(port = '0') {
    const { env, database, heartbeatMs } = this.#options;
    this.database ??= database ?? (await scratchDatabase());
    const settings = readSettings({ WORKLOG_DATABASE_URL: this.database.url, WORKLOG_PORT: port, ...env });
    const log = createLog(settings.logLevel, { write: (line) => this.logs.push(JSON.parse(line)) });
    this.#running = await startServer(settings, { clock: this.now, log, heartbeatMs });
    return this;
  }

  /** Keeps the database. */
  stop() {
    return this.#running.close();
  }

  /** On a new port, unless asked: a pooled connection to the old server could fail the next call. */
  async restart({ samePort = false } = {}) {
    await this.stop();
    await this.start(samePort ? new URL(this.url).port : '0');
  }

  async close() {
    await this.stop();
    if (!this.#options.database) await this.database.drop();
  }

  /** A caller with any key or token, or with none. */
  api(key?: string) {
    return new Api(() => this.url, key);
  }

  /** Its keys are labelled "viewer", "agent" and "operator". */
  async newMind(name = `mind-${++this.#minds}`): Promise<TestMind> {
    const caller = async (role: Role) =>
      this.api(await this.services.keys.create({ mind: name, role, label: role.toLowerCase() }));
    return {
      name,
      viewer: await caller('VIEWER'),
      agent: await caller('AGENT'),
      operator: await caller('OPERATOR'),
    };
  }
}

export const startTestServer = (options?: TestServerOptions) => new TestServer(options).start();

/** One server for all the tests of a file. */
export function useTestServer(options?: TestServerOptions): TestServer {
  const server = new TestServer(options);
  beforeAll(async () => void (await server.start()));
  afterAll(() => server.close());
  return server;
}
