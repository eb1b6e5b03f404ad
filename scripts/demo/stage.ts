import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Resolution, type Ruling, WorklogClient } from '../../src/client/index.ts';
import { type RunningServer, startServer } from '../../src/server/server.ts';
import { readSettings } from '../../src/server/settings.ts';
import { openFeed } from './feed.ts';
import { answer, expectThat, speech } from './print.ts';

const serve = (folder: string) =>
  startServer(
    readSettings({ WORKLOG_DATABASE_URL: `file:${join(folder, 'worklog.db')}`, WORKLOG_PORT: '0' }),
  );

type Keys = Record<'agent' | 'operator', string>;

/** A temporary server and one conversation at a time. Each move calls the API, then prints the events that it caused. */
export class Stage {
  readonly #folder: string;
  readonly #keys: Keys;
  #server: RunningServer;
  #feed: ReturnType<typeof openFeed>;
  #threadId = 'brand-names';
  #harness = {};
  #turnId: string | null = null;

  private constructor(folder: string, server: RunningServer, keys: Keys, cursor: string) {
    this.#folder = folder;
    this.#server = server;
    this.#keys = keys;
    this.#feed = openFeed(server.url, keys.operator, cursor);
  }

  static async open(): Promise<Stage> {
    const folder = mkdtempSync(join(tmpdir(), 'worklog-demo-'));
    const server = await serve(folder);
    const keys = {
      agent: await server.services.keys.create({ mind: 'demo', role: 'AGENT', label: 'The agent' }),
      operator: await server.services.keys.create({ mind: 'demo', role: 'OPERATOR', label: 'The operator' }),
    };
    const { cursor } = await new WorklogClient({ url: server.url, key: keys.operator }).viewer();
    return new Stage(folder, server, keys, cursor);
  }

  #as(who: keyof Keys) {
    return new WorklogClient({ url: this.#server.url, key: this.#keys[who] });
  }

  get operator() {
    return this.#as('operator');
  }

  get agentKey() {
    return this.#keys.agent;
  }

  async #showFeed() {
    await this.#feed.printUpTo((await this.#as('operator').viewer()).cursor);
  }

  async user(message: string, expected: { outcome: Resolution['outcome']; nextAction?: string }) {
    speech('user', message);
    const { turnId, resolution } = await this.#as('agent').beginTurn({
      threadId: this.#threadId,
      ...this.#harness,
      message,
    });
    this.#turnId = turnId;
    answer(resolution.outcome, resolution.nextAction ?? resolution.reason);
    expectThat('degraded', resolution.degraded, false);
    expectThat('the outcome', resolution.outcome, expected.outcome);
    expectThat('the next action', resolution.nextAction, expected.nextAction ?? null);
    await this.#showFeed();
    return resolution;
  }

  async agent(reply: string, { interrupted = false } = {}) {
    speech('agent', interrupted ? `${reply} [cut off]` : reply);
    const { degraded } = await this.#as('agent').recordReply({
      threadId: this.#threadId,
      turnId: this.#turnId,
      reply,
      interrupted,
    });
    expectThat('degraded', degraded, false);
    await this.#showFeed();
  }

  /** Starts another conversation, in a harness that says where it works. */
  openConversation(threadId: string, agent: string, repository: string) {
    speech('user', `opens ${agent} in a clone of ${repository}`);
    this.#threadId = threadId;
    this.#harness = { agent, place: { repository, branch: 'main' }, recordsReplies: true };
  }

  /** What the hooks record as the agent works. */
  async record(taskId: string, content: string) {
    speech('hook', content);
    await this.#as('agent').pushEntry({ taskId, content });
    await this.#showFeed();
  }

  async link(taskId: string) {
    speech('tool', `updateLedger: keep a worklog as ${taskId}`);
    await this.#as('agent').updateLedger({ threadId: this.#threadId, taskId });
    await this.#showFeed();
  }

  async finishStep(number: number, result: string) {
    speech('tool', `updateLedger: step ${number} is done`);
    await this.#as('agent').updateLedger({
      threadId: this.#threadId,
      steps: [{ number, status: 'DONE', result }],
    });
    await this.#showFeed();
  }

  /** Only asks the gate: no command is run. */
  async tool(command: string, expected: Ruling['verdict']) {
    speech('tool', `$ ${command}`);
    const ruling = await this.#as('agent').authorizeToolCall({
      threadId: this.#threadId,
      tool: 'Bash',
      command,
    });
    answer(ruling.verdict, ruling.reason);
    expectThat('degraded', ruling.degraded, false);
    expectThat('the verdict', ruling.verdict, expected);
    await this.#showFeed();
    return ruling;
  }

  async openYolo() {
    speech('operator', 'opens a YOLO window');
    await this.#as('operator').openYoloWindow({ threadId: this.#threadId });
    await this.#showFeed();
  }

  async reject(id: string, note: string) {
    speech('operator', 'rejects the card');
    await this.#as('operator').decideApproval({ id, approve: false, note });
    await this.#showFeed();
  }

  async restart() {
    const cursor = await this.#feed.close();
    await this.#server.close();
    this.#server = await serve(this.#folder);
    this.#feed = openFeed(this.#server.url, this.#keys.operator, cursor);
    speech('server', 'stops and starts again; the feed resumes from its cursor');
  }

  async close() {
    await this.#feed.close();
    await this.#server.close();
    rmSync(this.#folder, { recursive: true });
  }
}
