import type { IncomingMessage, Server } from 'node:http';
import { visit } from 'jsonc-parser';
import { badInput, limitExceeded } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import { quoted, shorten } from '../domain/text.ts';
import { Lease, type MemoryInFlight } from './in-flight.ts';
import { refuseUnreadableRequest } from './response.ts';

const UTF_8 = new TextDecoder('utf-8', { fatal: true });

/** This much of a request may be read before its key is checked, and without waiting for memory. */
export const SMALL_REQUEST_BYTES = 64 * 1024;

const tooLarge = () =>
  limitExceeded('requestBytes', `The body is over the limit of ${LIMITS.requestBytes} bytes. Split it.`);

/**
 * A URL may be long, and Node buffers it before any key can be checked. All long ones share the keyless account.
 * Listening to a socket's data takes it off Node's native parser path, which adds a quarter to a small call. So
 * the first connections are not metered: their number bounds what they can hold.
 */
export function limitLongHeaders(server: Server, memory: MemoryInFlight): void {
  const unmetered = new Set<object>();
  /** By socket: the request that it last began, and the size and memory of the headers that are arriving. */
  const states = new WeakMap<object, { latest?: IncomingMessage; bytes: number; lease?: Lease }>();
  server.on('connection', (socket) => {
    if (unmetered.size < LIMITS.unmeteredConnections) {
      unmetered.add(socket.once('close', () => unmetered.delete(socket)));
      return;
    }
    states.set(socket, { bytes: 0 });
    socket.prependListener('data', (chunk: Buffer) => {
      const state = states.get(socket);
      // A websocket's messages and a request's body have their own bounds.
      if (!state || state.latest?.complete === false) return;
      state.bytes += chunk.length;
      if (state.bytes <= SMALL_REQUEST_BYTES) return;
      state.lease ??= new Lease(memory, socket);
      if (!state.lease.growTo(state.bytes)) refuseUnreadableRequest({ code: 'HEADERS_IN_FLIGHT' }, socket);
    });
  });
  server.prependListener('upgrade', ({ socket }) => unmetered.delete(socket) || states.delete(socket));
  server.prependListener('request', (request, response) => {
    const state = states.get(request.socket);
    if (!state) return;
    if (state.lease) response.once('close', state.lease.release);
    states.set(request.socket, { latest: request, bytes: 0 });
  });
}

/** Called once a body proves large, with its greatest possible size. Reading waits for it, and stops if it throws. */
type Admission = (bytes: number) => Promise<void>;

/** Uses events: an async iterator would add several percent to the cost of a small call. */
function readBody(request: IncomingMessage, admit: Admission): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const mostBytes = Number(request.headers['content-length'] ?? LIMITS.requestBytes);
    const chunks: Buffer[] = [];
    let bytes = 0;
    let admission: Promise<unknown> | undefined;
    const fail = (refusal: unknown) => {
      chunks.length = 0;
      // A client that is still sending only sees the answer if the rest is read.
      request.off('data', onData).resume();
      reject(refusal);
    };
    const onData = (chunk: Buffer) => {
      const wasSmall = bytes <= SMALL_REQUEST_BYTES;
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > mostBytes) fail(tooLarge());
      else if (wasSmall && bytes > SMALL_REQUEST_BYTES) {
        request.pause();
        admission = admit(mostBytes).then(() => request.resume(), fail);
      }
    };
    // A paused request still ends if the chunk that made it large was its last.
    const onEnd = async () => {
      await admission;
      resolve(Buffer.concat(chunks.splice(0)));
    };
    const onCutOff = () => fail(badInput('The body ended before it was complete. Send it again.'));
    if (mostBytes > LIMITS.requestBytes) fail(tooLarge());
    else if (request.destroyed) onCutOff();
    else request.on('data', onData).on('error', onCutOff).on('end', onEnd);
  });
}

/**
 * A request's body as text. Bytes that are not UTF-8 are refused, never replaced. A large body is charged to the
 * mind that `mindIdOf` gives, and waits for memory and then for its place in the parse queue.
 */
export async function readBodyText(
  request: IncomingMessage,
  lease: Lease,
  mindIdOf: () => number | Promise<number>,
): Promise<string> {
  const { 'content-encoding': encoding = 'identity' } = request.headers;
  if (encoding.toLowerCase() !== 'identity') throw badInput('The body is compressed. Send it as it is.');

  let bytes: Buffer;
  try {
    bytes = await readBody(request, async (mostBytes) => lease.acquire(await mindIdOf(), mostBytes));
    if (bytes.length > SMALL_REQUEST_BYTES) await lease.waitToParse();
  } finally {
    lease.release();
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
