import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { badInput } from '../domain/errors.ts';
import { parseJson, sentTwice } from '../http/request.ts';
import { HttpRefusal } from '../http/response.ts';

export type Pair = readonly [name: string, value: unknown];

/** `URLSearchParams` would put U+FFFD in place of a bad byte, and the entry would be stored damaged. */
export function percentDecoded(text: string, where: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw badInput(`${where} is not percent-encoded UTF-8. Encode text as UTF-8, and write "%" as %25.`);
  }
}

export function splitOnce(text: string, separator: string): [before: string, after: string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** The fields of a query string or a form body. */
export function formPairs(form: string, where: string): [name: string, value: string][] {
  const decode = (text: string) => percentDecoded(text.replaceAll('+', ' '), where);
  return (form.match(/[^&]+/g) ?? []).map((pair) => {
    const [name, value] = splitOnce(pair, '=');
    return [decode(name), decode(value)];
  });
}

type BodyReader = (body: string, contentType: string) => Pair[] | Promise<Pair[]>;

export const BODY_READERS: ReadonlyMap<string, BodyReader> = new Map<string, BodyReader>([
  ['application/json', jsonPairs],
  ['application/x-www-form-urlencoded', urlEncodedPairs],
  ['multipart/form-data', multipartPairs],
]);

function jsonPairs(body: string): Pair[] {
  const value = parseJson(body);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw badInput('The body is JSON, but not an object. Send one object, such as {"content": "…"}.');
  }
  return Object.entries(value);
}

function urlEncodedPairs(body: string): Pair[] {
  // This is what `curl -d '{…}'` sends.
  if (body.trimStart().startsWith('{')) {
    throw badInput('The body looks like JSON but is sent as a form. Add "Content-Type: application/json".');
  }
  return formPairs(body, 'The form');
}

async function multipartPairs(body: string, contentType: string): Promise<Pair[]> {
  const form = await new Response(body, { headers: { 'Content-Type': contentType } }).formData().catch(() => {
    throw badInput('The body is not a well-formed multipart form. Check its boundary.');
  });
  return Promise.all(
    [...form].map(async ([name, value]): Promise<Pair> => {
      return [name, typeof value === 'string' ? value : Buffer.from(await value.arrayBuffer()).toString()];
    }),
  );
}

export async function bodyPairs(body: string, contentType = ''): Promise<Pair[]> {
  if (body === '') return [];
  const read = BODY_READERS.get(splitOnce(contentType, ';')[0].trim().toLowerCase());
  if (read) return read(body, contentType);
  throw new HttpRefusal(415, `The Content-Type must be one of: ${[...BODY_READERS.keys()].join(', ')}.`);
}

/** The header's draft standard puts the key in quotes. Most clients send it bare. */
export const idempotencyKeyPairs = (request: IncomingMessage): Pair[] =>
  (request.headersDistinct['idempotency-key'] ?? []).map((header) => {
    // Node hands over a header's bytes as Latin-1.
    const key = Buffer.from(header.replace(/^"(.*)"$/, '$1'), 'latin1');
    if (!isUtf8(key)) throw badInput('The Idempotency-Key header is not valid UTF-8. Send an ASCII key.');
    return ['idempotency_key', key.toString()];
  });

/** A field may come from the path, the query, the body or a header, but with one value only. */
export function merged(pairs: readonly Pair[]): Record<string, unknown> {
  const fields = new Map<string, unknown>();
  for (const [name, value] of pairs) {
    const earlier = fields.get(name) ?? null;
    if (earlier === null) fields.set(name, value);
    else if (value !== null && value !== earlier) throw sentTwice(name);
  }
  return Object.fromEntries(fields);
}
