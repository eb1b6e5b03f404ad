import { type DocumentNode, GraphQLError, validate } from 'graphql';
import { LRUCache } from 'lru-cache';
import { schema } from '../schema/index.ts';
import { badRequest } from './errors.ts';
import { parseWithinLimits } from './parse.ts';

/** Of query text. A parsed document takes tens of times as much. */
const KEPT_CHARACTERS = 512 * 1024;

const valid = new LRUCache<string, DocumentNode>({
  maxSize: KEPT_CHARACTERS,
  maxEntrySize: KEPT_CHARACTERS / 16,
  sizeCalculation: (_, query) => query.length,
});

/** Parses and validates a query. The errors say why it cannot run. */
export function prepare(query: string): { document: DocumentNode } | { errors: GraphQLError[] } {
  let document = valid.get(query);
  if (document) return { document };
  try {
    document = parseWithinLimits(query);
  } catch (error) {
    if (error instanceof GraphQLError) return { errors: [badRequest(error, 'GRAPHQL_PARSE_FAILED')] };
    throw error;
  }
  const errors = validate(schema, document);
  if (errors.length > 0)
    return { errors: errors.map((error) => badRequest(error, 'GRAPHQL_VALIDATION_FAILED')) };
  valid.set(query, document);
  return { document };
}
