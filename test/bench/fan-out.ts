import { audienceOf, OWN_AGENT, OWN_FIELDS, OWN_TASK, SUBSCRIBERS } from './kit/audience.ts';
import { load } from './kit/load.ts';
import { alternate, type Finding, type Options } from './kit/measure.ts';
import { endAll, startProduct, startReference } from './kit/servers.ts';

const WRITERS = 10;
const CASES = [
  { work: 'fan-out from ten writers', writers: WRITERS, inLockstep: false },
  { work: 'fan-out from one writer', writers: 1, inLockstep: false },
  { work: 'fan-out of one entry at a time', writers: 1, inLockstep: true },
];

export async function fanOut(options: Options): Promise<Finding[]> {
  const product = await audienceOf(await startProduct());
  const perSubscriber = await audienceOf(await startReference('graphql-ws'));
  const bare = await audienceOf(await startReference('ws-broadcast'));
  const findings: Finding[] = [];
  for (const { work, writers, inLockstep } of CASES) {
    const compare = await alternate(
      {
        perSubscriber: (seconds) => perSubscriber(writers, seconds, inLockstep),
        product: (seconds) => product(writers, seconds, inLockstep),
        bare: (seconds) => bare(writers, seconds, inLockstep),
      },
      options,
    );
    findings.push(
      { work, against: 'graphql-ws executing per subscriber', ...compare('product', 'perSubscriber') },
      { work, against: 'a bare ws broadcast', ...compare('product', 'bare') },
    );
  }
  return findings;
}

/** 1,000 subscriptions of which no two are the same. */
export async function differentSubscriptions(options: Options): Promise<Finding[]> {
  const product = await audienceOf(await startProduct(), SUBSCRIBERS, OWN_FIELDS);
  const perSubscriber = await audienceOf(await startReference('graphql-ws'), SUBSCRIBERS, OWN_FIELDS);
  const rendering = await alternate(
    {
      perSubscriber: (seconds) => perSubscriber(WRITERS, seconds),
      product: (seconds) => product(WRITERS, seconds),
    },
    options,
  );
  const findings: Finding[] = [
    {
      work: 'fan-out to 1,000 different selections',
      against: 'graphql-ws executing per subscriber',
      ...rendering('product', 'perSubscriber'),
    },
  ];

  for (const [filter, interests] of Object.entries({ task: OWN_TASK, agent: OWN_AGENT })) {
    await endAll();
    const followed = await audienceOf(await startProduct(), SUBSCRIBERS, interests);
    const quiet = await startProduct();
    const appends = {
      url: quiet.url,
      requests: interests.pushes(quiet),
      proof: '"number"',
      connections: WRITERS,
    };
    const filtering = await alternate(
      { unfollowed: (seconds) => load(appends, seconds), followed: (seconds) => followed(WRITERS, seconds) },
      options,
    );
    findings.push({
      work: `appends delivered to 1,000 subscribers, each to its own ${filter}`,
      against: 'appends with no subscriber',
      ...filtering('followed', 'unfollowed'),
    });
  }
  return findings;
}
