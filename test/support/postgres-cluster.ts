import { execFile, execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  appendFileSync,
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** `fast` ends sessions and checkpoints. `immediate` is a crash: the next start recovers from the WAL. */
export type StopMode = 'fast' | 'immediate';

export interface PostgresCluster {
  /** A superuser's URL for the database `postgres`. It stays the same across restarts. */
  readonly url: string;
  start(): Promise<void>;
  stop(mode?: StopMode): Promise<void>;
  restart(mode?: StopMode): Promise<void>;
  /** Stops the server and deletes its files. */
  remove(): Promise<void>;
}

function findBinaries(): string {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folder = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  ].find((candidate) => existsSync(join(candidate, 'initdb')));
  if (!folder)
    throw new Error('PostgreSQL is not installed: initdb is not on PATH. Try "apt install postgresql".');
  return folder;
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts a PostgreSQL of its own on a free loopback port. Without `fsync` it still survives its own crash. */
export async function startPostgresCluster({ fsync = true } = {}): Promise<PostgresCluster> {
  const binaries = findBinaries();
  const user = unprivilegedUser();
  const folder = mkdtempSync(join(tmpdir(), 'worklog-postgres-'));
  if (user) chownSync(folder, user.uid, user.gid);
  const data = join(folder, 'data');
  const run = async (program: string, ...args: string[]) => {
    const options = { ...user, cwd: folder, env: { LC_ALL: 'C', PGDATA: data } };
    await promisify(execFile)(join(binaries, program), args, options);
  };

  const password = randomBytes(12).toString('hex');
  const port = await freePort();
  const start = () => run('pg_ctl', 'start', '--wait', '--log=server.log');
  const stop = (mode: StopMode = 'fast') => run('pg_ctl', 'stop', '--wait', `--mode=${mode}`);
  const remove = async () => {
    if (existsSync(join(data, 'postmaster.pid'))) await stop('immediate');
    rmSync(folder, { recursive: true, force: true });
  };

  try {
    writeFileSync(join(folder, 'password'), password, { mode: 0o600 });
    if (user) chownSync(join(folder, 'password'), user.uid, user.gid);
    await run(
      'initdb',
      '--username=postgres',
      '--pwfile=password',
      '--auth=scram-sha-256',
      '--encoding=UTF8',
      '--no-sync',
    );
    appendFileSync(
      join(data, 'postgresql.conf'),
      `listen_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = ''\nmax_connections = 300\nfsync = ${fsync}\n`,
    );
    await start();
  } catch (error) {
    await remove();
    throw error;
  }

  return {
    url: `postgresql://postgres:${password}@127.0.0.1:${port}/postgres`,
    start,
    stop,
    async restart(mode) {
      await stop(mode);
      await start();
    },
    remove,
  };
}
