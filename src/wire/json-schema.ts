import { z } from 'zod';

export type ObjectSchema = {
  type: 'object';
  required?: string[];
  properties: Record<string, z.core.JSONSchema.JSONSchema>;
};

/** OpenAPI 3.1 and MCP both default to the dialect that Zod writes, so it goes unnamed. */
export function jsonSchemaOf(schema: z.ZodObject): ObjectSchema {
  // As input, an object that is not strict stays open: results may gain fields in a later release.
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: 'input' });
  return described as ObjectSchema;
}
