import { expect, onTestFinished, test } from 'vitest';
import { scratchSqlite } from '../support/database.ts';
import { EventsDocument, ViewerDocument } from '../support/generated/graphql.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
const HOUR = 3_600_000;

const key = (args: string[], url = server.database.url) =>
  runCli(['key', ...args], { env: { WORKLOG_DATABASE_URL: url } });
const create = async (mind: string, ...args: string[]) =>
  (await key(['create', '--mind', mind, '--role', 'agent', '--name', 'ci', ...args])).stdout.trim();

test('making and revoking a key are events of its own mind, and never hold the key', async () => {
  const [own, other] = [await server.newMind(), await server.newMind()];
  const secret = await create(own.name);
  await key(['revoke', secret]);
  await key(['revoke', secret]);

  const { events } = await own.viewer.request(EventsDocument, {});
  expect(events.nodes).toMatchObject(
    ['revoked', 'made'].map((change) => ({
      type: 'KEY_CHANGED',
      reason: expect.stringMatching(`^The agent key \\w+ \\(“ci”\\) was ${change}`),
    })),
  );
  expect(JSON.stringify(events)).not.toContain(secret.slice(3, 15));
  expect((await other.viewer.request(EventsDocument, {})).events.nodes).toEqual([]);
});

test('a key shows its last use, and stops when it expires, in an open stream too', async () => {
  const { name } = await server.newMind();
  const api = server.api(await create(name, '--expires', '2h'));
  const listed = async () => (await server.services.keys.list(name)).at(-1)!;
  expect((await listed()).lastUsedAt).toBeNull();

  const stream = await api.subscribe('subscription { activity { type } }');
  onTestFinished(stream.close);
  server.advanceClock(HOUR);
  await expect.poll(async () => (await listed()).lastUsedAt, { timeout: 10_000 }).toBeGreaterThan(Date.now());
  expect((await key(['list', '--mind', name])).stdout).toMatch(/ci .*last used .* expires /);

  server.advanceClock(HOUR);
  await expect(stream.next()).rejects.toThrow();
  await expect(api.request(ViewerDocument)).rejects.toMatchObject({
    code: 'UNAUTHENTICATED',
    message: expect.stringContaining('expired'),
  });
});

test('a new database and a new mind are said on stderr, and stdout holds only the key', async () => {
  const { url, path, drop } = scratchSqlite();
  onTestFinished(drop);
  const made = (mind: string) => key(['create', '--mind', mind, '--role', 'agent'], url);
  const results = [await made('team'), await made('team'), await made('taem')];
  for (const { stdout } of results) expect(stdout).toMatch(/^wl_\w+\n$/);
  expect(results.map(({ stderr }) => stderr)).toEqual([
    expect.stringContaining(`new database at ${path}`),
    '',
    'Made the new mind “taem”. It shares nothing with “team”.\n',
  ]);
});
