import type { IncomingMessage } from 'node:http';
import readRawBody from 'raw-body';
import { badInput, limitExceeded } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';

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
