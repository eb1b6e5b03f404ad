import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { VERSION } from '../endpoints/endpoint.ts';
import type { Failure } from '../endpoints/failure.ts';
import { INSTRUCTIONS, TOOL_LIST, TOOLS, type WorklogTool } from './tools.ts';

export const IDENTITY = { name: 'worklog-ledger', version: VERSION };

export type ToolCaller = (tool: WorklogTool, sent: Record<string, unknown>) => Promise<CallToolResult>;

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
export function createToolServer(call: ToolCaller): Server {
  const server = new Server(IDENTITY, { capabilities: { tools: {} }, instructions: INSTRUCTIONS });
  server.setRequestHandler('tools/list', () => ({ tools: TOOL_LIST }));
  server.setRequestHandler('tools/call', ({ params }) => {
    const tool = TOOLS.find(({ name }) => name === params.name);
    if (tool) return call(tool, params.arguments ?? {});
    const names = TOOLS.map(({ name }) => name).join(', ');
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `There is no such tool. The tools are: ${names}.`,
    );
  });
  return server;
}
