import type { Caller } from '../domain/access.ts';
import type { Budget } from '../domain/budget.ts';
import type { Services } from '../services/services.ts';

/** What a resolver works with. No resolver runs before the caller is known. */
export interface Context {
  readonly services: Services;
  readonly caller: Caller;
  readonly budget: Budget;
}
