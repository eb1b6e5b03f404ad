import { Client, type ClientOptions, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { originOf } from '../rest/http.ts';
import type { Api } from '../support/api.ts';

export const CLIENT_INFO = { name: 'test', version: '1.0.0' };
export const CURRENT_PROTOCOL: ClientOptions = { versionNegotiation: { mode: { pin: '2026-07-28' } } };

export const mcpUrl = (api: Api) => new URL('/mcp', originOf(api));

export const withKey = ({ key }: Api) => ({
  requestInit: { headers: (key ? { authorization: `Bearer ${key}` } : {}) as Record<string, string> },
});

export async function connectMcp(api: Api, options?: ClientOptions) {
  const client = new Client(CLIENT_INFO, options);
  await client.connect(new StreamableHTTPClientTransport(mcpUrl(api), withKey(api)));
  return client;
}

/** An error object of REST or MCP, in the shape of an ApiError. */
export const refusal = ({ error, message, ...details }) =>
  Object.assign(new Error(message), details, { code: error.toUpperCase() });

/** The tool's result, or its refusal. */
export async function callTool(client, name: string, input: object): Promise<any> {
  const { isError, structuredContent } = await client.callTool({ name, arguments: input });
  if (isError) throw refusal(structuredContent);
  return structuredContent;
}
