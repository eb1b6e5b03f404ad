/** Lets a few callers through per turn of the event loop, in the order in which they came. */
export class Turnstile {
  readonly #perTurn: number;
  readonly #waiting: (() => void)[] = [];

  constructor(perTurn: number) {
    this.#perTurn = perTurn;
  }

  pass(): Promise<void> {
    return new Promise((resolve) => {
      if (this.#waiting.push(resolve) === 1) setImmediate(this.#turn);
    });
  }

  readonly #turn = () => {
    for (const admit of this.#waiting.splice(0, this.#perTurn)) admit();
    if (this.#waiting.length > 0) setImmediate(this.#turn);
  };
}
