import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const LONGEST_PAUSE_MS = 20;

export interface Target {
  url: string;
  /** Whole HTTP requests, sent in rotation. */
  requests: Buffer[];
  /** Text that every reply must hold, so that only real work is counted. */
  proof: string;
  connections?: number;
}

export function httpPost(path: string, body: unknown, key = ''): Buffer {
  const json = JSON.stringify(body);
  const headers = [
    `POST ${path} HTTP/1.1`,
    'Host: 127.0.0.1',
    `Authorization: Bearer ${key}`,
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(json)}`,
  ];
  return Buffer.from(`${headers.join('\r\n')}\r\n\r\n${json}`);
}

function isWhole(reply: string): boolean {
  const headEnd = reply.indexOf('\r\n\r\n');
  if (headEnd < 0) return false;
  const head = reply.slice(0, headEnd);
  const length = /content-length: (\d+)/i.exec(head)?.[1];
  if (length) return reply.length >= headEnd + 4 + Number(length);
  return !/chunked/i.test(head) || reply.endsWith('0\r\n\r\n');
}

/** A kept-alive connection with one request in flight. It is this bare so that the server is the bottleneck. */
export function openConnection(url: string, proof: string) {
  const socket = connect({ port: Number(new URL(url).port), host: '127.0.0.1', noDelay: true });
  let reply = '';
  let waiting: { resolve: () => void; reject: (error: Error) => void } | undefined;
  socket.setEncoding('latin1').on('error', (error) => waiting?.reject(error));
  socket.on('data', (text) => {
    reply += text;
    if (!isWhole(reply)) return;
    if (reply.includes(proof) && !reply.includes('"errors"')) waiting?.resolve();
    else waiting?.reject(new Error(`A reply lacks ${proof}: ${reply.slice(0, 600)}`));
    reply = '';
  });
  return {
    send: (request: Buffer) =>
      new Promise<void>((resolve, reject) => {
        waiting = { resolve, reject };
        socket.write(request);
      }),
    close: () => socket.destroy(),
  };
}

/** Replies a second. */
export async function load(
  { url, requests, proof, connections = 64 }: Target,
  seconds: number,
): Promise<number> {
  const start = performance.now();
  let sent = 0;
  const work = async () => {
    const connection = openConnection(url, proof);
    while (performance.now() - start < seconds * 1000)
      await connection.send(requests[sent++ % requests.length]!);
    connection.close();
  };
  await Promise.all(Array.from({ length: connections }, work));
  return (1000 * sent) / (performance.now() - start);
}

/** Each reply's time in milliseconds. Random pauses keep the calls from falling into step with other load. */
export async function replyTimes(
  { url, requests, proof, connections = 1 }: Target,
  seconds: number,
): Promise<number[]> {
  const end = performance.now() + seconds * 1000;
  const times: number[] = [];
  let sent = 0;
  const work = async () => {
    const connection = openConnection(url, proof);
    while (performance.now() < end) {
      await sleep(Math.random() * LONGEST_PAUSE_MS);
      const start = performance.now();
      await connection.send(requests[sent++ % requests.length]!);
      times.push(performance.now() - start);
    }
    connection.close();
  };
  await Promise.all(Array.from({ length: connections }, work));
  return times;
}
