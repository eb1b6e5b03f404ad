import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { WorklogClient } from '../../src/client/index.ts';
import { callTool, connectMcp } from '../mcp/client.ts';
import { http, json } from '../rest/http.ts';
import { runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';

const server = useTestServer();
const TOKEN = ['ghp', 'a1B2c3D4'.repeat(5).slice(0, 36)].join('_');
const KEY = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }) as string;

async function connected() {
  const { agent } = await server.newMind();
  const client = new WorklogClient({ url: server.url, key: agent.key });
  const stored = async () => (await http(agent, '/worklog')).body.entries.map(({ content }) => content);
  return { agent, client, stored };
}

describe('tokens and private keys in what an agent writes', () => {
  test('are masked and counted, while quoted code stays exact and the chain holds', async () => {
    const { client, stored } = await connected();
    const taskId = 'deploy';
    const code = 'password = "hunter2"';
    expect(await client.createWorklog({ taskId, title: `Use ${TOKEN}`, content: code })).toMatchObject({
      maskedSecrets: 1,
      worklog: { title: 'Use [masked]' },
    });
    const batch = await client.pushEntries([
      { taskId, content: `${TOKEN} and ${KEY}` },
      { taskId, content: 'Nothing.' },
    ]);
    expect(batch.map(({ maskedSecrets }) => maskedSecrets)).toEqual([2, 0]);
    expect(await client.closeWorklog({ taskId, content: TOKEN })).toMatchObject({ maskedSecrets: 1 });

    expect((await stored()).reverse()).toEqual([
      code,
      '[masked] and -----BEGIN PRIVATE KEY-----[masked]-----END PRIVATE KEY-----\n',
      'Nothing.',
      '[masked]',
    ]);
    expect(await client.integrity(taskId)).toMatchObject({ intact: true });
  });

  test("a registered task's title is masked too", async () => {
    const { agent } = await connected();
    const query = `mutation { registerAgentTask(input: { title: "Use ${TOKEN}" }) { agentTask { title } } }`;
    expect((await agent.request(query)).registerAgentTask.agentTask.title).toBe('Use [masked]');
  });

  test('a retry gets the first entry, and says what that entry holds', async () => {
    const { client } = await connected();
    const push = (idempotencyKey: string, keepSecrets = false) =>
      client.pushEntry({ taskId: 'deploy', content: TOKEN, idempotencyKey, keepSecrets });
    await push('masked');
    expect(await push('masked')).toMatchObject({ duplicate: true, maskedSecrets: 1 });
    await expect(push('masked', true)).rejects.toMatchObject({ code: 'CONFLICT' });

    // As an entry that an earlier release stored.
    expect(await push('kept', true)).toMatchObject({ maskedSecrets: 0, entry: { content: TOKEN } });
    expect(await push('kept')).toMatchObject({ duplicate: true, maskedSecrets: 0 });
  });

  test('every text of a ledger is masked, and a question is still resolved by what was sent', async () => {
    const { client, stored } = await connected();
    const [threadId, text] = ['chat', `Try ${TOKEN}`];
    const update = {
      threadId,
      taskId: 'deploy',
      goal: text,
      nextAction: text,
      plan: [text],
      putSteps: [{ key: 'k', text: `${text} again` }],
      steps: [{ number: 1, status: 'DONE' as const, result: text }],
      addFindings: [text],
      addOpenQuestions: [text],
      idempotencyKey: 'once',
    };
    const ledger = await client.updateLedger(update);
    expect(ledger).toMatchObject({ maskedSecrets: 7, findings: ['Try [masked]'] });
    expect(JSON.stringify([ledger, await stored()])).not.toContain(TOKEN);
    expect(await client.updateLedger(update)).toEqual(ledger);

    expect(
      await client.updateLedger({
        threadId,
        resolveOpenQuestions: [text],
        addFindings: [TOKEN],
        keepSecrets: true,
      }),
    ).toMatchObject({ goal: 'Try [masked]', openQuestions: [], findings: ['Try [masked]', TOKEN] });
  });

  test('REST, MCP and the command say so too, and keep them when asked', async () => {
    const { agent, stored } = await connected();
    const mcp = await connectMcp(agent);
    const entry = { task_id: 'deploy', content: TOKEN };
    const rest = async (input: object) => (await http(agent, '/worklog/push', json(input))).body;
    for (const push of [rest, (input: object) => callTool(mcp, 'worklog_push', input)]) {
      expect(await push(entry)).toMatchObject({ masked_secrets: 1 });
      expect(await push({ ...entry, keep_secrets: true })).not.toHaveProperty('masked_secrets');
    }
    expect(
      await callTool(mcp, 'task_ledger_update', { thread_id: 't', add_findings: [TOKEN] }),
    ).toMatchObject({
      masked_secrets: 1,
    });

    const env = { WORKLOG_URL: server.url, WORKLOG_KEY: agent.key };
    expect((await runCli(['push', 'deploy', TOKEN], { env })).stderr).toContain('Masked 1 secret.');
    await runCli(['close', 'deploy', TOKEN, '--keep-secrets'], { env });
    expect(await stored()).toEqual([TOKEN, '[masked]', TOKEN, '[masked]', TOKEN, '[masked]']);
  });
});
