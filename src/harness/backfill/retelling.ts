// Turns what a transcript holds into the facts that the hooks would have reported.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Fields, withinMessageLimit, withinReplyLimit } from '../../client/harness-input.ts';
import { maskSecrets } from '../../domain/secrets.ts';
import { isoTime } from '../../domain/text.ts';
import type { FactInput } from '../generated/graphql.ts';
import type { Checkout } from '../git.ts';
import { digest } from '../local-state.ts';
import {
  callFact,
  choiceFact,
  outcomeFacts,
  pullRequestFacts,
  stepDetailFacts,
  stepsFact,
} from '../recording/calls.ts';
import { gitWriteFacts } from '../recording/git-writes.ts';
import { passage } from '../recording/text.ts';
import { stopFact, wordsFact } from '../recording/trail.ts';
import { callSummary, fileFacts, pathsEditedBy } from '../recording/working-tree.ts';
import type { Folders, PastConversation } from './find.ts';
import { linesIn, type PastItem, type PastResult, timeOf } from './history.ts';

/** All of a subagent's facts stand on one line of its parent's transcript, and so must fit one request. */
const MOST_OF_SUBAGENT = 100;
/** Words that lead into a call, in a transcript that does not say where turns end. */
const LEADS_ON = /[:：]\s*$/;

/** When a record was written, and its place. Lines count in twos, which leaves room for an ending after each. */
interface Stamp {
  readonly at: number;
  readonly line: number;
}

type Held = Extract<PastItem, { kind: 'words' | 'stop' }>;

/**
 * The server skips lines up to the last that it has. So a fact always gets the line that it came from, even if only a
 * later line shows what it is, and a transcript that has grown can be read again from its start.
 */
export class Retelling {
  readonly #conversation: PastConversation;
  readonly #folders: Folders;
  /** Facts are told once. For a hook the server sees to that, by their keys. */
  readonly #told = new Set<string>();
  #facts: FactInput[] = [];
  #stamp: Stamp;
  #lastTold: Stamp | undefined;
  /** Words that may be the reply, or an error that the harness may get past. */
  #held: (Held & Stamp) | undefined;
  #isTurnOpen = false;
  /** A file is recorded once a turn, and again after each check or commit. */
  #period = '';
  #here: ReturnType<Folders['at']>;
  #home: Checkout;
  #branch: string | undefined;

  constructor(conversation: PastConversation, folders: Folders) {
    this.#conversation = conversation;
    this.#folders = folders;
    this.#here = folders.at(conversation.origin.directory);
    this.#home = conversation.origin;
    this.#stamp = { at: conversation.lastAt, line: 0 };
  }

  get place() {
    return { repository: this.#home.repository, directory: this.#home.directory, branch: this.#branch };
  }

  /** The facts that have gathered, less those of a line that may give more. */
  take(): FactInput[] {
    return this.#facts.splice(0, this.#facts.findLastIndex(({ line }) => line !== this.#held?.line) + 1);
  }

  #tell(facts: readonly FactInput[], stamp = this.#stamp): void {
    for (const fact of facts) {
      if (this.#told.has(fact.key)) continue;
      this.#told.add(fact.key);
      this.#facts.push({ ...fact, at: isoTime(stamp.at), line: stamp.line });
      this.#lastTold = stamp;
    }
  }

  #key = (kind: string, { line }: Stamp) => `${kind}:${digest(this.#conversation.sessionId, line)}`;

  #locate(record: Fields): void {
    const { history, origin } = this.#conversation;
    const { cwd, branch } = history.whereabouts(record);
    if (cwd) this.#here = this.#folders.at(cwd);
    const { repository, root } = this.#here;
    // As in a hook, only another worktree of the same repository moves the work.
    this.#home = root && repository === origin.repository && root !== origin.root ? this.#here : origin;
    if (!this.#here.isPaused) this.#branch = branch ?? this.#branch;
  }

  async #release(endsTurn: boolean): Promise<void> {
    const held = this.#held;
    this.#held = undefined;
    if (!held) return;
    if (held.kind === 'stop') {
      if (!endsTurn || !this.#isTurnOpen) return;
      this.#tell([await stopFact(held, this.#key('', held), new Date(held.at))], held);
    } else if (endsTurn && (held.isReply ?? !LEADS_ON.test(held.text))) {
      const text = withinReplyLimit(maskSecrets(held.text));
      this.#tell([{ key: this.#key('reply', held), reply: { text } }], held);
    } else return this.#tell([wordsFact(held.text, this.#period)], held);
    this.#isTurnOpen = false;
  }

  async #resultFacts(
    { callId, call, result, startedAt }: PastResult,
    isSubagent: boolean,
    until: number,
    cwd: string,
  ) {
    const { status, output, steps } = result;
    const id = digest(callId);
    const own = {
      key: `call:${id}`,
      ...callFact(call, callSummary(call, cwd, this.#home), result, this.#home.directory),
    };
    const run = { ...call, command: call.command ?? '', cwd, output, id, since: startedAt || until, until };
    const writes = status === 'refused' ? [] : (await gitWriteFacts(run)).facts;
    const edited = status === 'done' ? pathsEditedBy(call, cwd) : [];
    if (own.check || writes.length > 0) this.#period = id;
    const shared = [
      ...writes,
      ...pullRequestFacts(call, result),
      ...fileFacts(edited, this.#home, this.#period),
    ];
    if (isSubagent) return own.check || own.call?.output !== undefined ? [own, ...shared] : shared;
    if (call.kind === 'steps')
      return status === 'done' && steps ? [...stepDetailFacts(call, result, id), stepsFact(steps, id)] : [];
    return [own, ...outcomeFacts(result, id), ...shared];
  }

  async #subagentFacts(path: string): Promise<FactInput[]> {
    if (!existsSync(path)) return [];
    const { history, sessionId } = this.#conversation;
    const read = await history.reader(path, sessionId);
    let facts: FactInput[] = [];
    for await (const { record = {} } of linesIn(path)) {
      const at = timeOf(record) ?? this.#stamp.at;
      const here = this.#folders.at(history.whereabouts(record).cwd ?? this.#here.directory);
      // A subagent that is given more work reports more than once.
      const mark = `${path}:${record.uuid}`;
      for (const item of read(record)) {
        if (item.kind !== 'result' || here.isPaused || at > this.#stamp.at || this.#told.has(mark)) continue;
        this.#told.add(mark);
        facts = [...facts, ...(await this.#resultFacts(item, true, at, here.directory))].slice(
          -MOST_OF_SUBAGENT,
        );
      }
    }
    return facts;
  }

  async #hear(item: PastItem): Promise<void> {
    const stamp = this.#stamp;
    const { directory } = this.#here;
    if (item.kind === 'turnEnd' && this.#held?.kind === 'words')
      this.#held = { ...this.#held, isReply: true };
    // After any of these, the words before were no reply, and the error before was not the end.
    await this.#release(!['words', 'call', 'stop'].includes(item.kind));
    switch (item.kind) {
      case 'prompt': {
        this.#period = this.#key('prompt', stamp);
        this.#isTurnOpen = true;
        return this.#tell([
          { key: this.#period, prompt: { text: withinMessageLimit(maskSecrets(item.text)) } },
        ]);
      }
      case 'call':
        if (this.#isTurnOpen) return;
        // Something other than a prompt has set the agent to work, such as a Stop hook that refused its reply.
        this.#isTurnOpen = true;
        return this.#tell([{ key: this.#key('prompt', stamp), prompt: { text: '', automated: true } }]);
      case 'turnEnd':
        if (this.#isTurnOpen) this.#tell([{ key: this.#key('reply', stamp), reply: { text: '' } }]);
        this.#isTurnOpen = false;
        return;
      case 'words':
        this.#held = { ...item, ...stamp };
        return item.isReply ? this.#release(true) : undefined;
      case 'stop':
        this.#held = { ...item, ...stamp };
        return;
      case 'result':
        return this.#tell(await this.#resultFacts(item, false, stamp.at, directory));
      case 'files':
        return this.#tell(
          fileFacts(
            item.paths.map((path) => resolve(directory, path)),
            this.#home,
            this.#period,
          ),
        );
      case 'choice':
        return this.#tell([choiceFact(item, this.#period)]);
      case 'compaction': {
        const summary = passage(item.text);
        return this.#tell(summary ? [{ key: `compaction:${digest(summary)}`, compaction: { summary } }] : []);
      }
      case 'subagent':
        return this.#tell(await this.#subagentFacts(item.path));
    }
  }

  /** `number` counts the transcript's lines from 1. */
  async read(record: Fields, number: number, items: readonly PastItem[]): Promise<void> {
    this.#stamp = { at: timeOf(record) ?? this.#stamp.at, line: 2 * number };
    this.#locate(record);
    if (!this.#here.isPaused) for (const item of items) await this.#hear(item);
  }

  /** A conversation that may be open is left as it stands. In any other, a turn with no end was killed. */
  async finish(mayBeOpen: boolean): Promise<void> {
    if (!mayBeOpen || this.#held?.kind === 'stop') await this.#release(true);
    if (mayBeOpen || !this.#lastTold) return;
    const stamp = { ...this.#lastTold, line: this.#lastTold.line + 1 };
    const ending = this.#isTurnOpen ? { stop: { reason: 'KILLED' as const } } : { end: true };
    this.#tell([{ key: this.#key('end', stamp), ...ending }], stamp);
  }
}
