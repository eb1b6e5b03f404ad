// Loading and warming up `node:http` takes a fifth of a bare start of Node, on every tool call. For a server on this
// machine the hook writes one HTTP/1.0 request itself: the answer is not chunked, and ends when the socket closes.
import type { Shortcut } from '../client/transport.ts';

const LOOPBACK = /^(?:127\.0\.0\.1|localhost)$/;
const JSON_ANSWER = /^HTTP\/1\.[01] 200 .*?\r\n\r\n(\{.*\})\s*$/s;

function isWhole(answer: Buffer): boolean {
  const head = answer.toString('latin1', 0, answer.indexOf('\r\n\r\n') + 4);
  return answer.length === head.length + Number(/^content-length: (\d+)/im.exec(head)?.[1]);
}

/** Anything but a plain 200 with JSON gives undefined, and the request is made again through `node:http`. */
export const postOnLoopback: Shortcut = async (endpoint, { key, timeoutMs }, body) => {
  if (endpoint.protocol !== 'http:' || !LOOPBACK.test(endpoint.hostname)) return undefined;
  const head = [
    `POST ${endpoint.pathname} HTTP/1.0`,
    `host: ${endpoint.host}`,
    `authorization: Bearer ${key}`,
    'accept: application/json',
    'content-type: application/json',
    `content-length: ${Buffer.byteLength(body)}`,
  ];
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const socket = process
      .getBuiltinModule('node:net')
      .connect(Number(endpoint.port || 80), endpoint.hostname);
    const settle = (finish: () => void) => {
      clearTimeout(timer);
      finish();
    };
    const answer = () => resolve(JSON_ANSWER.exec(Buffer.concat(chunks).toString())?.[1]);
    const timer = setTimeout(() => {
      socket.destroy();
      reject(new Error(`nothing within ${timeoutMs} ms`));
    }, timeoutMs);
    socket
      .on('data', (chunk) => {
        chunks.push(chunk);
        // The server may store a sign of life before it closes the socket, and the hook need not wait for that.
        if (chunks.length === 1 && isWhole(chunk)) settle(answer);
      })
      .on('error', () => settle(() => resolve(undefined)))
      .on('end', () => settle(answer))
      .write(`${head.join('\r\n')}\r\n\r\n${body}`);
  });
};
