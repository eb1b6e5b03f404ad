import type { z } from 'zod';
import type { Caller } from '../domain/access.ts';
import type { Budget } from '../domain/budget.ts';
import type { Services } from '../services/services.ts';
import { readFields } from './fields.ts';

/** One request's caller, and what it may still load. */
export interface Call {
  readonly services: Services;
  readonly caller: Caller;
  readonly budget: Budget;
}

/** A service call in the snake_case JSON that REST routes and MCP tools share. */
export interface Operation<Result = object> {
  readonly input: z.ZodObject;
  /** Describes the result as JSON. */
  readonly output: z.ZodObject;
  perform(call: Call, sent: unknown): Promise<Result>;
}

export function operation<Input extends z.ZodObject, Output extends z.ZodObject>(definition: {
  input: Input;
  output: Output;
  run(call: Call, input: z.output<Input>): Promise<z.output<Output>>;
}): Operation<z.output<Output>> {
  const { input, output, run } = definition;
  return { input, output, perform: async (call, sent) => run(call, readFields(input, sent)) };
}
