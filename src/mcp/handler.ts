import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler as createProtocolHandler,
  localhostAllowedOrigins,
  ProtocolErrorCode,
  validateOriginHeader,
} from '@modelcontextprotocol/server';
import type { Logger } from 'pino';
import { Budget } from '../domain/budget.ts';
import { Refusal } from '../domain/errors.ts';
import type { Call } from '../endpoints/endpoint.ts';
import { failureOf } from '../endpoints/failure.ts';
import { parseJson, readBodyText } from '../http/request.ts';
import { guard, HttpRefusal, sendJson } from '../http/response.ts';
import type { Services } from '../services/services.ts';
import { createToolServer, toolFailure, toolResult } from './tool-server.ts';

/** JSON-RPC leaves this code to the server. `data.error` says what went wrong. */
const SERVER_ERROR = -32000;

/** Comparing Origin with Host would not do: after DNS rebinding, a hostile page's two are the same. */
function requireLocalOrigin({ headers }: IncomingMessage): void {
  if (validateOriginHeader(headers.origin, localhostAllowedOrigins()).ok) return;
  throw new Refusal(
    'FORBIDDEN',
    'Web pages on other hosts may not call /mcp. Call it with no Origin header.',
  );
}

/** Serves /mcp: Streamable HTTP in both protocol generations, with no session. */
export function createMcpHandler({ services, log }: { services: Services; log: Logger }) {
  const serverFor = (call: Call) =>
    createToolServer(({ endpoint, textField }, sent) =>
      endpoint.perform(call, sent).then(
        (result) => toolResult(result, textField),
        (error) => toolFailure(failureOf(error, log).body),
      ),
    );
  // The tools never change, so there is nothing to subscribe to and no stream to keep open.
  const protocol = toNodeHandler(
    createProtocolHandler(({ authInfo }) => serverFor(authInfo?.extra?.call as Call), {
      maxSubscriptions: 0,
    }),
  );

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    requireLocalOrigin(request);
    const caller = await services.authentication.authenticate(request.headers.authorization);
    if (request.method !== 'POST') {
      throw new HttpRefusal(405, 'This endpoint keeps no session and takes POST only.', { Allow: 'POST' });
    }
    const message = parseJson(await readBodyText(request));
    const call: Call = { services, caller, budget: new Budget() };
    const auth = { token: '', clientId: caller.actor, scopes: [], extra: { call } };
    await protocol(Object.assign(request, { auth }), response, message);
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
