import { hash } from 'node:crypto';
import { z } from 'zod';
import { badInput } from '../errors.ts';
import { isBlank } from '../input.ts';
import { oneLine, shorten } from '../text.ts';
import { badLine, type Line } from './lines.ts';
import { type AnyRecord, FORMAT, FORMAT_VERSION, RECORDS, ROW_KINDS, withTodaysFields } from './records.ts';

const header = z.looseObject({ record: z.literal('mind'), format: z.literal(FORMAT), version: z.int() });
const row = z.looseObject({ record: z.enum(ROW_KINDS) });

/**
 * Each checksum covers its record and the checksum before it, so the first line that was changed, added
 * or moved fails the check. It covers values, not bytes, so spacing and key order may change.
 */
function checksumOf(previous: string, record: object): string {
  return hash('sha256', previous + JSON.stringify(record, Object.keys(record).sort())).slice(0, 16);
}

/** Makes the function that turns a file's records, in order, into its lines. */
export function lineWriter(): (record: AnyRecord) => string {
  let checksum = '';
  return ({ kind, fields }) => {
    const record = { record: kind, ...fields };
    checksum = checksumOf(checksum, record);
    return `${JSON.stringify({ ...record, checksum })}\n`;
  };
}

function parseJson({ number, text }: Line): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw badLine(number, 'is not JSON. The file is cut off, altered or not in UTF-8.');
  }
}

function parseAs<Value>(schema: z.ZodType<Value>, value: unknown, line: Line): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const causes = error.issues.map(({ path, message }) => [...path, message].join(': ')).join('; ');
  throw badLine(line.number, `is no valid record (${shorten(oneLine(causes), 200)}).`);
}

function parseHeader(line: Line) {
  const { data } = header.safeParse(parseJson(line));
  if (!data) throw badLine(line.number, 'does not start a file that "worklog export" wrote.');
  if (data.version > FORMAT_VERSION) {
    throw badLine(
      line.number,
      `names format version ${data.version}; this build reads up to ${FORMAT_VERSION}. Upgrade worklog-ledger.`,
    );
  }
  return data;
}

export type ReadRecord = AnyRecord & { readonly line: Line };

/** The mind first, then its rows. It ends without an error only if the file is whole. */
export async function* readRecords(lines: AsyncIterable<Line>): AsyncGenerator<ReadRecord> {
  let previous = '';
  let read = 0;
  let expected = 1;
  let lastNumber = 0;
  for await (const line of lines) {
    if (isBlank(line.text)) continue;
    if (read === expected)
      throw badLine(line.number, 'follows the end of the export. A file holds one mind.');

    const envelope = read === 0 ? parseHeader(line) : parseAs(row, parseJson(line), line);
    const { record: kind, checksum, ...rest } = envelope;
    const fields = parseAs<object>(RECORDS[kind], withTodaysFields(kind, rest), line);
    previous = checksumOf(previous, { record: kind, ...rest });
    if (checksum !== previous) {
      throw badLine(
        line.number,
        'does not match its checksum. It was altered, or a line before it is missing.',
      );
    }
    const record = { kind, fields, line } as ReadRecord;
    if (record.kind === 'mind') expected = record.fields.lines;
    read += 1;
    lastNumber = line.number;
    yield record;
  }
  if (read === 0) throw badInput('The file is empty.');
  if (read !== expected) {
    throw badLine(lastNumber, `is the last, but the export had ${expected} lines. The file is cut off.`);
  }
}
