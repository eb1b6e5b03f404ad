// The product against its references, alternating, in one run. docs/performance.md has the method.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { TSX } from '../support/process.ts';
import { backfill } from './backfill.ts';
import { calls } from './calls.ts';
import { fairness, gateLatency } from './fairness.ts';
import { differentSubscriptions, fanOut } from './fan-out.ts';
import { fleet } from './fleet.ts';
import { chartOf } from './kit/chart.ts';
import { type Finding, type Options, progress } from './kit/measure.ts';
import { endAll } from './kit/servers.ts';
import { memory, stalledClients } from './memory.ts';
import { postgres } from './postgres.ts';
import { scale, uneven } from './scale.ts';

/** A part that prints its own tables. */
const script = (name: string) => async () => {
  const path = `${import.meta.dirname}/${name}.ts`;
  if (spawnSync(process.execPath, [...TSX, path], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
  return [];
};

type Part = (options: Options) => Promise<Finding[]>;

/** The parts, under the headings of docs/performance.md. */
const SECTIONS: Record<string, Record<string, Part>> = {
  Calls: { calls, postgres },
  'Beside other work': { 'gate-latency': gateLatency, fairness },
  'A fleet': { fleet },
  Feeds: { 'fan-out': fanOut, subscriptions: differentSubscriptions },
  'At ten times the data': { scale, uneven },
  Memory: { memory, stalls: stalledClients },
  Backfill: { backfill },
  'The hook': { hook: script('hook') },
  Cards: { cards: script('cards') },
  'For language.md': { language: script('language') },
  'For classifier.md': { classifier: script('classifier') },
};
const PARTS: Record<string, Part> = Object.assign({}, ...Object.values(SECTIONS));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '5' },
    seconds: { type: 'string', default: '1.5' },
    chart: { type: 'string' },
  },
});
const options = { rounds: Number(values.rounds), seconds: Number(values.seconds) };
if (positionals.some((name) => !PARTS[name]) || !(options.rounds >= 1 && options.seconds > 0)) {
  throw new Error(
    `Usage: npm run bench -- [${Object.keys(PARTS).join('|')}]… [--rounds N] [--seconds N] [--chart FILE]`,
  );
}

/** A part that fails costs only its own rows. */
async function findingsOf(name: string): Promise<Finding[]> {
  progress(name);
  const start = performance.now();
  try {
    return await PARTS[name]!(options);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
    return [];
  } finally {
    await endAll();
    progress(`  took ${Math.round((performance.now() - start) / 1000)} s`);
  }
}

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}.`);
const all: Finding[] = [];
for (const [heading, parts] of Object.entries(SECTIONS)) {
  const names = Object.keys(parts).filter((name) => positionals.length === 0 || positionals.includes(name));
  if (names.length > 0) console.log(`\n## ${heading}\n`);
  const findings: Finding[] = [];
  for (const name of names) findings.push(...(await findingsOf(name)));
  if (findings.length > 0) console.log('| Work | Against | Ratio | Medians |\n|---|---|---|---|');
  for (const { work, against, ratio, figures } of findings) {
    console.log(`| ${work} | ${against} | ${ratio.toFixed(2)} | ${figures} |`);
  }
  all.push(...findings);
}
if (values.chart) writeFileSync(values.chart, chartOf(all));
progress(`The run took ${Math.round(process.uptime() / 60)} minutes.`);
