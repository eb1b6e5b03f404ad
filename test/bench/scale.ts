import { seedUneven, unevenReads } from '../worklog/uneven.ts';
import { load } from './kit/load.ts';
import { alternate, type Finding, median, milliseconds, type Options, progress } from './kit/measure.ts';
import { type Contender, endAll, seedLedgers, startPostgres, startProduct } from './kit/servers.ts';
import { appends, entries, operations, resolutions, WORKLOGS } from './kit/workload.ts';

const BATCH = 500;
const RARE_ENTRIES = 10;
const NODES = '{ nodes { number kind agent content } }';

/** A thread for every 200 entries, a summary now and then, and a word that ten entries hold. */
async function seeded(size: number) {
  progress(`  storing ${size.toLocaleString('en')} entries`);
  const product = await startProduct();
  const query = 'mutation ($input: PushEntriesInput!) { pushEntries(input: $input) { __typename } }';
  let middle = '';
  for (let stored = 0; stored < size; stored += BATCH) {
    const batch = entries(BATCH, stored);
    if (stored % (size / RARE_ENTRIES) === 0) batch[0]!.content = 'the rare word is xylophone';
    if (stored % 20_000 === 0) for (const entry of batch.slice(-WORKLOGS)) entry.kind = 'SUMMARY';
    if (stored === size / 2) middle = (await product.api.request('{ viewer { cursor } }')).viewer.cursor;
    await product.api.request(query, { input: { entries: batch } });
  }
  const threads = size / 200;
  await seedLedgers(product, threads);
  return { ...product, middle, threads };
}

function targetsOf(product: Contender & { middle: string; threads: number }) {
  const read = (query: string, proof: string) => ({
    url: product.url,
    requests: operations(product.key, query, WORKLOGS, (index) => ({ taskId: `task-${index}` })),
    proof,
  });
  const ofWorklog = (fields: string) => `query ($taskId: String!) { worklog(taskId: $taskId) { ${fields} } }`;
  return {
    'a page of a worklog': read(ofWorklog(`entries(after: "${product.middle}") ${NODES}`), '"content"'),
    'recent activity': read(`{ entries ${NODES} }`, '"content"'),
    'a briefing': read(ofWorklog('briefing'), 'Next action'),
    'a resolution': resolutions(product, product.threads),
    'a rare-word search': read(`{ searchEntries(text: "xylophone") ${NODES} }`, 'xylophone'),
    // Last, as it makes the small database grow.
    'an append': appends(product),
  };
}

export async function scale({ rounds, seconds }: Options): Promise<Finding[]> {
  const small = targetsOf(await seeded(100_000));
  const large = targetsOf(await seeded(1_000_000));
  const findings: Finding[] = [];
  for (const name of Object.keys(small) as (keyof typeof small)[]) {
    progress(`  ${name}`);
    const compare = await alternate(
      {
        small: (length) => load({ ...small[name], connections: 1 }, length),
        large: (length) => load({ ...large[name], connections: 1 }, length),
      },
      { rounds, seconds: seconds / 3 },
    );
    const work = `time of ${name} at 1,000,000 entries`;
    findings.push({
      work,
      against: 'at 100,000',
      ...compare('large', 'small'),
      ratio: compare('small', 'large').ratio,
    });
  }
  return findings;
}

const UNEVEN_SIZE = 30_000;
const UNEVEN_PAGE = 20;
const ALWAYS_SHOWN = ['an old worklog of 20', 'quiet worklogs', 'stats', 'a rare commit', 'the next task'];

/** Reads of what is old, small or rare, one at a time. Every read goes to the log, and the worst is reported. */
async function unevenOn(
  database: string,
  start: () => Promise<Contender | null>,
  { rounds }: Options,
): Promise<Finding[]> {
  const minds = [];
  for (const size of [UNEVEN_SIZE, 10 * UNEVEN_SIZE]) {
    progress(`  ${database}: storing ${size.toLocaleString('en')} entries`);
    const api = (await start())?.api;
    if (!api) return [];
    minds.push({ api, reads: unevenReads(await seedUneven(api, size), UNEVEN_PAGE) });
  }
  const timed = [];
  for (const name of Object.keys(minds[0]!.reads)) {
    const times: number[][] = [[], []];
    for (let round = 0; round < 20 * rounds; round++) {
      for (const [index, { api, reads }] of minds.entries()) {
        const started = performance.now();
        await api.request(reads[name]!);
        times[index]!.push(performance.now() - started);
      }
    }
    const [small, large] = times.map(median) as [number, number];
    timed.push({ name, ratio: large / small, figures: `${milliseconds(large)} and ${milliseconds(small)}` });
    progress(`  ${(large / small).toFixed(2)}  ${name}`);
  }
  const worst = timed.toSorted((a, b) => b.ratio - a.ratio)[0]!;
  const shown = [
    ...timed.filter(({ name }) => ALWAYS_SHOWN.includes(name)),
    { ...worst, name: `the worst of ${timed.length} uneven reads (${worst.name})` },
  ];
  return shown.map(({ name, ...measured }) => ({
    work: `time of ${name} at ${(10 * UNEVEN_SIZE).toLocaleString('en')} entries, on ${database}`,
    against: `at ${UNEVEN_SIZE.toLocaleString('en')}`,
    ...measured,
  }));
}

export const uneven = async (options: Options): Promise<Finding[]> => [
  ...(await unevenOn('SQLite', startProduct, options).finally(endAll)),
  ...(await unevenOn(
    'PostgreSQL',
    () => startPostgres().then((database) => database && startProduct(database)),
    options,
  )),
];
