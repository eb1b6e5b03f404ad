// What one caller's load costs the others.
import { runCli } from '../support/process.ts';
import { load, replyTimes, type Target } from './kit/load.ts';
import { type Finding, median, milliseconds, type Options, percentile, progress } from './kit/measure.ts';
import { type Contender, endAll, startPostgres, startProduct, startReference } from './kit/servers.ts';
import {
  AUTHORIZE,
  appends,
  entries,
  WORKLOGS as LARGE_WORKLOGS,
  operations,
  PUSH_MANY,
  toolCalls,
} from './kit/workload.ts';

const BATCH_ENTRIES = 500;
const BATCH_ENTRY_BYTES = 6000;
const WORKLOGS = 500;
const SEEDED_BATCHES = 40;
const BUSY_CONNECTIONS = 8;
const CARDS = 5000;

const SEARCH = 'query ($text: String!) { searchEntries(text: $text) { nodes { number } } }';
const INTEGRITY = `{ worklogs(first: ${WORKLOGS}) { nodes { integrity { intact } } } }`;
const DELETE = 'mutation ($input: DeleteWorklogInput!) { deleteWorklog(input: $input) { deletedEntries } }';
const SCRIPT = 'cat src/index.ts | grep -n "export" && echo done\n'.repeat(20_000);

/** Small worklogs whose entries each hold a number that starts with 1234567, the worst case for that search. */
async function seed({ api }: Contender) {
  for (let batch = 0; batch < SEEDED_BATCHES; batch++) {
    const seeded = entries(WORKLOGS).map(({ content }, index) => ({
      taskId: `small-${index}`,
      content: `${content} 1234567${batch * WORKLOGS + index}`,
    }));
    await api.request(PUSH_MANY, { input: { entries: seeded } });
  }
}

/** In this order: the batches make large worklogs, which `integrity` is spared and the deletes then purge. */
function heavyWork({ url, key }: Contender) {
  const target = (query: string, proof: string, variables: object): Target => ({
    url,
    proof,
    requests: operations(key, query, 1, () => variables),
    connections: BUSY_CONNECTIONS,
  });
  const batch = { input: { entries: entries(BATCH_ENTRIES, 0, BATCH_ENTRY_BYTES) } };
  return {
    '1 MB scripts': target(AUTHORIZE, '"verdict"', {
      input: { threadId: 't', tool: 'Bash', command: SCRIPT },
    }),
    'searches for a number': target(SEARCH, '"nodes"', { text: '1234567' }),
    'integrity checks': target(INTEGRITY, '"intact":true', {}),
    batches: target(PUSH_MANY, '"number"', batch),
    deletes: {
      ...target(DELETE, '"deletedEntries"', {}),
      requests: operations(key, DELETE, LARGE_WORKLOGS, (index) => ({
        input: { taskId: `task-${index}`, idempotencyKey: 'once' },
      })),
    },
  };
}

async function cardsBesideHeavyWork(
  name: string,
  product: Contender,
  { seconds }: Options,
): Promise<Finding[]> {
  await seed(product);
  const env = { WORKLOG_DATABASE_URL: product.databaseUrl };
  const key = (await runCli(['key', 'create', '--mind', 'quiet', '--role', 'agent'], { env })).stdout.trim();
  const cards = (label: string): Target => ({
    url: product.url,
    proof: '"ASK"',
    requests: operations(key, AUTHORIZE, CARDS, (index) => ({
      input: { threadId: `${label} ${index}`, tool: 'Bash', command: `git commit -m "${index}"` },
    })),
    connections: 2,
  });
  await replyTimes(cards('warm-up'), 1);

  const heavy = heavyWork(product);
  const waits: [work: string, times: number[]][] = [];
  for (const [work, target] of Object.entries(heavy)) {
    const [times] = await Promise.all([replyTimes(cards(work), 2 * seconds), load(target, 2 * seconds)]);
    progress(`  ${name}, ${work}: ${times.length} cards, median ${milliseconds(median(times))}`);
    waits.push([work, times]);
  }
  const batch = median(await replyTimes({ ...heavy.batches, connections: 1 }, seconds));
  return waits.map(([work, times]) => ({
    work: `slowest card beside another mind's ${work}, on ${name}`,
    against: 'one batch alone',
    ratio: Math.max(...times) / batch,
    figures: `${milliseconds(Math.max(...times))} and ${milliseconds(batch)}`,
  }));
}

/** A gate call with no card, while 64 connections of its own mind append. */
export async function gateLatency({ rounds, seconds }: Options): Promise<Finding[]> {
  const product = await startProduct();
  const noOp = appends(await startReference('yoga-no-op'));
  const contenders = [
    { probe: toolCalls(product, 1000), background: appends(product), tails: [] as number[] },
    { probe: noOp, background: noOp, tails: [] as number[] },
  ] as const;
  for (let round = 0; round <= rounds; round++) {
    for (const { probe, background, tails } of contenders) {
      const [times] = await Promise.all([
        replyTimes({ ...probe, connections: 8 }, seconds),
        load(background, seconds),
      ]);
      if (round > 0) tails.push(percentile(times, 99));
    }
  }
  const [{ tails: gate }, { tails: reference }] = contenders;
  return [
    {
      work: '99th percentile of a gate call under appends',
      against: 'of the Yoga no-op under that load',
      ratio: median(gate.map((time, round) => time / reference[round]!)),
      figures: `${milliseconds(median(gate))} and ${milliseconds(median(reference))}`,
    },
  ];
}

export async function fairness(options: Options): Promise<Finding[]> {
  const findings = await cardsBesideHeavyWork('SQLite', await startProduct(), options);
  await endAll();
  const postgres = await startPostgres();
  if (postgres)
    findings.push(...(await cardsBesideHeavyWork('PostgreSQL', await startProduct(postgres), options)));
  return findings;
}
