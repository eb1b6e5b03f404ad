// `worklog backfill` into an empty server, against a bare parse of the same generated transcripts.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { claudeTranscriptIn } from '../harness/transcripts.ts';
import { CLI, runCli } from '../support/process.ts';
import { type Finding, median, type Options } from './kit/measure.ts';
import { onEnd, startProduct } from './kit/servers.ts';

const MEGABYTES = Number(process.env.WORKLOG_BENCH_TRANSCRIPT_MB ?? 200);
const MEMORY_BUDGET_MB = 400;
const BARE_PARSE = `(async () => {
  for (const path of process.argv.slice(1))
    for await (const line of readline.createInterface(fs.createReadStream(path))) JSON.parse(line);
})()`;
const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** About 7 KB for each fact, as in published Claude Code transcripts, most of it files that were read. */
function writeTranscript(home: string, bytes: number): string {
  const transcript = claudeTranscriptIn(join(home, '.claude'), home, Date.now() - 86_400_000);
  const file = 'export const total = (items) => items.reduce((sum, { price }) => sum + price, 0);\n'.repeat(
    100,
  );
  for (let turn = 0; turn === 0 || statSync(transcript.path).size < bytes; turn++) {
    transcript.prompt(`Fix the totals on page ${turn} of the invoice`);
    transcript.says('I will read the code that sums the prices.');
    for (let read = 0; read < 6; read++)
      transcript.calls('Read', { file_path: join(home, `${read}.ts`) }, file, { response: { file } });
    transcript.calls('Edit', { file_path: join(home, `${turn}.ts`) }, 'ok');
    transcript.calls('Bash', { command: 'npm test' }, `${'✓ sums the prices\n'.repeat(40)}40 passed`);
    transcript.says(
      `The totals on page ${turn} left out the tax. They are right now, and the tests pass.`,
      'end_turn',
    );
  }
  return transcript.path;
}

export async function backfill({ rounds }: Options): Promise<Finding[]> {
  const home = mkdtempSync(join(tmpdir(), 'worklog-bench-'));
  onEnd(async () => rmSync(home, { recursive: true }));
  const paths = [0.8, 0.1, 0.1].map((share) => writeTranscript(home, share * MEGABYTES * 1e6));
  async function rateOf(node: string[], args: string[], env = {}) {
    const start = performance.now();
    const { code, stderr } = await runCli(args, { node, cwd: home, env: { HOME: home, ...env } });
    assert.equal(code, 0, stderr);
    return { rate: MEGABYTES / ((performance.now() - start) / 1000), stderr };
  }

  const runs: { ours: number; bare: number; peak: number }[] = [];
  for (let round = 0; round < rounds; round++) {
    const { url, key } = await startProduct();
    const { rate: bare } = await rateOf(['-e', BARE_PARSE], paths);
    const { rate, stderr } = await rateOf(['--import', PRINT_PEAK, ...CLI], ['backfill'], {
      WORKLOG_URL: url,
      WORKLOG_KEY: key,
    });
    assert.match(stderr, /^(?:Read .*\n)*peak \d+\n$/);
    runs.push({ ours: rate, bare, peak: Number(/peak (\d+)/.exec(stderr)![1]) / 1024 });
  }
  const [ours, bare, peak] = (['ours', 'bare', 'peak'] as const).map((name) =>
    median(runs.map((run) => run[name])),
  );
  return [
    {
      work: `backfill of ${MEGABYTES} MB`,
      against: 'a bare parse of the same files',
      ratio: median(runs.map((run) => run.ours / run.bare)),
      figures: `${ours!.toFixed(1)} and ${bare!.toFixed(1)} MB a second`,
    },
    {
      work: 'peak memory of that command',
      against: `${MEMORY_BUDGET_MB} MB`,
      ratio: peak! / MEMORY_BUDGET_MB,
      figures: `${peak!.toFixed(0)} MB`,
    },
  ];
}
