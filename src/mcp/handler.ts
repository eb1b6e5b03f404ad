import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler as createProtocolHandler,
  localhostAllowedOrigins,
  ProtocolErrorCode,
  validateOriginHeader,
} from '@modelcontextprotocol/server';
import type { Logger } from 'pino';
import type { Caller } from '../domain/access.ts';
import { Refusal } from '../domain/errors.ts';
import { LIMITS } from '../domain/limits.ts';
import { failureOf } from '../endpoints/failure.ts';
import { Lease, type MemoryInFlight } from '../http/in-flight.ts';
import { parseJson, readBodyText } from '../http/request.ts';
import { guard, HttpRefusal, sendJson } from '../http/response.ts';
import type { Services } from '../services/services.ts';
import { createToolServer, toolFailure, toolResult } from './tool-server.ts';
import { toolsFor } from './tools.ts';

/** JSON-RPC leaves this code to the server. `data.error` says what went wrong. */
const SERVER_ERROR = -32000;

interface McpOptions {
  readonly services: Services;
  readonly memory: MemoryInFlight;
  readonly log: Logger;
  /** Whether pages from this origin may call, besides those on localhost. */
  readonly allowsOrigin: (origin: string) => boolean;
}

/** Serves /mcp: Streamable HTTP in both protocol generations, with no session. */
export function createMcpHandler({ services, memory, log, allowsOrigin }: McpOptions) {
  /** Comparing Origin with Host would not do: after DNS rebinding, a hostile page's two are the same. */
  function requireAllowedOrigin({ headers: { origin } }: IncomingMessage): void {
    if (origin === undefined || allowsOrigin(origin)) return;
    if (validateOriginHeader(origin, localhostAllowedOrigins()).ok) return;
    throw new Refusal(
      'FORBIDDEN',
      'Web pages on other hosts may not call /mcp. Send no Origin header, or list it in WORKLOG_CORS_ORIGINS.',
    );
  }

  const serverFor = (caller: Caller, response: ServerResponse) =>
    createToolServer(
      {
        list: async () => toolsFor(caller.role),
        call: (tool, sent) =>
          new Lease(memory, response)
            .run(caller.mind.id, tool, (budget) =>
              tool.endpoint.perform(
                { services, caller, budget, maxCharacters: LIMITS.toolResultCharacters },
                sent,
              ),
            )
            .then(
              (result) => toolResult(result, tool.textField),
              (error) => toolFailure(failureOf(error, log).body),
            ),
      },
      response.req.headers['user-agent'],
    );
  // The tools never change, so there is nothing to subscribe to and no stream to keep open.
  const protocol = toNodeHandler(
    createProtocolHandler(
      ({ authInfo }) =>
        serverFor(authInfo?.extra?.caller as Caller, authInfo?.extra?.response as ServerResponse),
      { maxSubscriptions: 0 },
    ),
  );

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    requireAllowedOrigin(request);
    const caller = await services.authentication.authenticate(request.headers.authorization);
    if (request.method !== 'POST') {
      throw new HttpRefusal(405, 'This endpoint keeps no session and takes POST only.', { Allow: 'POST' });
    }
    const body = await readBodyText(request, new Lease(memory, response), () => caller.mind.id);
    const auth = { token: '', clientId: caller.actor, scopes: [], extra: { caller, response } };
    await protocol(Object.assign(request, { auth }), response, parseJson(body));
  }

  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    guard(response);
    try {
      await serve(request, response);
    } catch (error) {
      const { status, headers, body: data } = failureOf(error, log);
      if (response.headersSent) return void response.destroy();
      const code = status === 400 ? ProtocolErrorCode.ParseError : SERVER_ERROR;
      const body = { jsonrpc: '2.0', id: null, error: { code, message: data.message, data } };
      sendJson(response, { status, headers, body });
    }
  };
}
