import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Api } from '../support/api.ts';
import { ViewerDocument } from '../support/generated/graphql.ts';
import { runCli, spawnServer } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';
import { push, worklogOf } from '../support/worklogs.ts';

const server = useTestServer();
const key = (...args: string[]) =>
  runCli(['key', ...args], { env: { WORKLOG_DATABASE_URL: server.database.url } });

function scratchFolder() {
  const cwd = mkdtempSync(join(tmpdir(), 'worklog-cli-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  return cwd;
}

test('a first start into a pipe shows only a link, once, and its data is there at the next', async () => {
  const cwd = scratchFolder();
  const first = await spawnServer('', { cwd });
  onTestFinished(async () => void (await first.stop()));
  const [link, ...others] = (first.stdout + first.stderr).match(/wl_\w+/g)!;
  expect(others).toEqual([]);
  const { redeemSignInLink } = await new Api(first.url, link).request(
    `mutation { redeemSignInLink(input: { key: "${link}" }) { key } }`,
  );
  const { viewer } = await new Api(first.url, redeemSignInLink.key).request(ViewerDocument);
  expect(viewer).toMatchObject({ mind: 'default', role: 'OPERATOR' });
  expect(first.stdout).toContain('key create --mind default --role agent');
  await push(new Api(first.url, first.agentKey), 't', 'kept');
  expect(await first.stop()).toBe(0);
  expect(existsSync(join(cwd, 'data/worklog.db'))).toBe(true);

  const second = await spawnServer('', { cwd });
  onTestFinished(async () => void (await second.stop()));
  expect(second.stdout + second.stderr + first.stderr).not.toContain('wl_');
  expect((await worklogOf(new Api(second.url, first.agentKey), 't'))?.entryCount).toBe(1);
});

test('a key is made, listed and revoked beside a running server, and stored only as a hash', async () => {
  const created = await key('create', '--mind', 'فريق', '--role', 'Agent', '--name', 'ci');
  expect(created).toMatchObject({ code: 0, stdout: expect.stringMatching(/^wl_[0-9a-f]{64}\n$/) });
  const secret = created.stdout.trim();
  const viewer = () => server.api(secret).send(ViewerDocument);
  expect((await viewer()).data?.viewer).toMatchObject({ mind: 'فريق', role: 'AGENT', actor: 'ci' });
  expect(JSON.stringify(await server.database.sql('SELECT * FROM "ApiKey"'))).not.toContain(secret.slice(3));

  const [listed] = JSON.parse((await key('list', '--json')).stdout);
  expect(listed).toMatchObject({ mind: 'فريق', role: 'agent', name: 'ci', revokedAt: null });
  expect((await key('revoke', listed.id.slice(0, -2))).code).toBe(0);
  await expect
    .poll(async () => (await viewer()).errors?.[0]?.message, { timeout: 10_000 })
    .toMatch(/revoked/);
  expect((await key('list')).stdout).toMatch(new RegExp(`^${listed.id} .* revoked `));
});

test('a key can be made before any server has run', async () => {
  const cwd = scratchFolder();
  const { stdout } = await runCli(['key', 'create', '--mind', 'team', '--role', 'viewer'], { cwd });
  const started = await spawnServer('', { cwd });
  onTestFinished(async () => void (await started.stop()));
  expect(started.operatorKey).toBeUndefined();
  expect((await new Api(started.url, stdout.trim()).request(ViewerDocument)).viewer.mind).toBe('team');
});

test('a bad role, key id, setting or port fails with its cause', async () => {
  const serve = (port: string) => runCli(['serve'], { cwd: scratchFolder(), env: { WORKLOG_PORT: port } });
  const failure = (cause: RegExp) => ({ code: 1, stdout: '', stderr: expect.stringMatching(cause) });
  expect(await key('create', '--mind', 'm', '--role', 'admin')).toEqual(
    failure(/viewer, agent and operator/),
  );
  expect(await key('revoke', 'abc')).toEqual(failure(/no such key/));
  expect(await serve('http')).toEqual(failure(/WORKLOG_PORT must be a port/));
  expect(await serve(new URL(server.url).port)).toEqual(failure(/EADDRINUSE.*WORKLOG_PORT/));
});
