// `worklog approve` and `worklog reject` with no id: each waiting card in turn, and one key for each.
import { setTimeout as sleep } from 'node:timers/promises';
import type { WorklogClient } from '../../client/client.ts';
import { isOutage, messageOf, WorklogError } from '../../client/errors.ts';
import type { Approval, DecideApprovalInput } from '../../client/types.ts';
import { oneLine } from '../../domain/text.ts';
import { cardBlock } from './formats.ts';
import { noteShown } from './shown-cards.ts';
import { print, revealed } from './terminal.ts';

/** A key that is held down or pressed twice must not answer the next card too. */
const QUIET_MS = 250;
/** A card that takes another's place must not get the key that was meant for that one. */
const REPLACED_MS = 800;
/** Ctrl-C and Ctrl-D arrive as keys, since the terminal is in raw mode. */
const QUITS = ['q', '\x03', '\x04'];
const MOST_CARDS = 200;

export interface InboxOptions {
  /** False for `worklog reject`, in which no key approves. */
  readonly approves: boolean;
  readonly watch?: boolean;
  readonly note?: string;
  /** The id of the one card to show. */
  readonly only?: string;
}

interface Choice {
  /** The first is the one that is shown. */
  readonly keys: string;
  readonly label: string;
  readonly decision?: Omit<DecideApprovalInput, 'id'>;
}

function choicesFor({ restOfTurn: offer, forbidden }: Approval, { approves }: InboxOptions): Choice[] {
  const choices: Choice[] = [];
  if (approves && !forbidden) {
    choices.push({ keys: 'ya', label: 'approve', decision: { approve: true } });
    const [decision, branch] = [{ approve: true, restOfTurn: true }, revealed(offer?.branch ?? '')];
    const both = `approve, with this turn's commits and pushes on ${branch}`;
    if (offer?.isDefault) {
      choices.push({ keys: 't', label: `approve, with this turn's commits on ${branch}`, decision });
      const named = { ...decision, branch: offer.branch };
      choices.push({ keys: 'd', label: `${both}, the default branch`, decision: named });
    } else if (offer) choices.push({ keys: 't', label: both, decision });
  }
  choices.push({ keys: approves ? 'nr' : 'nry', label: 'reject', decision: { approve: false } });
  return [...choices, { keys: 's', label: 'skip' }];
}

/** What the inbox waits for: a key, or news of the cards. */
class Signals {
  readonly keys: string[] = [];
  hasNews = false;
  /** The person has quit, or their terminal has closed. */
  isOver = false;
  /** Keys came through a pipe, which has ended. */
  isDrained = false;
  failure: unknown;
  #wake = () => {};
  readonly #closing = new AbortController();

  constructor(client: WorklogClient) {
    const { stdin } = process;
    if (stdin.isTTY) stdin.setRawMode(true);
    stdin.setEncoding('utf8').on('data', (text: string) => {
      // An arrow key or a paste is several characters at once, and no answer.
      const keys = stdin.isTTY && text.trim().length > 1 ? [] : [...text.toLowerCase()];
      this.keys.push(...keys);
      this.#signal({ isOver: this.isOver || (stdin.isTTY && keys.some((key) => QUITS.includes(key))) });
    });
    stdin.on('end', () => this.#signal(stdin.isTTY ? { isOver: true } : { isDrained: true }));
    this.#follow(client).catch((failure) => this.#signal({ failure }));
  }

  #signal(change: Partial<Pick<Signals, 'hasNews' | 'isOver' | 'isDrained' | 'failure'>>): void {
    Object.assign(this, change);
    this.#wake();
  }

  async #follow(client: WorklogClient): Promise<void> {
    const feed = client.follow({
      types: ['APPROVAL_CHANGED', 'GATE_POLICY_CHANGED'],
      signal: this.#closing.signal,
      onConnection: ({ isOpen }) => isOpen && this.#signal({ hasNews: true }),
    });
    for await (const _ of feed) this.#signal({ hasNews: true });
  }

  /** While no card is shown, only a key that quits is taken. */
  async next({ hasCard }: { hasCard: boolean }): Promise<{ key: string } | 'news' | 'quit' | 'drained'> {
    for (;;) {
      if (this.failure) throw this.failure;
      if (this.isOver || QUITS.includes(this.keys[0] ?? '')) return 'quit';
      const key = hasCard ? this.keys.shift() : undefined;
      if (key !== undefined) return { key };
      if (hasCard && this.isDrained) return 'drained';
      if (this.hasNews) {
        this.hasNews = false;
        return 'news';
      }
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }

  /** A key that was pressed before a card is on the screen is no answer to it. */
  async forgetKeys(quietMs: number): Promise<void> {
    if (!process.stdin.isTTY) return;
    do {
      this.keys.length = 0;
      if (quietMs > 0) await sleep(quietMs);
    } while (this.keys.length > 0);
  }

  close(): void {
    this.#closing.abort();
    if (process.stdin.isTTY) process.stdin.setRawMode(false);
    process.stdin.destroy();
  }
}

const versionOf = ({ id, revision, forbidden }: Approval) => `${id} ${revision} ${forbidden}`;

/** Oldest first, and those that an agent still waits for before the rest. One at a harness's prompt is answered there. */
async function waitingCards(client: WorklogClient): Promise<Approval[]> {
  const cards: Approval[] = [];
  for await (const card of client.approvals({ status: 'PENDING' })) {
    if (!card.atPrompt && cards.unshift(card) === MOST_CARDS) break;
  }
  return cards.sort((a, b) => Number(a.callerGone) - Number(b.callerGone));
}

async function show(card: Approval, choices: readonly Choice[], others: number): Promise<void> {
  noteShown(card);
  const block = cardBlock(card);
  const legend = [...choices.map(({ keys, label }) => `  [${keys[0]}] ${label}`), '  [q] quit'];
  // What could go wrong is at the top of a card, which a long one pushes off the screen.
  const isLong = block.split('\n').length + legend.length + 2 > (process.stdout.rows ?? Infinity);
  const again = [card.reason, ...card.warnings].map((text) => `! ${revealed(oneLine(text))}`);
  const more = others > 0 ? [`${others} more after this one.`] : [];
  await print(['', block, '', ...(isLong ? again : []), ...more, ...legend].join('\n'));
}

/** Null if the card was decided elsewhere, has changed, or gives way to one that an agent still waits for. */
async function choiceOn(
  client: WorklogClient,
  card: Approval,
  choices: readonly Choice[],
  signals: Signals,
  queue: () => Promise<Approval[]>,
) {
  for (;;) {
    const signal = await signals.next({ hasCard: true });
    if (signal === 'quit' || signal === 'drained') return signal;
    if (signal !== 'news') {
      const choice = choices.find(({ keys }) => keys.includes(signal.key));
      if (choice) return choice;
      continue;
    }
    const now = await client.approval(card.id).catch(() => card);
    if (now?.status === 'PENDING' && versionOf(now) === versionOf(card)) {
      const [first] = now.callerGone ? await queue() : [];
      if (!first || first.callerGone || first.id === card.id) continue;
      await print('An agent waits for another card, so that comes first.');
      return null;
    }
    await print(
      now?.status === 'PENDING' ? 'It has changed.' : `It is ${now?.status.toLowerCase() ?? 'gone'} now.`,
    );
    return null;
  }
}

async function carryOut(client: WorklogClient, card: Approval, choice: Choice, { note }: InboxOptions) {
  if (!choice.decision) return print('Skipped.');
  try {
    await client.decideApproval({ ...choice.decision, id: card.id, revision: card.revision, note });
    await print(`${choice.label.replace(/^approve/, 'Approved').replace(/^reject/, 'Rejected')}.`);
  } catch (error) {
    if (!(isOutage(error) || (error instanceof WorklogError && error.code === 'CONFLICT'))) throw error;
    await print(`Not decided. ${messageOf(error)}`);
  }
}

export async function inbox(client: WorklogClient, options: InboxOptions): Promise<void> {
  const signals = new Signals(client);
  const skipped = new Set<string>();
  async function queue(): Promise<Approval[]> {
    const waiting = await waitingCards(client).catch((error) => {
      // The feed brings news again once the server is back.
      if (options.watch && isOutage(error)) return [];
      throw error;
    });
    return waiting.filter((one) => !skipped.has(versionOf(one)) && (options.only ?? one.id) === one.id);
  }
  let [isIdle, hasShown, isReplaced] = [false, false, false];
  try {
    for (;;) {
      const [card, ...others] = await queue();
      if (!card) {
        if (options.only) return;
        if (!options.watch) return await print(`No ${skipped.size > 0 ? 'other ' : ''}card waits.`);
        if (!isIdle) await print('Waiting for cards. Press q to quit.');
        [isIdle, isReplaced] = [true, false];
        if ((await signals.next({ hasCard: false })) === 'quit') return;
        continue;
      }
      await signals.forgetKeys(hasShown && !isIdle ? QUIET_MS : 0);
      if ((isIdle || isReplaced) && process.stdout.isTTY) process.stdout.write('\x07');
      [isIdle, hasShown] = [false, true];
      const choices = choicesFor(card, options);
      await show(card, choices, others.length);
      if (isReplaced) await signals.forgetKeys(REPLACED_MS);
      const choice = await choiceOn(client, card, choices, signals, queue);
      isReplaced = choice === null;
      if (choice === 'quit' || (choice === 'drained' && !options.watch)) return;
      // With no keys left, `--watch` still shows each card, to be decided by its id.
      if (choice === 'drained' || (choice && !choice.decision)) skipped.add(versionOf(card));
      if (choice && choice !== 'drained') await carryOut(client, card, choice, options);
    }
  } finally {
    signals.close();
  }
}
