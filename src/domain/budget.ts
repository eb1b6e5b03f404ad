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

  /** Charges for input that is parsed, which aliases could repeat. The budget covers about one request body. */
  spendOnReading(text: string): void {
    this.spend(text.length * (LIMITS.responseBytes / LIMITS.requestBytes));
  }
}
