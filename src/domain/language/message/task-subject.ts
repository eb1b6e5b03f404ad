import { type Area, stemsOf, wordsFrom } from './subject.ts';
import { findPhrases, openingWords } from './vocabulary.ts';

export interface CurrentTask {
  goal: string | null;
  nextAction: string | null;
  /** Step texts, findings and open questions. */
  details: readonly string[];
}

const stemsIn = (texts: readonly (string | null)[]) =>
  new Set(texts.flatMap((text) => stemsOf(openingWords(text ?? ''))));

/** What a task is about. Most messages never ask, so its text is read on first use. */
export class TaskSubject {
  readonly #task: CurrentTask;
  #goalStems: Set<string> | undefined;
  #otherStems: Set<string> | undefined;

  constructor(task: CurrentTask) {
    this.#task = task;
  }

  goalHas(stem: string): boolean {
    this.#goalStems ??= stemsIn([this.#task.goal]);
    return this.#goalStems.has(stem);
  }

  has(stem: string): boolean {
    this.#otherStems ??= stemsIn([this.#task.nextAction, ...this.#task.details]);
    return this.goalHas(stem) || this.#otherStems.has(stem);
  }

  isOnlyTechnical(language: string): boolean {
    return this.touches('technical', language) && !this.touches('everyday', language);
  }

  touches(area: Area, language: string): boolean {
    const words = [this.#task.goal, this.#task.nextAction].flatMap((text) => openingWords(text ?? ''));
    return wordsFrom(area, findPhrases(words).readAs(language), language) > 0;
  }
}
