import { load } from './kit/load.ts';
import { type Finding, inTurns, type Options, progress } from './kit/measure.ts';
import { type Contender, seedLedgers, startProduct } from './kit/servers.ts';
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
    const compare = await inTurns(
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
      atMost: 1.5,
    });
  }
  return findings;
}
