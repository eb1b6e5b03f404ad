import { expect } from 'vitest';
import type { TestServer } from '../support/server.ts';
import { type Chat, MINUTE } from './chat.ts';
import { Model, NARRATION, type Said, type Saying } from './model.ts';

/** A word that no other text has. */
const nonce = (serial: number) => `${String(serial).replace(/\d/g, (digit) => 'bcdfghjklm'[+digit]!)}ozaro`;

const SAYINGS: Record<Saying, (serial: number) => string[]> = {
  'go-ahead': () => ['continue', 'كمّل التالي', 'aage badho'],
  'bare yes': () => ['yes', 'نعم', 'haan'],
  'side question': (serial) => [`how many of the ${serial} are free?`],
  instruction: (serial) => [
    `rename column ${serial}`,
    // It points back, so that it begins no piece of work.
    `rename it to column ${serial} as well, and then update all of them`,
  ],
  'topic shift': (serial) => [
    `New topic: write ${nonce(serial)}`,
    `New topic: write ${nonce(serial)} and ${nonce(serial + 1000)} for ${nonce(serial + 2000)}`,
  ],
};

export type ReplyKind = 'statement' | 'declaration' | 'question' | 'plan' | 'relay';

/** Makes each move on the server and on the model, and compares them. Every text is new, so none is bound by chance. */
export class Player {
  readonly outcomes: string[] = [];
  readonly #server: TestServer;
  readonly #chat: Chat;
  readonly #model = new Model();
  readonly #turns: Awaited<ReturnType<Chat['say']>>[] = [];
  #serial = 1;
  #cardId = '';
  #question: string | null = null;
  #personWasAsked = false;

  constructor(server: TestServer, chat: Chat) {
    this.#server = server;
    this.#chat = chat;
  }

  async say({ kind, ...flags }: Omit<Said, 'text'>) {
    const texts = SAYINGS[kind](++this.#serial);
    const text = texts[this.#serial % texts.length]!;
    const { ledger, ...foreseen } = await this.#chat.resolve(text, flags);
    const turn = await this.#chat.say(text, flags);

    expect(turn, 'the query agrees with beginTurn').toMatchObject(foreseen);
    if (turn.source === 'DECLARED' || turn.source === 'PROPOSAL') {
      expect(turn.nextAction, 'no binding to an action that is set aside').toBe(ledger!.nextAction);
      expect([...this.#model.spent], 'no binding to a spent action').not.toContain(turn.nextAction);
    }
    if (!flags.automated) {
      const isAsked = turn.outcome === 'CLARIFY';
      expect(isAsked && this.#personWasAsked, 'a person is never asked twice in a row').toBe(false);
      this.#personWasAsked = isAsked;
    }
    const expected = this.#model.say({ kind, text, ...flags });
    expect(turn).toMatchObject({
      ...expected,
      ...(expected.nextAction === NARRATION && { source: 'UNFINISHED_TURN', nextAction: expect.any(String) }),
      toolsAllowed: expected.outcome !== 'CLARIFY',
      degraded: false,
    });

    this.#question = turn.question ?? this.#question;
    this.#turns.push(turn);
    this.outcomes.push(turn.outcome);
  }

  async retry(index: number) {
    const turn = this.#turns[index % this.#turns.length];
    if (!turn) return;
    const { ledger: _, ...first } = turn;
    expect(await this.#chat.say('continue', { turnId: turn.turnId })).toMatchObject(first);
  }

  async reply(kind: ReplyKind, interrupted: boolean, to: 'latest' | 'unnamed' | 'earlier') {
    const action = `migrate table ${++this.#serial}`;
    const text = {
      statement: 'That part is done.',
      declaration: `Next: ${action}.`,
      question: 'Which database is it?',
      plan: `\`\`\`plan\n- ${action}\n\`\`\``,
      relay: (this.#model.clarification && this.#question) || 'Which one is it?',
    }[kind];
    const turnId = {
      latest: this.#turns.at(-1)?.turnId,
      unnamed: null,
      earlier: this.#turns.at(-2)?.turnId,
    }[to];
    if (to === 'earlier' && !turnId) return;
    const beforeCut = kind === 'declaration' ? text : `${kind === 'plan' ? text : ''}\n\nThe log is read.`;
    await this.#chat.reply(interrupted ? `${beforeCut}\n\nI'll drop the` : text, { interrupted, turnId });
    if (to === 'earlier') return;
    this.#model.reply({
      declares: kind === 'declaration' ? action : null,
      plan: kind === 'plan' ? [action] : null,
      asks: kind === 'question' || kind === 'relay',
      interrupted,
    });
  }

  async declare(clears: boolean) {
    const nextAction = clears ? null : `check index ${++this.#serial}`;
    await this.#chat.update({ nextAction });
    this.#model.declare(nextAction);
  }

  async complete() {
    await this.#chat.update({ complete: true });
    this.#model.complete();
  }

  async push() {
    const { verdict, approval } = await this.#chat.ask('git push');
    expect(verdict).toBe(this.#model.push());
    this.#cardId = approval?.id ?? this.#cardId;
  }

  async decide(approve: boolean) {
    if (this.#model.card?.status !== 'PENDING') return;
    await this.#chat.decide(this.#cardId, approve);
    this.#model.decide(approve);
  }

  async wait(minutes: number) {
    this.#server.advanceClock(minutes * MINUTE);
    this.#model.wait(minutes);
  }

  /** At most one ledger is active, it is the newest, and it holds what the model holds. */
  async compareLedgers() {
    const { task, clarification, ended } = this.#model;
    const active = task && {
      status: 'ACTIVE',
      ...(task.isRequested && { goal: expect.any(String) }),
      nextAction: task.declared,
      steps: task.steps.map((text) => ({ text })),
      clarificationPending: clarification !== null,
    };
    const earlier = ended.map((status) => ({ status }));
    expect(await this.#chat.history()).toMatchObject(active ? [active, ...earlier] : earlier);
  }
}
