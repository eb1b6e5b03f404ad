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

const PARTS: Record<string, (options: Options) => Promise<Finding[]>> = {
  calls,
  'gate-latency': gateLatency,
  fleet,
  fairness,
  'fan-out': fanOut,
  subscriptions: differentSubscriptions,
  stalls: stalledClients,
  scale,
  uneven,
  memory,
  postgres,
  backfill,
  hook: script('hook'),
  cards: script('cards'),
  language: script('language'),
  classifier: script('classifier'),
};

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

const findings: Finding[] = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  progress(name);
  const start = performance.now();
  findings.push(...(await PARTS[name]!(options).finally(endAll)));
  progress(`  took ${Math.round((performance.now() - start) / 1000)} s`);
}

if (findings.length > 0) {
  console.log(`\nNode ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}.\n`);
  console.log('| Work | Against | Ratio | Medians |\n|---|---|---|---|');
}
for (const { work, against, ratio, figures } of findings) {
  console.log(`| ${work} | ${against} | ${ratio.toFixed(2)} | ${figures} |`);
}
if (values.chart) writeFileSync(values.chart, chartOf(findings));
