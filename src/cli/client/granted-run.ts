// `worklog run`: starts a program whose plain commits, and perhaps pushes, the person approves ahead.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import { constants } from 'node:os';
import { basename } from 'node:path';
import { messageOf } from '../../client/errors.ts';
import { EndGrantDocument, StartRunDocument } from '../../client/generated/graphql.ts';
import { accessFrom } from '../../client/user-settings.ts';
import { badInput } from '../../domain/errors.ts';
import type { GrantedWrite } from '../../domain/gate/approval.ts';
import { quoted } from '../../domain/text.ts';
import { branchOf, checkoutAt, gitIn } from '../../harness/git.ts';
import { attempt } from '../../harness/local-state.ts';
import { shellWord } from '../../harness/own-command.ts';
import { processOf } from '../../system/processes.ts';
import { localTime } from './formats.ts';
import { asOperator } from './operator.ts';
import { connect, remark } from './terminal.ts';

interface RunOptions {
  readonly allow: GrantedWrite[];
  readonly branch?: string;
  readonly ttl?: number;
}

const KEY = /wl_(?:session_|link_)?[\da-f]{64}/;
/** With these a program could make itself an operator. */
const SERVER_SECRET = /^WORKLOG_(?:JWT_|DATABASE_URL)/;
/** In /proc/PID/stat, counted from the first field after the program's name. */
const ENVIRONMENT_START_FIELD = 47;

/** Linux shows a process's first environment to all of that user's programs, whatever it has deleted since. */
function wipeFirstEnvironment(isSecret: (name: string, value: string) => boolean): void {
  const stat = readFileSync('/proc/self/stat', 'utf8');
  let position = Number(stat.slice(stat.lastIndexOf(')') + 2).split(' ')[ENVIRONMENT_START_FIELD]);
  if (!position) return;
  const memory = openSync('/proc/self/mem', 'r+');
  for (const entry of readFileSync('/proc/self/environ', 'latin1').split('\0')) {
    const start = entry.indexOf('=') + 1;
    const blank = Buffer.alloc(entry.length - start, 'x');
    if (isSecret(entry.slice(0, start - 1), entry.slice(start)))
      writeSync(memory, blank, 0, blank.length, position + start);
    position += entry.length + 1;
  }
  closeSync(memory);
}

/** The agent key that this machine has for the server, if it has one. */
async function agentKey(): Promise<string | undefined> {
  const { url, key, file } = accessFrom(process.env);
  const stored = accessFrom({ ...process.env, WORKLOG_KEY: undefined, WORKLOG_URL: url }).key;
  const roleOf = async (candidate: string) =>
    candidate &&
    (
      await connect({ key: candidate })
        .viewer()
        .catch(() => undefined)
    )?.role;
  const storedRole = await roleOf(stored);
  if (storedRole === 'OPERATOR')
    throw badInput(
      "The settings file holds an operator's key, which the run could read. Put an agent key there.",
    );
  if (storedRole === 'AGENT') return stored;
  return key !== file?.key && (await roleOf(key)) === 'AGENT' ? key : undefined;
}

function placeFor({ branch: named }: RunOptions) {
  const checkout = checkoutAt(process.cwd());
  if (!checkout.root)
    throw badInput('This folder is in no git repository. Start the run where it is to commit.');
  const branch = named?.trim() ?? branchOf(checkout);
  if (!branch) throw badInput('No branch is checked out. Check one out, or name one with --branch.');
  if (gitIn(checkout.root)('check-ref-format', `refs/heads/${branch}`) === undefined)
    throw badInput(`${quoted(branch)} is no branch name.`);
  return { repository: checkout.repository, branch, namesBranch: named !== undefined };
}

/** In a terminal, Codex leaves its hooks to a server that all its windows share, and which no grant reaches. */
function keptInOneTree(argv: readonly string[], env: NodeJS.ProcessEnv): readonly string[] {
  const [program = '', ...args] = argv;
  const isCodex = (word: string) => /(?:^|[\s/;&|(])codex(?:\s|$)/.test(word);
  const staysInTree = /(?:^|\s)(?:exec|e|review|--no-daemon)(?:\s|$)/;
  if (basename(program) === 'codex') {
    if (args.some((arg) => !/\s/.test(arg) && staysInTree.test(arg))) return argv;
    const hasFlag = spawnSync(program, ['--help'], { env, encoding: 'utf8' }).stdout?.includes('--no-daemon');
    if (!hasFlag) return argv;
    remark('worklog: Codex is started with --no-daemon, as its shared server is no part of this run.');
    return [program, '--no-daemon', ...args];
  }
  if (argv.some(isCodex) && !staysInTree.test(argv.join(' ')))
    remark(
      'worklog: Start Codex as `codex exec` or with --no-daemon. Its shared server is no part of this run.',
    );
  return argv;
}

/** Gives the program's exit code, as a shell would. */
async function runToItsEnd(
  [program = '', ...args]: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<number> {
  const child = spawn(program, args, { env, stdio: 'inherit' });
  for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  // A terminal sends Ctrl-C to the program itself.
  process.on('SIGINT', () => process.stdin.isTTY || child.kill('SIGINT'));
  try {
    const [code, signal] = await once(child, 'exit');
    return code ?? 128 + constants.signals[signal as NodeJS.Signals];
  } catch (error) {
    remark(`worklog: ${quoted(program)} could not be started. ${messageOf(error)}`);
    return 127;
  }
}

export async function grantedRun(argv: string[], options: RunOptions): Promise<void> {
  const place = placeFor(options);
  const { url, key: given } = accessFrom(process.env);
  const command = argv.map(shellWord).join(' ');
  const holdsKey = (text: string) => KEY.test(text) || (given !== '' && text.includes(given));
  if (holdsKey(command))
    throw badInput('The command holds a key. Leave it out: the run is given an agent key.');

  const { approval, token, key } = await asOperator('start a run that may commit', async (operator) => {
    const known = await agentKey();
    const input = {
      ...place,
      command,
      cwd: process.cwd(),
      allows: options.allow,
      ttlSeconds: options.ttl,
      process: await processOf(process.pid),
      needsKey: !known,
    };
    const { startRun } = await operator.request(StartRunDocument, { input });
    return { ...startRun, key: startRun.key ?? known };
  });

  const isSecret = (name: string, value = '') => SERVER_SECRET.test(name) || holdsKey(value);
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name, value]) => !isSecret(name, value)),
  );
  const agent = connect({ url, key });
  attempt(() => wipeFirstEnvironment(isSecret));
  const isStored = key === accessFrom(env).key && url === accessFrom(env).url;
  const access = isStored ? {} : { WORKLOG_URL: url, WORKLOG_KEY: key };

  const isLimited = options.allow.includes('PUSH') && !place.namesBranch;
  remark(
    `worklog: ${approval.reason} That ends by ${localTime(approval.expiresAt)}.` +
      (isLimited ? ' A push to the default branch needs that branch named with --branch.' : ''),
  );
  process.exitCode = await runToItsEnd(keptInOneTree(argv, env), { ...env, ...access, WORKLOG_RUN: token });
  // Without this the grant has ended all the same, since no hook descends from this process any more.
  await agent.request(EndGrantDocument, { input: { id: approval.id } }).catch(() => {});
}
