import { z } from 'zod';
import { badField, badInput } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import { quoted, shorten } from '../domain/text.ts';
import { REF_FORMS, REF_KINDS, type Ref, refNamed } from '../domain/worklog/refs.ts';

/*
 * These schemas check types only, and read the text that a URL or a model sends for a number or a flag.
 * Every rule about values stays in the domain, so all interfaces refuse alike.
 */

const DECIMAL = /^-?\d+(\.\d+)?$/;
const FLAGS = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));
/** As seconds this is the year 5138, and as milliseconds 1973. */
const LATEST_SECONDS = 1e11;

const fromText = <Schema extends z.ZodType>(read: (text: string) => unknown, schema: Schema) =>
  z.preprocess((value) => (typeof value === 'string' ? read(value.trim().toLowerCase()) : value), schema);

const asNumber = (text: string) => (DECIMAL.test(text) ? Number(text) : text);

export const text = z.string('must be a string');
export const texts = z.array(text, 'must be a list of strings');
export const wholeNumber = fromText(asNumber, z.int32('must be a whole number'));
export const flag = fromText((word) => FLAGS.get(word) ?? word, z.boolean('must be true or false'));

/** Read as epoch milliseconds. */
export const epochSeconds = fromText(
  asNumber,
  z
    .number('must be a time in epoch seconds, such as 1767225600')
    .min(0, 'must be a time in epoch seconds, from 0')
    .max(LATEST_SECONDS, 'looks like milliseconds. Send epoch seconds: divide it by 1000'),
).transform((seconds) => Math.round(seconds * 1000));

export const lowerCase = <Name extends string>(name: Name) => name.toLowerCase() as Lowercase<Name>;

/** One of the domain's upper-case names, sent in any case. */
export function oneOf<const Name extends string>(names: readonly Name[]) {
  const words = names.map((name): string => lowerCase(name));
  return fromText((word) => word, z.enum(words, `must be one of: ${words.join(', ')}`)).transform(
    (word) => word.toUpperCase() as Name,
  );
}

const asRef = (value: unknown) => (typeof value === 'string' ? (refNamed(value) ?? value) : value);
const refObject = z.strictObject({ kind: oneOf(REF_KINDS), value: text }, `must be written as ${REF_FORMS}`);

/** A URL or a form has no objects or lists, so it sends one ref as text, and labels with commas between them. */
export const refs = z.preprocess(
  (value) => (Array.isArray(value) ? value : [value]).map(asRef),
  z.array(refObject),
);
export const ref = text.transform(asRef).pipe(refObject as z.ZodType<Ref, unknown>);
export const labels = z.preprocess((value) => (typeof value === 'string' ? value.split(',') : value), texts);

/** Null counts as absent. So does the "" that a form sends, unless the field is text and could hold it. */
export function optional<Schema extends z.ZodType>(schema: Schema, description: string) {
  const isAbsent = (value: unknown) => value === null || (value === '' && !(schema instanceof z.ZodString));
  return z
    .preprocess((value) => (isAbsent(value) ? undefined : value), schema.optional())
    .optional()
    .describe(description);
}

/** A misspelt field would be dropped without a word, so an unknown one is refused. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape, ifNoObject = 'must be an object') {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `holds the unknown field ${quoted(shorten(issue.keys[0] ?? '', 60))}. ` +
          `Its fields are: ${Object.keys(shape).join(', ')}`
        : ifNoObject,
  });
}

export function readFields<Schema extends z.ZodType>(schema: Schema, sent: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(sent, { reportInput: true });
  if (!error) return data;
  // A misspelt field is also a missing one, and the spelling is the cause.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
  const field = z.core.toDotPath(issue?.path ?? []);
  const problem = issue?.input === undefined ? 'is missing. Send it.' : `${issue.message}.`;
  throw field ? badField(field, problem) : badInput(`The request ${problem}`);
}

export const taskId = text.describe(
  'Names the worklog: any text, such as "run-145-ci-27". A full UUID must be a registered agent task.',
);

export const idempotencyKey = optional(
  text,
  'A name of your choice for this write. Send the same one when you retry, and the write happens once.',
);

export const keepSecrets = optional(
  flag,
  'Store tokens and private keys as sent. By default they are masked.',
);

export const maskedSecrets = z
  .number()
  .optional()
  .describe('How many secrets were stored as [masked], if any.');

export const paging = {
  limit: optional(
    wholeNumber,
    `Page size: ${LIMITS.defaultPageSize} by default, ${LIMITS.pageSize} at most.`,
  ),
  after: optional(text, 'The next_cursor of the page before.'),
};
