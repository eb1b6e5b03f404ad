import { httpPost, load } from './kit/load.ts';
import { alternate, type Finding, type Options } from './kit/measure.ts';
import { seedLedgers, startProduct, startReference } from './kit/servers.ts';
import { appends, entries, operations, PUSH_MANY, resolutions, toolCalls, WORKLOGS } from './kit/workload.ts';

const BATCH = 100;
const THREADS = 1000;

async function durableStreams() {
  const { url } = await startReference('durable-streams');
  for (const { taskId } of entries(WORKLOGS)) {
    await fetch(`${url}/${taskId}`, { method: 'PUT', headers: { 'content-type': 'application/json' } });
  }
  return {
    url,
    requests: entries(5000).map((entry) => httpPost(`/${entry.taskId}`, entry)),
    proof: 'HTTP/1.1 20',
  };
}

export async function calls(options: Options): Promise<Finding[]> {
  const product = await startProduct();
  await seedLedgers(product, THREADS);
  const { url, key } = product;
  const batches = operations(key, PUSH_MANY, 200, () => ({ input: { entries: entries(BATCH) } }));
  const targets = {
    prisma: appends(await startReference('prisma-transaction')),
    durable: await durableStreams(),
    append: appends(product),
    noOp: appends(await startReference('yoga-no-op')),
    appendOnly: appends(await startProduct()),
    resolve: resolutions(product, THREADS),
    authorize: toolCalls(product, THREADS),
  };
  const compare = await alternate(
    {
      ...Object.fromEntries(
        Object.entries(targets).map(([name, target]) => [name, (seconds: number) => load(target, seconds)]),
      ),
      batch: async (seconds) => BATCH * (await load({ url, requests: batches, proof: '"number"' }, seconds)),
    },
    options,
  );
  return [
    { work: 'appends', against: 'a Yoga mutation that does nothing', ...compare('append', 'noOp') },
    {
      work: 'appends to a server that gets nothing else',
      against: 'the Yoga no-op',
      ...compare('appendOnly', 'noOp'),
    },
    { work: 'appends', against: 'one Prisma transaction per mutation', ...compare('append', 'prisma') },
    { work: 'appends', against: '@durable-streams/server, file-backed', ...compare('append', 'durable') },
    { work: 'entries through `pushEntries`', against: 'the Yoga no-op', ...compare('batch', 'noOp') },
    { work: '`resolveContinuation`', against: 'the Yoga no-op', ...compare('resolve', 'noOp') },
    { work: '`authorizeToolCall` with no card', against: 'the Yoga no-op', ...compare('authorize', 'noOp') },
  ];
}
