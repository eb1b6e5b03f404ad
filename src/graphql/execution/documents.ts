import { hash } from 'node:crypto';
import { type DocumentNode, GraphQLError, parse, validate, visit } from 'graphql';
import { LRUCache } from 'lru-cache';
import { limitExceeded, type Refusal } from '../../domain/errors.ts';
import type { Maybe } from '../../domain/input.ts';
import { LIMITS } from '../../domain/limits.ts';
import { schema } from '../schema/index.ts';
import { badRequest, fromRefusal } from './errors.ts';

/** The cache's size in query text. A parsed document takes tens of times as much memory. */
const KEPT_CHARACTERS = 512 * 1024;
const HASH_CHARACTERS = 64;

const valid = new LRUCache<string, DocumentNode>({
  maxSize: KEPT_CHARACTERS,
  maxEntrySize: KEPT_CHARACTERS / 16,
  sizeCalculation: (_, query) => query.length,
});

/** Automatic persisted queries: the text of valid queries by their SHA-256. A miss costs the client one retry. */
const persisted = new LRUCache<string, string>({
  maxSize: 8 * KEPT_CHARACTERS,
  maxEntrySize: KEPT_CHARACTERS / 4,
  sizeCalculation: (query) => query.length + HASH_CHARACTERS,
});

const persistedQueryError = (message: string, code: string) =>
  new GraphQLError(message, { extensions: { code } });

/** The query's text, by Apollo's protocol if the request has a hash. Clients match these messages exactly. */
export function queryOf(
  query: Maybe<string>,
  extensions: Maybe<Record<string, unknown>>,
): string | GraphQLError {
  if (extensions?.persistedQuery == null) return query ?? '';
  const { version, sha256Hash } = extensions.persistedQuery as { version?: unknown; sha256Hash?: unknown };
  if (version !== 1 || typeof sha256Hash !== 'string') {
    return persistedQueryError('PersistedQueryNotSupported', 'PERSISTED_QUERY_NOT_SUPPORTED');
  }
  const name = sha256Hash.toLowerCase();
  if (!query)
    return persisted.get(name) ?? persistedQueryError('PersistedQueryNotFound', 'PERSISTED_QUERY_NOT_FOUND');
  if (hash('sha256', query) !== name)
    return persistedQueryError('PersistedQueryMismatch', 'PERSISTED_QUERY_MISMATCH');
  if ('document' in prepare(query)) persisted.set(name, query);
  return query;
}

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

/** Longer queries get errors with no location, as finding each error's line scans the text. */
const LONGEST_LOCATED = 64 * 1024;

export const tooDeep = () =>
  limitExceeded(
    'queryDepth',
    `The query nests deeper than the limit of ${LIMITS.queryDepth} levels. Split it.`,
  );

const tooMany = (limit: keyof typeof LIMITS, what: string) =>
  limitExceeded(
    limit,
    `The query has more than the limit of ${LIMITS[limit]} ${what}. Split it, or use variables.`,
  );

/** Validation compares fields in pairs, so a document must be known to be small before it is validated. */
function parseWithinLimits(text: string): DocumentNode {
  let refusal: Refusal | undefined;
  try {
    const document = parse(text, {
      maxTokens: LIMITS.queryTokens,
      noLocation: text.length > LONGEST_LOCATED,
    });
    refusal = excessOf(document);
    if (!refusal) return document;
  } catch (error) {
    if (error instanceof RangeError) refusal = tooDeep();
    // graphql-js reports its token limit as a syntax error like any other.
    else if (error instanceof GraphQLError && error.message.includes(`${LIMITS.queryTokens} tokens`)) {
      refusal = tooMany('queryTokens', 'tokens');
    } else throw error;
  }
  throw fromRefusal(refusal);
}

function excessOf(document: DocumentNode): Refusal | undefined {
  let selections = 0;
  let withArguments = 0;
  let longestName = 0;
  visit(document, {
    SelectionSet(set) {
      selections += set.selections.length;
    },
    Field(field) {
      if (field.arguments?.length) withArguments += 1;
    },
    Name({ value }) {
      longestName = Math.max(longestName, value.length);
    },
  });
  if (selections > LIMITS.queryFields) return tooMany('queryFields', 'fields and fragments');
  if (withArguments > LIMITS.queryFieldsWithArguments) {
    return tooMany('queryFieldsWithArguments', 'fields with arguments');
  }
  if (longestName > LIMITS.identifierCharacters)
    return tooMany('identifierCharacters', 'characters in one name');
  return undefined;
}
