import { beforeEach, expect, test } from 'vitest';
import { type Chat, newChat } from '../ledger/chat.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const CARD = 'id status revision risk reason warnings callerGone forbidden report { commits loses }';

async function ask(command: string, fields: object = {}) {
  const operation = `mutation ($input: AuthorizeToolCallInput!) {
    authorizeToolCall(input: $input) { verdict reason needsReport approval { ${CARD} } }
  }`;
  const input = { threadId: chat.threadId, tool: 'Bash', command, ...fields };
  return (await chat.mind.agent.request(operation, { input })).authorizeToolCall;
}

const read = async (id: string) =>
  (await chat.mind.viewer.request(`{ approval(id: "${id}") { ${CARD} } }`)).approval;
const decide = (input: object) =>
  chat.mind.operator.request(
    'mutation ($input: DecideApprovalInput!) { decideApproval(input: $input) { approval { status } } }',
    { input },
  );
const showing = (commits: string, digest?: string) => ({ canReport: true, report: { commits, digest } });

test('asking again refreshes a pending card, and the revision that was read no longer approves it', async () => {
  const { id } = (await ask('git push', showing('a One'))).approval;
  expect((await ask('git push', showing('a One'))).approval).toMatchObject({ id, revision: 1 });
  expect(await ask('git push', { canReport: true })).toMatchObject({ needsReport: true, approval: { id } });
  await ask('git push', showing('b Two\na One'));
  await ask('git push');
  expect(await read(id)).toMatchObject({ revision: 2, report: { commits: 'b Two\na One' } });

  await expect(decide({ id, approve: true, revision: 1 })).rejects.toThrow('has changed');
  await decide({ id, approve: true, revision: 2 });
  expect((await ask('git push', showing('b Two\na One'))).verdict).toBe('ALLOW');
});

test.each([
  ['its text', showing('b Two')],
  ['only its digest', showing('a One', 'other')],
])('an approval covers only what its card showed: %s changes', async (_, changed) => {
  const { id } = (await ask('git push', showing('a One'))).approval;
  await decide({ id, approve: true });
  expect(await ask('git push', { canReport: true })).toMatchObject({ verdict: 'ASK', needsReport: true });
  expect((await read(id)).status).toBe('APPROVED');

  const again = await ask('git push', changed);
  expect(again).toMatchObject({ verdict: 'ASK', reason: expect.stringContaining('changed after') });
  expect(again.approval.id).not.toBe(id);
  expect((await read(id)).status).toBe('EXPIRED');
  expect((await ask('git push', showing('a One'))).verdict).toBe('ASK');
});

test('a card says when its caller has stopped waiting', async () => {
  const { id, callerGone } = (await ask('git push', { waitSeconds: 6 })).approval;
  expect(callerGone).toBe(false);
  server.advanceClock(6000);
  expect((await read(id)).callerGone).toBe(true);
  expect((await ask('git push', { waitSeconds: 6 })).approval).toMatchObject({ id, callerGone: false });
  expect((await ask('git tag v1')).approval.callerGone).toBe(false);
});

test('a card that a newer rule forbids can be rejected, and not approved', async () => {
  const { id } = (await ask('git push --force')).approval;
  await chat.mind.operator.request(
    'mutation { setGatePolicy(input: { deny: ["git push --force"] }) { __typename } }',
  );
  expect((await read(id)).forbidden).toContain('git push --force');
  await expect(decide({ id, approve: true })).rejects.toThrow('forbids');
  await decide({ id, approve: false });
  expect(await read(id)).toMatchObject({ status: 'REJECTED', forbidden: null });
});

test('a report of losses raises the risk, and no report lowers it', async () => {
  expect((await ask('git checkout a')).approval.risk).toBe('ROUTINE');
  expect((await ask('git checkout b', { report: { loses: 'b' } })).approval.risk).toBe('DESTROYS');
  expect((await ask('git reset --hard', { report: { exact: true } })).approval.risk).toBe('DESTROYS');
});

test('a commit of files that look like secrets has a warning', async () => {
  const secrets = [
    '.env',
    'api/.env.production',
    'config/prod-secrets.json',
    'ID_RSA',
    'tls/site.key',
    '.aws/credentials',
  ];
  const others = [
    '.env.example',
    'id_rsa.pub',
    'src/secrets.ts',
    'docs/passwords.md',
    'keyboard.json',
    'env.ts',
  ];
  const warningsFor = async (files: string[]) =>
    (await ask(`git commit -m "${files}"`, { report: { files } })).approval.warnings;
  expect(await warningsFor(others)).toEqual([]);
  expect(await warningsFor([...others, ...secrets])).toEqual([
    `The commit holds 6 files that look like secrets: ${secrets.slice(0, 5).join(', ')} and 1 more.`,
  ]);
});
