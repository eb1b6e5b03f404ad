import { type DocumentNode, GraphQLError, parse, type Source, visit } from 'graphql';
import { limitExceeded, type Refusal } from '../../domain/errors.ts';
import { LIMITS } from '../../domain/limits.ts';
import { fromRefusal } from './errors.ts';

/** Finding an error's line scans the text, once for each error. */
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
export function parseWithinLimits(source: string | Source): DocumentNode {
  const text = typeof source === 'string' ? source : source.body;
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
