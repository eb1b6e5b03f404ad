// The built hook making cards in a repository of 100,000 files, against `git status` there, in turns, in one run.
// With WORKLOG_BENCH_BASELINE set to another built checkout, its hook runs too. Build first.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { WorklogClient } from '../../src/client/index.ts';
import { workshopIn } from '../harness/cards.ts';
import { PAYLOADS } from '../harness/payloads.ts';
import { scratchSqlite } from '../support/database.ts';
import { runCli, spawnCli } from '../support/process.ts';

const ROUNDS = Number(process.argv[2] ?? 9);
const [FOLDERS, FILES_IN_EACH] = [1000, 100];
const BUILDS = [resolve(import.meta.dirname, '../..'), process.env.WORKLOG_BENCH_BASELINE].flatMap(
  (folder) => (folder ? [join(folder, 'dist/cli/main.js')] : []),
);

/** Each line, with what its card must show. */
const LINES = {
  'git commit -m x': 'staged.ts',
  'git add -A && git commit -m x': 'untracked.ts',
  'git add -A && git commit -m x && git push': '(new) x',
  'git push': 'Not pushed',
  'git reset --hard': 'edited.ts',
};

const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;

const root = mkdtempSync(join(tmpdir(), 'worklog-bench-'));
const { cwd, env, run } = workshopIn(root);
const databases = BUILDS.map(() => scratchSqlite());
// Each build makes its own key, as opening the database with a newer one would migrate it.
const servers = await Promise.all(
  BUILDS.map(async (main, at) => {
    const options = { node: [main], env: { WORKLOG_DATABASE_URL: databases[at]!.url, WORKLOG_PORT: '0' } };
    const server = spawnCli(['serve'], options);
    const url = (await server.printed(/listening on (\S+)\n/))[1]!;
    const { stdout } = await runCli(['key', 'create', '--mind', 'default', '--role', 'agent'], options);
    return { url, agentKey: /wl_\w+/.exec(stdout)![0], stop: server.stop };
  }),
);
try {
  for (let folder = 0; folder < FOLDERS; folder++) {
    const path = join(cwd, `package-${folder % 30}`, `module-${folder}`);
    mkdirSync(path, { recursive: true });
    for (let file = 0; file < FILES_IN_EACH; file++) writeFileSync(join(path, `${file}.ts`), `${file}\n`);
  }
  // The pause keeps the files older than the index, which git would otherwise read again on every call.
  run(`touch staged.ts edited.ts; sleep 1; git init -q; git init -q --bare ../remote; git remote add origin ../remote
    git add -A; git commit -qm First; git push -qu origin main; git commit -q --allow-empty -m "Not pushed"
    echo 1 > staged.ts; git add staged.ts; echo 1 > edited.ts; echo 1 > untracked.ts`);

  const timed = (program: string, args: string[], options: object) => {
    const start = performance.now();
    const { stdout } = spawnSync(program, args, { cwd, env, encoding: 'utf8', ...options });
    return { stdout, milliseconds: performance.now() - start };
  };
  const statuses: number[] = [];
  const times = Object.keys(LINES).map(() => BUILDS.map((): number[] => []));
  const client = new WorklogClient({ url: servers[0]!.url, key: servers[0]!.agentKey });
  for (let round = -1; round < ROUNDS; round++) {
    statuses.push(timed('git', ['--no-optional-locks', 'status'], {}).milliseconds);
    for (const [row, [line, shown]] of Object.entries(LINES).entries()) {
      for (const [at, main] of BUILDS.entries()) {
        const { url, agentKey } = servers[at]!;
        const { stdout, milliseconds } = timed(
          process.execPath,
          [main, 'hook', 'claude-code', '--wait', '0'],
          {
            env: { ...env, WORKLOG_URL: url, WORKLOG_KEY: agentKey },
            input: JSON.stringify({ ...PAYLOADS['claude-code'].shell(`${line} # ${round}`), cwd }),
          },
        );
        assert.match(stdout, /waits for a person/);
        if (round >= 0) times[row]![at]!.push(milliseconds);
      }
      const { value: card } = await client.approvals()[Symbol.asyncIterator]().next();
      assert.ok(
        card.report.exact && JSON.stringify(card.report).includes(shown),
        JSON.stringify(card.report),
      );
    }
  }

  const status = median(statuses);
  console.log(
    `A card among 100,000 files, medians of ${ROUNDS} rounds. \`git status\` takes ${status.toFixed(0)} ms.\n`,
  );
  const columns = [
    'Line',
    'Milliseconds',
    '÷ `git status`',
    ...(BUILDS.length > 1 ? ['÷ the baseline'] : []),
  ];
  console.log(`| ${columns.join(' | ')} |\n${'|---'.repeat(columns.length)}|`);
  for (const [row, line] of Object.keys(LINES).entries()) {
    const [own = 0, ...baseline] = times[row]!.map(median);
    const ratios = [status, ...baseline].map((reference) => (own / reference).toFixed(2));
    console.log(`| \`${line}\` | ${own.toFixed(0)} | ${ratios.join(' | ')} |`);
  }
} finally {
  for (const server of servers) await server.stop();
  for (const database of databases) await database.drop();
  rmSync(root, { recursive: true });
}
