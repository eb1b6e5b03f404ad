// What the hooks of one conversation leave for each other. It holds none of the person's words.
// Several hooks run at once, so each appends its change as one line, and a reader applies the lines in order.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Sender } from './delivery/spool.ts';
import type { GitFactInput } from './generated/graphql.ts';
import type { Checkout } from './git.ts';
import { attempt, makeFolder, writeWhole } from './local-state.ts';

const TIDY_ABOVE_CHARACTERS = 16_000;

/** `prompted` is left to the harness's own prompt, `passed` has no result yet, and `recording` has one. */
export type CallStage = 'prompted' | 'passed' | 'recording';

interface Run {
  readonly eventId: string;
  /** When it ended, or must have. */
  readonly until: number;
}

/** In a change, null removes a field. */
export interface Remembered {
  /** Enough for another conversation's hook to report this one's death. */
  readonly harness?: string;
  readonly sender?: Sender;
  /** Where the conversation began, and where it last was. Asking git takes longer than the rest of a hook. */
  readonly origin?: Checkout;
  readonly checkout?: Checkout;
  /** Git's state at the start, until the first prompt has sent it. */
  readonly git?: GitFactInput | null;
  /** `id` is the harness's, and `key` the prompt's. */
  readonly turn?: {
    readonly id: string | undefined;
    readonly key: string;
    readonly startedAt: number;
    readonly hasReply: boolean;
  };
  /** How far the transcript has been read. */
  readonly transcript?: { readonly path: string; readonly offset: number };
  /** When git was last asked for changed files. */
  readonly scannedAt?: number;
  /** The call that ran the latest check or commit. A file that changes after it is recorded again. */
  readonly milestone?: string;
  /** A push that was left running in the background. */
  readonly pushing?: { readonly directory: string; readonly since: number } | null;
  /** Digests of the paragraphs that the model was last told, and still has. */
  readonly told?: readonly string[] | null;
  /** A digest of the fault that the person was last told of. */
  readonly warned?: string | null;
  /** The call and the card that the person was last summoned to. */
  readonly summons?: string;
  /** A card whose note the model has yet to hear. */
  readonly notedCard?: string | null;
  /** The latest hooks for a start and for a prompt. Copilot CLI runs those two side by side. */
  readonly startRun?: Run;
  readonly promptRun?: Run;
  readonly [call: `call:${string}`]: CallStage | null;
}

const applied = (lines: readonly string[], before: Remembered = {}): Remembered =>
  Object.assign({ ...before }, ...lines.map((line) => line && attempt(() => JSON.parse(line))));

export class Memory {
  readonly #path: string;
  #known: Remembered | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  #lines = () =>
    (existsSync(this.#path) && attempt(() => readFileSync(this.#path, 'utf8').split('\n'))) || [];

  /** As it was first read, with this hook's own changes. */
  get known(): Remembered {
    this.#known ??= applied(this.#lines());
    return this.#known;
  }

  /** With what other hooks have changed since. */
  reread(): Remembered {
    this.#known = undefined;
    return this.known;
  }

  /** A full disk loses the change, which no hook depends on to be right. */
  note(change: Remembered): void {
    this.#known &&= { ...this.#known, ...change };
    attempt(() => {
      if (!existsSync(this.#path)) makeFolder(dirname(this.#path));
      appendFileSync(this.#path, `\n${JSON.stringify(change)}`, { mode: 0o600 });
    });
  }

  /** Notes a change, and gives the memory as it stood just before. Of two hooks that race, one sees the other. */
  swap(change: Remembered): Remembered {
    const signed = { ...change, signature: Math.random() };
    this.note(signed);
    const lines = this.#lines();
    const index = lines.lastIndexOf(JSON.stringify(signed));
    const later = index === -1 ? [] : lines.splice(index);
    const before = applied(lines);
    this.#known ??= applied(later, before);
    return before;
  }

  noteCall(id: string, stage: CallStage | null): void {
    this.note(Object.fromEntries([[`call:${id}`, stage]]) as Remembered);
  }

  /** The ids of the calls that are at one of these stages. */
  callsAt(...stages: CallStage[]): string[] {
    return Object.entries(this.known).flatMap(([field, stage]) =>
      field.startsWith('call:') && stages.includes(stage) ? field.slice('call:'.length) : [],
    );
  }

  /** Folds a long file into one line. Only for a moment at which no other hook of the conversation runs. */
  tidy(): void {
    const lines = this.#lines();
    if (lines.join().length < TIDY_ABOVE_CHARACTERS) return;
    const kept = Object.entries(applied(lines)).filter(([, value]) => value !== null);
    writeWhole(this.#path, JSON.stringify(Object.fromEntries(kept)));
  }
}
