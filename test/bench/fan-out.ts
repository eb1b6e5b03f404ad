import { audienceOf } from './kit/audience.ts';
import { type Finding, inTurns, type Options } from './kit/measure.ts';
import { startProduct, startReference } from './kit/servers.ts';

export async function fanOut(options: Options): Promise<Finding[]> {
  const product = await audienceOf(await startProduct());
  const perSubscriber = await audienceOf(await startReference('graphql-ws'));
  const bare = await audienceOf(await startReference('ws-broadcast'));
  const findings: Finding[] = [];
  for (const [publishers, work] of [
    [10, 'fan-out from ten writers'],
    [1, 'fan-out from one writer'],
  ] as const) {
    const compare = await inTurns(
      {
        perSubscriber: (seconds) => perSubscriber(publishers, seconds),
        product: (seconds) => product(publishers, seconds),
        bare: (seconds) => bare(publishers, seconds),
      },
      options,
    );
    findings.push(
      {
        work,
        against: 'graphql-ws executing per subscriber',
        ...compare('product', 'perSubscriber'),
        atLeast: 2.5,
      },
      { work, against: 'a bare ws broadcast', ...compare('product', 'bare'), atLeast: 0.8 },
    );
  }
  return findings;
}
