import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/open-database.ts';
import { parsePostgresUrl } from '../../src/store/postgres/url.ts';
import { isPostgres, scratchPostgres } from '../support/database.ts';
import { type PostgresCluster, startPostgresCluster } from '../support/postgres-cluster.ts';
import { runCli } from '../support/process.ts';
import { startRelay } from './relay.ts';
import { databaseForTest, push, serverForTest } from './support.ts';

const parse = (url: string, env = {}) => parsePostgresUrl('URL', url, env);

describe('reading a URL', () => {
  test.each([
    ['postgresql://', ['localhost:5432']],
    ['postgres://u@a,b:6000/db', ['a:5432', 'b:6000']],
    ['postgresql://[2001:db8::1]:1,[::1]/db', ['2001:db8::1:1', '::1:5432']],
    ['postgresql:///db?host=a,b&port=7', ['a:7', 'b:7']],
    ['postgresql://u:p@/db?host=/run/pg', ['/run/pg/.s.PGSQL.5432']],
    ['postgresql://u@:7/db?host=%2Frun%2Fpg', ['/run/pg/.s.PGSQL.7']],
    ['postgresql://%2Frun%2Fpg/db', ['/run/pg/.s.PGSQL.5432']],
    ['postgresql://a/db?hostaddr=192.0.2.1', ['192.0.2.1:5432']],
  ])('%s leads to %j', (url, names) => {
    expect(parse(url).hosts.map((host) => host.name)).toEqual(names);
  });

  test.each([
    ['postgresql://u:p%40ss%2F@a/d%20b', { user: 'u', password: 'p@ss/', database: 'd b' }],
    ['postgresql://u:p@ss:#100%@a/db', { password: 'p@ss:#100%', host: 'a' }],
    [
      'postgresql://a?user=u@corp&password=a+b=&dbname=db',
      { user: 'u@corp', password: 'a+b=', database: 'db' },
    ],
    ['postgresql://a?keepalives=1&', { user: userInfo().username, database: userInfo().username }],
    ['postgresql://a/db?connect_timeout=30', { connectionTimeoutMillis: 30_000 }],
    ['postgresql://a/db?ssl=true', { ssl: expect.not.objectContaining({ rejectUnauthorized: false }) }],
  ])('%s is read as %j', (url, config) => {
    expect(parse(url).hosts[0]!.ways[0]).toMatchObject(config);
  });

  test('variables fill in what the URL leaves out', () => {
    const env = { PGHOST: 'a', PGPORT: '7', PGSSLMODE: 'disable' };
    expect(parse('postgresql:///db', env).hosts).toMatchObject([{ name: 'a:7', ways: [{ ssl: false }] }]);
    expect(parse('postgresql://b:8/db', env).hosts).toMatchObject([{ name: 'b:8' }]);
  });

  test.each([
    ['postgresql://u:123/secret@a/db', 'percent-encoded'],
    ['postgresql://a:99999/db', 'HOST:PORT'],
    ['postgresql://u:secret@/db?host=a,b,c&port=1,2', '2 ports for 3 hosts'],
    ['postgresql://u:secret@a/db?sslmode=required', 'Use disable, allow, prefer, require'],
    ['postgresql://u:secret@a/db?sslrootcert=missing.pem', /sslrootcert that cannot be read.*missing.pem/],
    ['postgresql://u:secret@a/db?ssl_mode=verify-full', 'unknown parameter "ssl_mode"'],
    ['postgresql://u:secret@a/db?SSLMODE=verify-full', 'unknown parameter "SSLMODE"'],
    ['postgresql://u:secret@a/db?sslmode', 'no "=" after the parameter "sslmode"'],
    ['postgresql://u:12?secret=x@a/db', 'percent-encoded'],
    ['postgresql://u:secret@a/db?channel_binding=required', 'Use disable, prefer or require'],
    ['postgresql://u:secret@a/db?ssl=yes', 'Use sslmode'],
    ['postgresql://u:secret@a/db?require_auth=scram-sha-256', 'not supported'],
    ['postgresql://u:secret@a/db?connect_timeout=5s', 'whole number of seconds'],
    ['postgresql://u:secret@/?service=main', 'Write the host'],
    ['postgresql://u:secret@a,b/db?target_session_attrs=standby', 'needs the primary'],
  ])('%s is refused with the cause', (url, cause) => {
    expect(() => parse(url)).toThrow(cause);
    expect(() => parse(url)).not.toThrow('secret');
  });
});

const loginRequest = (kind: number, rest = '') => {
  const head = Buffer.from([82, 0, 0, 0, 8 + rest.length, 0, 0, 0, kind]);
  return Buffer.concat([head, Buffer.from(rest)]);
};

test.each([
  ['a password in the clear', loginRequest(3)],
  ['an MD5 hash', loginRequest(5, 'salt')],
  ['SCRAM without binding', loginRequest(10, 'SCRAM-SHA-256\0\0')],
  ['nothing', Buffer.concat([loginRequest(0), Buffer.from('Z\0\0\0\x05I')])],
])('channel_binding=require sends nothing more to a server that asks for %s', async (_, request) => {
  const received: Buffer[] = [];
  const server = createServer((socket) =>
    socket.on('error', () => {}).on('data', (chunk) => received.push(chunk) === 1 && socket.write(request)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const url = `postgresql://u:secret@127.0.0.1:${port}/db?sslmode=disable&channel_binding=require`;
  expect(await outcomeOf(url)).toContain('channel_binding=require needs TLS');
  await once(server.close(), 'close');
  expect(received).toHaveLength(1);
});

/** Whether the session is encrypted, or why there is none. */
async function outcomeOf(url: string): Promise<string> {
  try {
    const database = await openDatabase(url);
    const query = database.reader.$queryRaw<any[]>`SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()`;
    return (await query.finally(() => database.close()))[0].ssl ? 'encrypted' : 'plain';
  } catch (error) {
    return (error as Error).message;
  }
}

describe.runIf(isPostgres)('a server with TLS and a socket', () => {
  let cluster: PostgresCluster;
  let url: string;
  let folder: string;

  beforeAll(async () => {
    cluster = await startPostgresCluster();
    const database = await scratchPostgres(cluster.url);
    url = database.url;
    folder = (await database.sql('SHOW data_directory'))[0].data_directory;
    const { uid, gid } = statSync(folder);
    for (const name of ['server', 'other']) {
      const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout ${name}.key -out ${name}.crt`;
      execFileSync('openssl', options.split(' '), { cwd: folder, stdio: 'ignore' });
    }
    for (const file of ['server.key', 'server.crt']) {
      chmodSync(join(folder, file), 0o600);
      chownSync(join(folder, file), uid, gid);
    }
    writeFileSync(join(folder, 'postgresql.auto.conf'), `ssl = on\nunix_socket_directories = '${folder}'\n`);
    await cluster.restart();
  });
  afterAll(() => cluster.remove());

  test.each([
    ['', 'encrypted'],
    ['sslmode=disable', 'plain'],
    ['sslmode=allow', 'plain'],
    ['sslmode=prefer', 'encrypted'],
    ['sslmode=require&channel_binding=require', 'encrypted'],
    ['sslmode=disable&channel_binding=require', 'channel_binding=require needs TLS'],
    ['host=FOLDER&channel_binding=require', 'channel_binding=require needs TLS'],
    ['sslmode=require&sslrootcert=FOLDER/other.crt', 'sslrootcert=FILE'],
    ['sslmode=verify-ca&sslrootcert=FOLDER/server.crt', 'encrypted'],
    ['sslmode=verify-full&sslrootcert=FOLDER/server.crt', "host name on the server's certificate"],
    ['sslmode=verify-full&sslrootcert=FOLDER/server.crt&host=localhost&hostaddr=127.0.0.1', 'encrypted'],
    ['sslmode=verify-full', 'sslrootcert=FILE'],
    ['sslrootcert=system&host=localhost&hostaddr=127.0.0.1', 'self-signed certificate'],
    ['host=FOLDER&sslmode=require', 'plain'],
  ])('?%s gives: %s', async (query, outcome) => {
    expect(await outcomeOf(`${url}?${query.replace('FOLDER', folder)}`)).toContain(outcome);
  });

  test('sslrootcert=system trusts the authorities that Node trusts', async () => {
    const env = {
      WORKLOG_DATABASE_URL: `${url}?sslrootcert=system&host=localhost&hostaddr=127.0.0.1`,
      NODE_EXTRA_CA_CERTS: join(folder, 'server.crt'),
    };
    expect(await runCli(['verify'], { env })).toMatchObject({ code: 0 });
  });
});

describe.runIf(isPostgres)('a server without TLS', () => {
  test('sslmode=prefer falls back, and sslmode=require says why it cannot', async () => {
    const { url } = await databaseForTest();
    expect(await outcomeOf(`${url}?sslmode=prefer`)).toBe('plain');
    expect(await outcomeOf(`${url}?sslmode=require`)).toContain('Turn on ssl');
  });

  test('passfile gives the first line that matches, and is refused if others can read it', async () => {
    const url = new URL((await databaseForTest()).url);
    const folder = mkdtempSync(join(tmpdir(), 'worklog-passfile-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, 'passwords');
    const lines = [
      '#*:*:*:*:wrong',
      '*:1:*:*:wrong',
      `${url.hostname}:*:*:${url.username}:\\${url.password}`,
      '*:*:*:*:wrong',
    ];
    writeFileSync(file, lines.join('\r\n'), { mode: 0o600 });
    url.password = '';
    expect(await outcomeOf(`${url}?passfile=${file}`)).toBe('plain');
    chmodSync(file, 0o644);
    expect(await outcomeOf(`${url}?passfile=${file}`)).toContain('mode 0600');
  });

  test('of several hosts the first that works is used, and the next once it fails', async () => {
    const database = await databaseForTest();
    const relays = [
      await startRelay(database.url),
      await startRelay(database.url),
      await startRelay(database.url),
    ];
    const hosts = relays.map((relay) => new URL(relay.url).host);
    const url = database.url.replace(new URL(database.url).host, hosts.join(','));
    onTestFinished(() => relays[2]!.close());
    await relays[0]!.close();
    const { agent } = await (await serverForTest(database, url)).newMind();
    await push(agent, { taskId: 'task', content: 'before' });

    await relays[1]!.close();
    const pushAgain = () => push(agent, { taskId: 'task', content: 'after', idempotencyKey: 'key' });
    await expect.poll(pushAgain, { timeout: 20_000 }).toMatchObject({ entry: { number: 2 } });
    const refusal = await outcomeOf(`${url}?options=-c%20default_transaction_read_only%3Don`);
    expect(refusal).toMatch(new RegExp(`${hosts[0]}: .*ECONNREFUSED.*${hosts[2]}: it is read-only`));
  });
});
