import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
} from '@modelcontextprotocol/server';
import { VERSION } from '../endpoints/endpoint.ts';
import type { Failure } from '../endpoints/failure.ts';
import { INSTRUCTIONS, TOOLS, type WorklogTool } from './tools.ts';

export const IDENTITY = { name: 'worklog-ledger', version: VERSION };

/** Runs the tools: this server, or the one that the stdio bridge forwards to. */
export interface ToolHost {
  list(): Promise<Tool[]>;
  call(tool: WorklogTool, sent: Record<string, unknown>): Promise<CallToolResult>;
}

/** These show a model `structuredContent` in place of the text, which makes Markdown one line of escaped JSON. */
const PREFERS_STRUCTURED = /claude|codex/i;

export function toolResult(result: object, textField?: string): CallToolResult {
  const structuredContent: Record<string, unknown> = { ...result };
  const text = textField ? String(structuredContent[textField]) : JSON.stringify(result);
  return { content: [{ type: 'text', text }], structuredContent };
}

/** A refusal is a result and not a protocol error, so that the model reads it and can correct the call. */
export const toolFailure = (body: Failure['body']): CallToolResult => ({
  ...toolResult(body),
  isError: true,
});

/** Built on the SDK's low-level server: its high-level one refuses bad arguments itself, with no error code. */
export function createToolServer(host: ToolHost, userAgent = ''): Server {
  const server = new Server(IDENTITY, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler('tools/list', async () => ({ tools: await host.list() }));
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (!tool) {
      const names = TOOLS.map(({ name }) => name).join(', ');
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `There is no such tool. The tools are: ${names}.`,
      );
    }
    const result = await host.call(tool, params.arguments ?? {});
    // A client names itself in the handshake, or from protocol 2026-07-28 in each request.
    const envelope: Record<string, { name?: string } | undefined> = { ...mcpReq.envelope };
    const client = `${userAgent} ${(envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion())?.name}`;
    return tool.textField && !result.isError && PREFERS_STRUCTURED.test(client)
      ? { content: result.content }
      : result;
  });
  return server;
}
