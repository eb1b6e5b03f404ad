import { audienceOf } from './kit/audience.ts';
import { type Finding, inTurns, type Options } from './kit/measure.ts';
import { startProduct, startReference } from './kit/servers.ts';

const CASES = [
  { work: 'fan-out from ten writers', writers: 10, inLockstep: false },
  { work: 'fan-out from one writer', writers: 1, inLockstep: false },
  // This one times a single entry's way, commit included, so the bars for throughput are not its own.
  { work: 'fan-out of one entry at a time', writers: 1, inLockstep: true },
];

export async function fanOut(options: Options): Promise<Finding[]> {
  const product = await audienceOf(await startProduct());
  const perSubscriber = await audienceOf(await startReference('graphql-ws'));
  const bare = await audienceOf(await startReference('ws-broadcast'));
  const findings: Finding[] = [];
  for (const { work, writers, inLockstep } of CASES) {
    const compare = await inTurns(
      {
        perSubscriber: (seconds) => perSubscriber(writers, seconds, inLockstep),
        product: (seconds) => product(writers, seconds, inLockstep),
        bare: (seconds) => bare(writers, seconds, inLockstep),
      },
      options,
    );
    findings.push(
      {
        work,
        against: 'graphql-ws executing per subscriber',
        ...compare('product', 'perSubscriber'),
        atLeast: inLockstep ? undefined : 2.5,
      },
      {
        work,
        against: 'a bare ws broadcast',
        ...compare('product', 'bare'),
        atLeast: inLockstep ? undefined : 0.8,
      },
    );
  }
  return findings;
}
