import { messageOf } from '../client/errors.ts';
import type { Connection } from '../client/transport.ts';
import { connectionTo, type HookAccess } from './access.ts';
import { sendLeftBehind } from './delivery/backlog.ts';
import { Outbox, type Outlet, type Receipt } from './delivery/outbox.ts';
import { conversationOf, type Item, type Sender } from './delivery/spool.ts';
import type { HookEvent, Moment } from './event.ts';
import type { FactInput } from './generated/graphql.ts';
import { type Checkout, checkoutAt } from './git.ts';
import type { Harness } from './harness.ts';
import { digest, type Environment, LocalState } from './local-state.ts';
import { Memory } from './memory.ts';
import { isPaused, unrecorded } from './pause.ts';

export interface HookOptions {
  readonly env: Environment;
  /** How long a call that needs approval waits for the operator. */
  readonly waitMs: number;
  /** False with `--no-record`: the conversation gets no worklog. */
  readonly records: boolean;
  /** When the harness started the hook, in epoch milliseconds. */
  readonly startedAt: number;
  /** The process that started the hook: the harness, or a shell in between. */
  readonly parentPid: number;
  /** Whether the harness is gone. */
  readonly isAbandoned: () => boolean;
  readonly warn: (message: string) => void;
}

export const agentOf = (harness: string, sessionId: string) => `${harness}/${digest(sessionId).slice(0, 8)}`;

/** One run of the hook: its event, and its way to the server and to the conversation's files. */
export class Hook<At extends Moment = Moment> implements Outlet {
  readonly harness: Harness;
  readonly event: HookEvent<At>;
  readonly options: HookOptions;
  readonly access: HookAccess;
  readonly warn: HookOptions['warn'];
  readonly server: Connection;
  readonly state: LocalState;
  readonly threadId: string;
  /** Names the conversation's memory. Several conversations can share a thread. */
  readonly name: string;
  readonly memory: Memory;
  readonly outbox: Outbox;

  constructor(harness: Harness, event: HookEvent<At>, options: HookOptions, access: HookAccess) {
    this.harness = harness;
    this.event = event;
    this.options = options;
    this.access = access;
    this.warn = options.warn;
    this.server = connectionTo(access, options.env);
    this.state = LocalState.of(access, options.env);
    this.threadId = options.env.WORKLOG_THREAD?.trim() || event.sessionId;
    this.name = digest(this.threadId, event.sessionId);
    this.memory = new Memory(this.state.path('conversations', this.name));
    this.outbox = new Outbox(this, conversationOf(this.threadId));
  }

  get cwd() {
    return this.event.cwd ?? process.cwd();
  }

  /** Tells this turn's facts from the same facts in another. */
  get turnKey() {
    return this.memory.known.turn?.key ?? this.event.turnId ?? '';
  }

  /** The agent's present folder. */
  checkout(): Checkout {
    const { checkout: kept } = this.memory.known;
    if (kept?.directory === this.cwd) return kept;
    const checkout = checkoutAt(this.cwd, this.options.env);
    this.memory.note({ checkout });
    return checkout;
  }

  /**
   * Where a person will look for this work: where the conversation began, even after the agent has gone into a
   * subfolder or a submodule. Only another worktree of the same repository moves it.
   */
  home(): Checkout {
    const here = this.checkout();
    const { origin = here } = this.memory.known;
    if (!this.memory.known.origin) this.memory.note({ origin });
    return here.repository === origin.repository && here.root !== origin.root ? here : origin;
  }

  /** `worklog pause` holds where the conversation began, or where it is now. */
  get isPaused(): boolean {
    return isPaused(() => [this.home().repository, this.checkout().repository], this.options.env);
  }

  get sender(): Sender {
    const { env, records } = this.options;
    return {
      threadId: this.threadId,
      agent: agentOf(this.harness.name, this.event.sessionId),
      taskId: env.WORKLOG_TASK?.trim() || undefined,
      keepsWorklog: records,
      transcriptPath: records ? this.event.transcriptPath : undefined,
      process: this.memory.known.sender?.process,
    };
  }

  /** Gives each fact this event's time and turn. */
  itemOf(facts: readonly FactInput[], sender = this.sender): Item {
    const stamp = { at: new Date(this.options.startedAt).toISOString(), turnId: this.event.turnId };
    const item = { sender, facts: facts.map((fact) => ({ ...stamp, ...fact })) };
    return this.isPaused ? unrecorded(item) : item;
  }

  /** With no key there is no mind to keep it for. */
  spool(whole: Item): void {
    const item = this.isPaused ? unrecorded(whole) : whole;
    if (this.server.key && item.facts.length + (item.promptAnswers?.length ?? 0) > 0) this.outbox.add(item);
  }

  report(...facts: FactInput[]): void {
    this.spool(this.itemOf(facts));
  }

  /** Sends this conversation's facts, and then those that others left behind. In an outage they stay in the spool. */
  async flush(live?: Item, options?: { takesNotices: boolean }): Promise<Receipt | undefined> {
    const receipt = await this.outbox.flush(live, options);
    await sendLeftBehind(this, conversationOf(this.threadId), { waits: false }).catch((error) =>
      this.warn(messageOf(error)),
    );
    return receipt;
  }
}
