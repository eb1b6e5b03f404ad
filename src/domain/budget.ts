import { limitExceeded } from './errors.ts';
import { LIMITS } from './limits.ts';

export const responseTooLarge = () =>
  limitExceeded(
    'responseBytes',
    `This request handles more than the limit of ${LIMITS.responseBytes} bytes of text. ` +
      'Ask for a smaller page or fewer fields. GET /worklog/:task_id streams a worklog of any size.',
  );

/** The text that one request may still load. It is spent before loading, so a refusal costs no memory. */
export class Budget {
  #left: number = LIMITS.responseBytes;

  spend(bytes: number): void {
    this.#left -= bytes;
    if (this.#left < 0) throw responseTooLarge();
  }

  /** Aliases can repeat one variable, so text that is parsed counts too: about one request body's worth fits. */
  spendOnReading(text: string): void {
    this.spend(text.length * (LIMITS.responseBytes / LIMITS.requestBytes));
  }
}
