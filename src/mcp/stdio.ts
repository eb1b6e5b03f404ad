import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
import { accessFrom } from '../client/user-settings.ts';
import { unavailable } from '../domain/errors.ts';
import { type Failure, FailureView, refused } from '../endpoints/failure.ts';
import { createToolServer, IDENTITY, type ToolHost, toolFailure } from './tool-server.ts';
import { toolsFor } from './tools.ts';

const CALL_TIMEOUT_MS = 30_000;
const LIST_TIMEOUT_MS = 2000;
const RefusedRequest = z.object({ error: z.object({ data: FailureView }) });

/** The server turned the request away before any tool ran, as it does for a bad key. */
class TurnedAway extends Error {
  readonly body: Failure['body'];

  constructor(body: Failure['body']) {
    super(body.message);
    this.body = body;
  }
}

const fetchOrThrowRefusal: typeof fetch = async (url, init) => {
  const response = await fetch(url, init);
  if (response.ok || init?.method !== 'POST') return response;
  const reply = RefusedRequest.safeParse(await response.json().catch(() => null));
  throw reply.success ? new TurnedAway(reply.data.error.data) : new Error(`HTTP ${response.status}`);
};

/** Each call connects afresh. The server keeps no session, so it may start late or restart at any time. */
function forwardTo(address: URL, key: string): ToolHost {
  const options = {
    requestInit: { headers: { Authorization: `Bearer ${key}` } },
    fetch: fetchOrThrowRefusal,
  };

  async function connected<Result>(
    timeout: number,
    use: (client: Client, options: { timeout: number }) => Promise<Result>,
  ) {
    const client = new Client(IDENTITY);
    try {
      await client.connect(new StreamableHTTPClientTransport(address, options), { timeout });
      return await use(client, { timeout });
    } finally {
      await client.close();
    }
  }

  return {
    // Only the server knows the key's role. While it is down every tool is offered, as a client lists them once.
    list: () =>
      connected(LIST_TIMEOUT_MS, (client, patience) => client.listTools({}, patience)).then(
        ({ tools }) => tools,
        () => toolsFor('AGENT'),
      ),
    async call({ name }, sent) {
      try {
        const { content, structuredContent, isError } = await connected(CALL_TIMEOUT_MS, (client, patience) =>
          client.callTool({ name, arguments: sent }, patience),
        );
        return { content, structuredContent, isError };
      } catch (error) {
        if (error instanceof TurnedAway) return toolFailure(error.body);
        const cause = (error as Error).message;
        const what = `No Worklog Ledger answers at ${address.origin} (${cause}). Check WORKLOG_URL and the server.`;
        return toolFailure(refused(unavailable(what)).body);
      }
    },
  };
}

function configuredHost(): ToolHost {
  const { url, key } = accessFrom(process.env);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new Error('WORKLOG_URL is not a URL. Set it to the origin, such as http://127.0.0.1:4000.');
  }
  if (!/^[!-~]+$/.test(key)) {
    throw new Error('WORKLOG_KEY holds no key. Set it to an agent key, or run "worklog init".');
  }
  return forwardTo(new URL(`${url.replace(/\/mcp$/, '')}/mcp`), key);
}

/** Offers the tools on stdin and stdout until stdin ends, and has the server run them. */
export function bridgeStdio(): void {
  configuredHost();
  // The settings are read for each call, so a key can be rotated while the agent runs.
  const host: ToolHost = {
    list: () => configuredHost().list(),
    call: (...request) => configuredHost().call(...request),
  };
  serveStdio(() => createToolServer(host));
}
