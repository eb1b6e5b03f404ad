import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { audienceOf, SUBSCRIBERS, subscriber } from './kit/audience.ts';
import { httpPost } from './kit/load.ts';
import { type Finding, median, type Options, progress } from './kit/measure.ts';
import { type Contender, endAll, onEnd, startProduct } from './kit/servers.ts';
import { AUTHORIZE, entries, PUSH, PUSH_MANY } from './kit/workload.ts';

const CAP_MB = 400;
const SAMPLES = 18;
const WRITERS = 64;

const residentMb = (pid: number) => (Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`])) * 1024) / 1e6;

async function duringFanOut({ seconds }: Options): Promise<Finding[]> {
  const product = await startProduct();
  const publish = await audienceOf(product, SUBSCRIBERS - 1);
  const stalled = await subscriber(product);
  stalled.pause();
  // Unasked pongs keep the heartbeat from dropping it, so it stays stalled to the end.
  const pongs = setInterval(() => stalled.pong(), 5000);
  const samples: number[] = [];
  let deliveries = 0;
  while (samples.length < SAMPLES) {
    deliveries += seconds * (await publish(WRITERS, seconds));
    samples.push(residentMb(product.pid));
  }
  clearInterval(pongs);
  progress(
    `  MB over about ${Math.round(deliveries / 1e6)} million deliveries: ${samples.map(Math.round).join(' ')}`,
  );

  const peak = Math.max(...samples);
  const [middle, last] = [1, 2].map((third) =>
    median(samples.slice((third * SAMPLES) / 3, ((third + 1) * SAMPLES) / 3)),
  ) as [number, number];
  return [
    {
      work: 'peak memory, one of 1,000 subscribers stalled',
      against: `${CAP_MB} MB`,
      figures: `${Math.round(peak)} MB`,
      ratio: peak / CAP_MB,
    },
    {
      work: "memory in that run's last third",
      against: 'its middle third',
      figures: `${Math.round(last)} and ${Math.round(middle)} MB`,
      ratio: last / middle,
    },
  ];
}

const MIB = 1024 * 1024;
const STALLED = 150;
const UNREAD = 30;

/** Sends the bytes, then neither sends nor reads. */
function stall({ url }: Contender, bytes: Buffer): void {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').on('error', () => {});
  onEnd(async () => socket.destroy());
  socket.write(bytes);
}

function stallUploads(product: Contender, key: string): void {
  const request = httpPost('/graphql', { query: ' '.repeat(4 * MIB - 100) }, key);
  for (let count = 0; count < STALLED; count++) stall(product, request.subarray(0, -1));
}

/** Gives a query whose reply has 15 MiB. */
async function largeQuery({ api }: Contender, operation = 'query'): Promise<string> {
  const { viewer } = await api.request('{ viewer { cursor } }');
  const entries = Array.from({ length: 12 }, () => ({ taskId: 'long', content: '.'.repeat(MIB / 4) }));
  for (let count = 0; count < 5; count++) await api.request(PUSH_MANY, { input: { entries } });
  return operation === 'query'
    ? '{ entries(first: 60) { nodes { content } } }'
    : `subscription { entryAdded(after: "${viewer.cursor}") { content } }`;
}

async function openSocket({ url }: Contender, key?: string) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/graphql`, 'graphql-transport-ws').on(
    'error',
    () => {},
  );
  onEnd(async () => socket.terminate());
  await once(socket, 'open');
  socket.send(
    JSON.stringify({ type: 'connection_init', payload: key && { authorization: `Bearer ${key}` } }),
  );
  await once(socket, 'message');
  return socket;
}

async function askAndStall(product: Contender, sockets: number, query: string, times: number) {
  for (let count = 0; count < sockets; count++) {
    const socket = await openSocket(product, product.key);
    socket.pause();
    for (let id = 0; id < times; id++)
      socket.send(JSON.stringify({ id: `${id}`, type: 'subscribe', payload: { query } }));
  }
}

const STALLS: Record<string, (product: Contender) => unknown> = {
  '150 stalled uploads of 4 MiB with no key': (product) => stallUploads(product, ''),
  '150 stalled uploads of 4 MiB with a key': (product) => stallUploads(product, product.key),
  '500 stalled headers of 1 MiB': (product) => {
    const start = Buffer.from(`GET /worklog/push?content=${'x'.repeat(MIB - 100)}`);
    for (let count = 0; count < 500; count++) stall(product, start);
  },
  async '150 websockets with no key, stalled in a message of 4 MiB'(product) {
    const start = Buffer.alloc(4 * MIB, ' ');
    for (let count = 0; count < STALLED; count++)
      (await openSocket(product)).send(start, { fin: false, binary: false });
  },
  async '30 unread replies of 15 MiB'(product) {
    const request = httpPost('/graphql', { query: await largeQuery(product) }, product.key);
    for (let count = 0; count < UNREAD; count++) stall(product, request);
  },
  async '30 unread replies of 15 MiB on websockets'(product) {
    await askAndStall(product, UNREAD, await largeQuery(product), 1);
  },
  async '1,000 stalled subscriptions that replay 15 MiB'(product) {
    await askAndStall(product, 10, await largeQuery(product, 'subscription'), 100);
  },
};

/** Makes the server build its vocabularies, as one in use has. */
const FIRST_TURN = `mutation {
  beginTurn(input: { threadId: "t", message: "continue" }) { __typename }
  recordReply(input: { threadId: "t", reply: "Next I will run the tests." }) { __typename }
}`;

/** The server gives memory back within half a minute of falling quiet. */
const IDLE_MS = 40_000;

/** A server as one person has it: after a first turn, tool call and entry, and then idle. */
async function footprint(): Promise<Finding[]> {
  const { api, pid } = await startProduct();
  await api.request(FIRST_TURN);
  await api.request(AUTHORIZE, { input: { threadId: 't', tool: 'Bash', cwd: '/repo', command: 'npm test' } });
  await api.request(PUSH, { input: entries(1)[0] });
  const finding = (work: string, aim: number): Finding => {
    const resident = (residentMb(pid) * 1e6) / MIB;
    return { work, against: `${aim} MiB`, figures: `${Math.round(resident)} MiB`, ratio: resident / aim };
  };
  const used = finding('memory after the first calls', 150);
  await sleep(IDLE_MS);
  return [used, finding('memory when idle', 120)];
}

export const memory = async (options: Options): Promise<Finding[]> => [
  ...(await footprint().finally(endAll)),
  ...(await duringFanOut(options)),
];

/** Each kind of stalled client against a new server. */
export async function stalledClients({ seconds }: Options): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [name, start] of Object.entries(STALLS)) {
    const product = await startProduct();
    await product.api.request(FIRST_TURN);
    let peak = 0;
    const sampling = setInterval(() => {
      peak = Math.max(peak, residentMb(product.pid));
    }, 200);
    await start(product);
    await sleep(2 * seconds * 1000);
    clearInterval(sampling);
    await endAll();
    progress(`  ${name}: ${Math.round(peak)} MB`);
    findings.push({
      work: `peak memory, ${name}`,
      against: `${CAP_MB} MB`,
      figures: `${Math.round(peak)} MB`,
      ratio: peak / CAP_MB,
    });
  }
  return findings;
}
