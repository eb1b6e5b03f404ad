import { createRequire } from 'node:module';
import { z } from 'zod';
import type { Caller } from '../domain/access.ts';
import type { Budget } from '../domain/budget.ts';
import type { Services } from '../services/services.ts';
import { readFields } from './fields.ts';

export const VERSION: string = createRequire(import.meta.url)('../../package.json').version;

/** One request's caller, and what it may still load. */
export interface Call {
  readonly services: Services;
  readonly caller: Caller;
  readonly budget: Budget;
  /** Set where a model reads the result: its JSON is then cut to fit this length. */
  readonly maxCharacters?: number;
}

/** A service call in the snake_case JSON that REST routes and MCP tools share. */
export interface Endpoint<Result = object> {
  readonly input: z.ZodObject;
  /** Describes the result as JSON. */
  readonly output: z.ZodObject;
  perform(call: Call, sent: unknown): Promise<Result>;
}

export function endpoint<Input extends z.ZodObject, Output extends z.ZodObject>(definition: {
  input: Input;
  output: Output;
  run(call: Call, input: z.output<Input>): Promise<z.output<Output>>;
}): Endpoint<z.output<Output>> {
  const { input, output, run } = definition;
  return { input, output, perform: async (call, sent) => run(call, readFields(input, sent)) };
}

type ObjectSchema = {
  type: 'object';
  required?: string[];
  properties: Record<string, z.core.JSONSchema.JSONSchema>;
};

/** `$schema` is left out: OpenAPI 3.1 and MCP both default to the dialect that Zod writes. */
export function jsonSchemaOf(schema: z.ZodObject): ObjectSchema {
  // As input, an object that is not strict stays open: results may gain fields in a later release.
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: 'input' });
  return described as ObjectSchema;
}
