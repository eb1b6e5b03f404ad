import { beforeEach, expect, test } from 'vitest';
import { MASK } from '../../src/domain/secrets.ts';
import { withoutTable } from '../ledger/breakage.ts';
import { type Chat, newChat } from '../ledger/chat.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const CARD = 'id subagent task request writes report { repository branch diffstat commits }';

async function ask(command: string, fields: object = {}) {
  const operation = `mutation ($input: AuthorizeToolCallInput!) {
    authorizeToolCall(input: $input) { verdict reason note needsReport approval { ${CARD} } }
  }`;
  const input = { threadId: chat.threadId, tool: 'Bash', command, ...fields };
  return (await chat.mind.agent.request(operation, { input })).authorizeToolCall;
}

test('a card says what it is for, to its own mind alone, and in the CLI', async () => {
  await chat.update({ goal: 'Mend the login form' });
  await chat.say('Add a test for the empty password, then ship it');
  const line = 'git commit -m "Mend it" && git push origin main';
  expect(await ask(line, { canReport: true })).toMatchObject({
    verdict: 'ASK',
    needsReport: true,
    approval: null,
  });

  const report = {
    repository: 'example.com/app',
    branch: 'main',
    diffstat: ' a.ts | 2 +-',
    commits: 'abc1234 One',
  };
  const { approval, needsReport } = await ask(line, { canReport: true, report, subagent: 'shipper a1' });
  expect(needsReport).toBe(false);
  expect(approval).toMatchObject({
    task: 'Mend the login form',
    request: 'Add a test for the empty password, then ship it',
    writes: [expect.stringContaining('git commit'), 'git push origin main'],
    subagent: 'shipper a1',
    report,
  });
  await chat.update({ goal: 'Something else' });
  expect(await ask(line, { canReport: true, subagent: 'shipper a1' })).toMatchObject({ approval });

  const read = `{ approval(id: "${approval.id}") { ${CARD} } }`;
  expect(await chat.mind.viewer.request(read)).toEqual({ approval });
  expect(await (await server.newMind()).operator.request(read)).toEqual({ approval: null });

  const { stdout } = await runCli(['approvals'], {
    env: { WORKLOG_URL: server.url, WORKLOG_KEY: chat.mind.viewer.key },
  });
  for (const text of [
    approval.task,
    approval.request,
    'shipper a1',
    "agent's machine",
    ...Object.values(report),
  ]) {
    expect(stdout).toContain(text);
  }
});

test('a long or broken report, or a broken ledger, costs no card', async () => {
  const report = { diffstat: 'x'.repeat(100_000), branch: 'a\0\ud800' };
  const { approval } = await withoutTable(server.database, 'Ledger', () => ask('git push', { report })).then(
    () => ask('git push'),
  );
  expect(approval.report).toMatchObject({ diffstat: `${'x'.repeat(3999)}…`, branch: 'a\ufffd\ufffd' });
});

test('a secret is stored nowhere, and the card matches only the call that holds it', async () => {
  const push = (password: string) =>
    `git push https://deployer-with-a-long-name:${password}@example.com/app.git`;
  const fields = (password: string) => ({
    arguments: JSON.stringify({ env: { DB_PASSWORD: password } }),
    report: { repository: `https://me:${password}@example.com/app.git` },
  });
  const card = await chat.approved(push('hunter2x9'), fields('hunter2x9'));
  expect(card.command).toBe(push(MASK));
  for (const table of ['Approval', 'Event']) {
    expect(JSON.stringify(await server.database.sql(`SELECT * FROM "${table}"`))).not.toContain('hunter');
  }

  expect(await chat.verdict(push('other3y8z'), fields('hunter2x9'))).toBe('ASK');
  expect(await chat.verdict(push('hunter2x9'), fields('other3y8z'))).toBe('ASK');
  expect(await chat.verdict(card.command, { arguments: card.arguments })).toBe('ASK');
  expect(await chat.verdict(push('hunter2x9'), fields('hunter2x9'))).toBe('ALLOW');
});

test('a note on an approval reaches the agent, and no reason says how to approve', async () => {
  const asked = await ask('git push');
  await chat.decide(asked.approval.id, true, 'Open a pull request next.');
  const allowed = await ask('git push');
  expect(allowed).toMatchObject({ verdict: 'ALLOW', note: 'Open a pull request next.' });
  expect(allowed.reason).toContain('Open a pull request next.');
  expect(asked.reason).not.toMatch(new RegExp(`worklog|console|${asked.approval.id}`));
});
