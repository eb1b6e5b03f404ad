import type { IncomingMessage } from 'node:http';
import { visit } from 'jsonc-parser';
import readRawBody from 'raw-body';
import { badInput, limitExceeded } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import { quoted, shorten } from '../domain/text.ts';

const UTF_8 = new TextDecoder('utf-8', { fatal: true });

/** A request's body as text. Bytes that are not UTF-8 are refused, never replaced. */
export async function readBodyText(request: IncomingMessage): Promise<string> {
  const { 'content-encoding': encoding = 'identity', 'content-length': length } = request.headers;
  if (encoding.toLowerCase() !== 'identity') throw badInput('The body is compressed. Send it as it is.');

  let bytes: Buffer;
  try {
    bytes = await readRawBody(request, { limit: LIMITS.requestBytes, length });
  } catch (error) {
    // A client that is still sending only sees the answer if the rest is read.
    request.resume();
    throw (error as { type?: string }).type === 'entity.too.large'
      ? limitExceeded('requestBytes', `The body is over the limit of ${LIMITS.requestBytes} bytes. Split it.`)
      : badInput('The body ended before it was complete. Send it again.');
  }
  try {
    return UTF_8.decode(bytes);
  } catch {
    throw badInput('The body is not valid UTF-8. Send it in that encoding.');
  }
}

const DEEPEST_NESTING = 64;
const END_OF_NAME = /"\s*:/g;

export const sentTwice = (name: string) =>
  badInput(`The field ${quoted(shorten(name, 60))} is sent twice. Send it once.`);

/** Like `JSON.parse`, which would keep the last of two fields with one name and lose the other. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw badInput(`The body is not valid JSON: ${(error as SyntaxError).message.toWellFormed()}.`);
  }
  // Fast path: if the value has as many fields as the text has names, none was repeated.
  if (fieldsIn(value, 1) !== (text.match(END_OF_NAME)?.length ?? 0)) refuseLostFields(text);
  return value;
}

/** Infinite if the value is nested too deep. */
function fieldsIn(value: unknown, depth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > DEEPEST_NESTING) return Infinity;
  const children = Object.values(value);
  const own = Array.isArray(value) ? 0 : children.length;
  return children.reduce((sum, child) => sum + fieldsIn(child, depth + 1), own);
}

function refuseLostFields(text: string): void {
  const open: Set<string>[] = [];
  const enter = () => {
    if (open.push(new Set()) > DEEPEST_NESTING) {
      throw badInput(`The JSON is nested more than ${DEEPEST_NESTING} levels deep. Flatten it.`);
    }
  };
  const leave = () => void open.pop();
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onObjectProperty(name) {
      if (open.at(-1)?.has(name)) throw sentTwice(name);
      open.at(-1)?.add(name);
    },
  });
}
