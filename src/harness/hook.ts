import { type Fields, textOf } from '../client/harness-input.ts';
import { settingsFrom } from '../client/options.ts';
import type { Connection } from '../client/transport.ts';
import { type Item, type Link, type Report, senderFor } from './delivery.ts';
import type { Harness } from './harness.ts';
import { digest, type Environment, LocalState } from './local-state.ts';
import { postOnLoopback } from './loopback.ts';
import { Spool } from './spool.ts';

/** A server that hangs counts as down after this long. */
const TIMEOUT_MS = 4000;
/** Short, because every tool call pays it while the server is down. */
const RETRY_MS = 200;
/** How long one hook works on a backlog. The next one carries on. */
const SENDING_MS = 10_000;

export interface HookOptions {
  readonly env: Environment;
  /** How long a call that needs approval waits for the operator. */
  readonly waitMs: number;
  /** When the harness started the hook, in epoch milliseconds. */
  readonly startedAt: number;
  readonly warn: (message: string) => void;
}

/** What the hooks remember of a conversation's latest turn. */
interface Turn {
  /** The id that was sent to `beginTurn`, whether or not it arrived. */
  readonly turnId: string;
  /** The harness's own id, which the turn's later events carry. */
  readonly promptId: string | undefined;
  readonly startedAt: number;
  readonly hasEnded: boolean;
}

/** One run of the hook: its event, and its way to the server and to the conversation's files. */
export class Hook implements Link {
  readonly harness: Harness;
  readonly event: Fields;
  readonly options: HookOptions;
  readonly warn: HookOptions['warn'];
  readonly server: Connection;
  readonly state: LocalState;
  readonly threadId: string;
  /** Begins the names of this conversation's files. */
  readonly conversation: string;
  readonly #spool: Spool<Item>;

  constructor(harness: Harness, event: Fields, options: HookOptions) {
    const { WORKLOG_URL: url = '', WORKLOG_KEY: key = '', WORKLOG_THREAD: thread } = options.env;
    this.harness = harness;
    this.event = event;
    this.options = options;
    this.warn = options.warn;
    this.server = {
      ...settingsFrom({ url, key, timeoutMs: TIMEOUT_MS, retryForMs: RETRY_MS }),
      shortcut: postOnLoopback,
    };
    this.state = new LocalState(this.server, options.env);
    this.threadId = thread?.trim() || (textOf(event.session_id) ?? '');
    this.conversation = digest(this.threadId);
    this.#spool = new Spool(this.state, this.conversation);
  }

  get promptId() {
    return textOf(this.event.prompt_id ?? this.event.turn_id);
  }

  readTurn() {
    return this.state.read<Turn>(`${this.conversation}.turn`);
  }

  saveTurn(turn: Turn): void {
    this.state.write(`${this.conversation}.turn`, turn);
  }

  /** Spools a report for `flush`. With no key there is no mind to keep it for. */
  report(report: Report): void {
    if (!this.server.key) return;
    const item = { ...report, threadId: this.threadId, at: this.options.startedAt };
    this.#spool.add(item, { at: item.at, isMinor: false });
  }

  /** Sends what this conversation has spooled, and says whether that is all. It throws in an outage. */
  flush(): Promise<boolean> {
    return this.#spool.drain(senderFor(this), { until: Date.now() + SENDING_MS, waits: true });
  }

  /** The answer that adds text to what the model reads. */
  withContext(context: string): object {
    if (!context) return {};
    return { hookSpecificOutput: { hookEventName: this.event.hook_event_name, additionalContext: context } };
  }
}
