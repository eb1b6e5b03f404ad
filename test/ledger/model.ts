const CARD_MINUTES = 15;
const LOCK_MINUTES = 15;

/** Stands for the last words of a reply that was cut off. */
export const NARRATION = 'narration';

export type Saying = 'go-ahead' | 'bare yes' | 'side question' | 'instruction' | 'topic shift';

export interface Said {
  kind: Saying;
  text: string;
  automated: boolean;
  topicShift: boolean | null;
}

export interface Replied {
  declares: string | null;
  plan: string[] | null;
  asks: boolean;
  interrupted: boolean;
}

class Task {
  isRequested = false;
  steps: string[] = [];
  declared: string | null = null;
  setAside: string | null = null;
  /** Only side questions came between the action and now. */
  restorable = false;
  boundInTurn: number | null = null;
  turnsAside = 0;
}

/**
 * What docs/ledger.md and docs/gate.md promise for one thread and one gated call, as an oracle.
 * It shares no code with the product, and is told what each text means instead of reading it.
 */
export class Model {
  task: Task | null = null;
  clarification: { option: string | null } | null = null;
  card: { status: 'PENDING' | 'APPROVED' | 'REJECTED'; turn: number; until: number } | null = null;
  /** The statuses of the ledgers that ended, newest first. */
  readonly ended: string[] = [];
  readonly spent = new Set<string>();
  #minute = 0;
  #turn = 0;
  #lockedUntil = 0;
  #unanswered: string | null = null;
  #wasQuestion = false;
  #replyAsked = false;
  #turnState: 'open' | 'cut off' | 'finished' = 'finished';
  #hasNarration = false;
  #hasRequest = false;

  say({ kind, text, automated, topicShift }: Said): { outcome: string; nextAction: string | null } {
    const isGoAhead = kind === 'go-ahead' || kind === 'bare yes';
    const answered = automated ? null : this.clarification;
    const answersReply = !automated && this.#replyAsked;
    const wasCutOff = this.#turnState === 'cut off';
    const hadNarration = this.#hasNarration;
    const approvedTurnsAgo = this.card?.status === 'APPROVED' ? this.#turn - this.card.turn : null;
    const isShift = topicShift === true || (topicShift === null && !automated && kind === 'topic shift');
    const supersedes = isShift && (this.task !== null || this.#hasRequest);
    this.#openTurn(automated);

    if (supersedes) {
      this.#end('SUPERSEDED');
      this.#hasNarration = false;
      this.task = new Task();
      this.#unanswered = null;
    }
    const pausesRequest = wasCutOff && !automated && kind === 'side question' && !this.#wasQuestion;
    if (pausesRequest && this.#unanswered && !this.task?.declared) this.declare(this.#unanswered);
    if (!isGoAhead && !automated) this.#hear(kind, text);
    else if (this.task) this.task.restorable = false;

    if (supersedes) return { outcome: 'SUPERSEDE', nextAction: null };
    if (!isGoAhead) return { outcome: 'PASS', nextAction: null };
    if (this.task?.declared) return { outcome: 'BINDING', nextAction: this.#bind(this.task.declared) };
    if (answered) return { outcome: 'PROCEED', nextAction: answered.option && this.#bind(answered.option) };
    if (!this.clarification) {
      const card = { outcome: 'BINDING', nextAction: 'git push' };
      if (approvedTurnsAgo === 0) return card;
      if (wasCutOff && this.#unanswered)
        return { outcome: 'BINDING', nextAction: this.#bind(this.#unanswered) };
      if (wasCutOff && hadNarration) return { outcome: 'BINDING', nextAction: NARRATION };
      if (answersReply) return { outcome: 'PASS', nextAction: null };
      if (approvedTurnsAgo !== null && !this.#unanswered) return card;
      if (wasCutOff) return { outcome: 'PASS', nextAction: null };
    }

    this.task ??= new Task();
    const { setAside, steps } = this.task;
    const option = this.clarification?.option ?? this.#unanswered ?? setAside ?? steps[0] ?? null;
    this.clarification = { option };
    this.#lockedUntil = this.#minute + LOCK_MINUTES;
    return { outcome: 'CLARIFY', nextAction: option };
  }

  reply({ declares, plan, asks, interrupted }: Replied): void {
    const finishesTurn = this.#turnState !== 'finished' && !this.clarification;
    this.#replyAsked = !interrupted && !declares && (asks || this.#replyAsked);
    this.#turnState = interrupted && this.#turn > 0 ? 'cut off' : 'finished';
    this.#hasNarration = this.#turnState === 'cut off';
    if (!interrupted) this.#unanswered = null;
    if (plan) this.plan(plan);
    if (declares) this.declare(declares);

    const { task } = this;
    if (!task || declares || interrupted) return;
    const awaitsCard = this.card?.turn === this.#turn && this.card.status !== 'REJECTED';
    if (task.boundInTurn === this.#turn && !awaitsCard) {
      this.spent.add((task.declared ?? task.setAside)!);
      this.declare(null);
    } else if (!asks && task.restorable) {
      Object.assign(task, { declared: task.setAside, setAside: null, restorable: false });
    } else if (asks || task.setAside) {
      this.#setAside(false);
      if (finishesTurn && ++task.turnsAside === 2) this.declare(null);
    }
  }

  declare(action: string | null): void {
    if (action) this.task ??= new Task();
    if (!this.task) return;
    Object.assign(this.task, {
      declared: action,
      setAside: null,
      restorable: false,
      boundInTurn: null,
      turnsAside: 0,
    });
  }

  plan(steps: string[]): void {
    this.task ??= new Task();
    this.task.steps = steps;
  }

  complete(): void {
    if (this.task) this.#end('COMPLETED');
  }

  push(): string {
    if (this.#minute < this.#lockedUntil) return 'DENY';
    if (this.card?.status === 'REJECTED') return 'DENY';
    if (this.card?.status === 'APPROVED') {
      this.card = null;
      return 'ALLOW';
    }
    this.card = {
      status: 'PENDING',
      turn: this.#turn,
      until: this.card?.until ?? this.#minute + CARD_MINUTES,
    };
    return 'ASK';
  }

  decide(approve: boolean): void {
    const status = approve ? 'APPROVED' : 'REJECTED';
    this.card = { turn: this.card!.turn, status, until: this.#minute + CARD_MINUTES };
  }

  wait(minutes: number): void {
    this.#minute += minutes;
    if (this.card && this.card.until <= this.#minute) this.card = null;
  }

  #openTurn(automated: boolean): void {
    this.#turn += 1;
    this.#turnState = 'open';
    this.#hasNarration &&= this.#unanswered !== null;
    if (automated) return;
    this.#lockedUntil = 0;
    this.#replyAsked = false;
    this.clarification = null;
    if (this.card?.status === 'REJECTED') this.card = null;
  }

  #hear(kind: Saying, text: string): void {
    this.#unanswered = text;
    this.#wasQuestion = kind === 'side question';
    this.#setAside(kind === 'side question');
    this.#hasNarration = false;
    if (this.#hasRequest || (kind === 'side question' && text.length < 40)) return;
    this.#hasRequest = true;
    this.task ??= new Task();
    this.task.isRequested = true;
  }

  #setAside(bySideQuestion: boolean): void {
    const { task } = this;
    if (!task) return;
    task.restorable = bySideQuestion && (task.declared !== null || task.restorable);
    task.setAside = task.declared ?? task.setAside;
    task.declared = null;
  }

  #bind(action: string): string {
    this.#lockedUntil = 0;
    this.declare(action);
    this.task!.boundInTurn = this.#turn;
    return action;
  }

  #end(status: string): void {
    if (this.task) this.ended.unshift(status);
    this.#hasRequest = false;
    this.task = null;
    if (this.clarification) this.clarification = { option: null };
  }
}
