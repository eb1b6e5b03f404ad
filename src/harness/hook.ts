import { isRetryable } from '../client/errors.ts';
import { settingsFrom } from '../client/options.ts';
import type { Connection } from '../client/transport.ts';
import { hookAccess, shortcutTo } from './access.ts';
import { type Item, type Outlet, type Report, senderFor } from './delivery.ts';
import type { HookEvent, Moment } from './event.ts';
import { type Checkout, checkoutAt } from './git.ts';
import type { Harness } from './harness.ts';
import { digest, type Environment, LocalState } from './local-state.ts';
import { Spool, waitingConversations } from './spool.ts';

/** A server that hangs counts as down after this long. */
const TIMEOUT_MS = 4000;
/** Short, because every tool call pays it while the server is down. */
const RETRY_MS = 200;
/** How long one hook works on a backlog. The next one carries on. */
const SENDING_MS = 10_000;
const MINOR_RECORDS = ['files', 'failure'];

export interface HookOptions {
  readonly env: Environment;
  /** How long a call that needs approval waits for the operator. */
  readonly waitMs: number;
  /** False with `--no-record`: the conversation gets no worklog. */
  readonly records: boolean;
  /** When the harness started the hook, in epoch milliseconds. */
  readonly startedAt: number;
  /** Whether the harness is gone. */
  readonly isAbandoned: () => boolean;
  readonly warn: (message: string) => void;
}

/** What the hooks remember of a conversation's latest turn. */
interface LatestTurn {
  /** The id that was sent to `beginTurn`, whether or not it arrived. */
  readonly turnId: string;
  /** The harness's own id, which the turn's later events carry. */
  readonly promptId: string | undefined;
  readonly startedAt: number;
  readonly hasEnded: boolean;
}

/** One run of the hook: its event, and its way to the server and to the conversation's files. */
export class Hook<At extends Moment = Moment> implements Outlet {
  readonly harness: Harness;
  readonly event: HookEvent<At>;
  readonly options: HookOptions;
  readonly warn: HookOptions['warn'];
  readonly server: Connection;
  readonly state: LocalState;
  readonly threadId: string;
  /** Begins the names of this conversation's files. */
  readonly conversation: string;
  readonly #spool: Spool<Item>;

  constructor(harness: Harness, event: HookEvent<At>, options: HookOptions) {
    const { WORKLOG_THREAD: thread } = options.env;
    const access = hookAccess(options.env);
    this.harness = harness;
    this.event = event;
    this.options = options;
    this.warn = options.warn;
    this.server = {
      ...settingsFrom({ ...access, timeoutMs: TIMEOUT_MS, retryForMs: RETRY_MS }),
      shortcut: shortcutTo(access, options.env),
    };
    this.state = new LocalState(access, options.env);
    this.threadId = thread?.trim() || event.sessionId;
    this.conversation = digest(this.threadId);
    this.#spool = new Spool(this.state, this.conversation);
  }

  get agent() {
    return `${this.harness.name}/${digest(this.event.sessionId).slice(0, 8)}`;
  }

  get cwd() {
    return this.event.cwd ?? process.cwd();
  }

  readTurn() {
    return this.state.read<LatestTurn>(`${this.conversation}.turn`);
  }

  saveTurn(turn: LatestTurn): void {
    this.state.write(`${this.conversation}.turn`, turn);
  }

  /** Asking git takes longer than the rest of a hook, so the answer is kept until the directory changes. */
  checkout({ afresh = false } = {}): Checkout {
    const kept = afresh ? undefined : this.state.read<Checkout>(`${this.conversation}.checkout`);
    if (kept?.directory === this.cwd) return kept;
    const checkout = checkoutAt(this.cwd);
    this.state.write(`${this.conversation}.checkout`, checkout);
    return checkout;
  }

  /** Spools a report for `flush`. With no key there is no mind to keep it for. */
  report(report: Report): void {
    if (!this.server.key) return;
    const { threadId, agent } = this;
    const { env, startedAt: at } = this.options;
    const repository = this.state.read<Checkout>(`${this.conversation}.checkout`)?.repository;
    const author = { threadId, agent, repository, namedTask: env.WORKLOG_TASK?.trim() || undefined };
    const isMinor =
      report.type === 'renewal' || (report.type === 'record' && MINOR_RECORDS.includes(report.record.sort));
    this.#spool.add({ ...report, author, at }, { at, isMinor });
  }

  /**
   * Sends what this conversation has spooled, and says whether that is all. Then it sends what others have
   * left, since one that was killed never will. It throws in an outage.
   */
  async flush({ waits = true } = {}): Promise<boolean> {
    const until = Date.now() + SENDING_MS;
    const isEmpty = await this.#spool.drain(senderFor(this), { until, waits });
    for (const other of waitingConversations(this.state).filter((name) => name !== this.conversation)) {
      await new Spool<Item>(this.state, other)
        .drain(senderFor(this), { until, waits: false })
        .catch((error) => {
          if (isRetryable(error)) throw error;
        });
    }
    return isEmpty;
  }

  hasBacklog(): boolean {
    return waitingConversations(this.state).includes(this.conversation);
  }

  /** What an earlier hook could not tell the model, such as a take-over. It is told once. */
  takeNotice(): string {
    const notice = this.state.read<string>(`${this.conversation}.notice`);
    if (notice) this.state.remove(`${this.conversation}.notice`);
    return notice ?? '';
  }
}
