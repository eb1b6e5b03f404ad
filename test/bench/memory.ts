import { execFileSync } from 'node:child_process';
import { audienceOf, SUBSCRIBERS, subscriber } from './kit/audience.ts';
import { type Finding, median, type Options, progress } from './kit/measure.ts';
import { startProduct } from './kit/servers.ts';

const CAP_MB = 400;
const SAMPLES = 18;
const WRITERS = 64;

const residentMb = (pid: number) => (Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`])) * 1024) / 1e6;

export async function memory({ seconds }: Options): Promise<Finding[]> {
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
      atMost: 1,
    },
    {
      work: "memory in that run's last third",
      against: 'its middle third',
      figures: `${Math.round(last)} and ${Math.round(middle)} MB`,
      ratio: last / middle,
      atMost: 1.1,
    },
  ];
}
