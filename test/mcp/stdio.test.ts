import { Client, type ClientOptions } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { http } from '../rest/http.ts';
import { CLI, runCli } from '../support/process.ts';
import { useTestServer } from '../support/server.ts';
import { CLIENT_INFO, CURRENT_PROTOCOL, callTool } from './client.ts';

const server = useTestServer();

async function bridge(key: string, options?: ClientOptions, name = CLIENT_INFO.name) {
  const client = new Client({ ...CLIENT_INFO, name }, options);
  const env = { WORKLOG_URL: `${server.url}/`, WORKLOG_KEY: key };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [...CLI, 'mcp'], env }));
  onTestFinished(() => client.close());
  return client;
}

test('it passes on calls and refusals, and outlives the server', async () => {
  const { agent } = await server.newMind();
  const client = await bridge(agent.key!);
  const push = (content: string) => callTool(client, 'worklog_push', { task_id: 't', content });
  expect(await push('كمّل')).toMatchObject({ status: 'appended', entry: { number: 1 } });
  await expect(push(' ')).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });

  const { port } = new URL(server.url);
  await server.stop();
  expect((await client.listTools()).tools).toHaveLength(11);
  await expect(push('Lost')).rejects.toMatchObject({ code: 'UNAVAILABLE', retryable: true });
  await server.start(port);
  await push('Back');
  expect((await http(agent, '/worklog/t')).body.entries).toMatchObject([
    { content: 'كمّل' },
    { content: 'Back' },
  ]);
});

test("it offers a viewer's tools to a viewer", async () => {
  const { tools } = await (await bridge((await server.newMind()).viewer.key!)).listTools();
  expect(tools.map(({ annotations }) => annotations?.readOnlyHint)).toEqual(Array(5).fill(true));
});

test.each([undefined, CURRENT_PROTOCOL])(
  'Claude Code gets a briefing as text alone (%j)',
  async (options) => {
    const { agent } = await server.newMind();
    const client = await bridge(agent.key!, options, 'claude-code');
    await callTool(client, 'worklog_push', { task_id: 't', content: 'Hello' });
    const result = await client.callTool({ name: 'worklog_briefing', arguments: { task_id: 't' } });
    expect(result).toMatchObject({ content: [{ text: expect.stringContaining('Hello') }] });
    expect(result.structuredContent).toBeUndefined();
  },
);

test('a wrong key is refused with its code', async () => {
  const client = await bridge('wrong', CURRENT_PROTOCOL);
  await expect(callTool(client, 'worklog_list', {})).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
});

test('with no key it says so on stderr and exits', async () => {
  expect(await runCli(['mcp'], { env: { WORKLOG_URL: server.url } })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('WORKLOG_KEY'),
  });
});
