import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface ScriptedReply {
  text?: string;
  command?: string;
  /** The stream stops after the text and stays open, until the CLI is killed. */
  stalls?: boolean;
}

/** The Gemini API's streaming call on loopback, answering from a script and keeping what it was sent. */
export async function startScriptedModel() {
  const model = { script: [] as ScriptedReply[], requests: [] as any[], onStall() {} };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const reply = request.url!.includes(':streamGenerateContent') ? model.script.shift() : undefined;
    if (!reply) return void response.writeHead(400).end(`Nothing is scripted for ${request.url}.`);
    model.requests.push(body);
    const { text, command, stalls } = reply;
    const parts = [
      text && { text },
      command && { functionCall: { name: 'run_shell_command', args: { command } } },
    ];
    const candidate = {
      content: { role: 'model', parts: parts.filter(Boolean) },
      finishReason: stalls ? undefined : 'STOP',
    };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(`data: ${JSON.stringify({ candidates: [candidate] })}\n\n`, () =>
      stalls ? model.onStall() : response.end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(model, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  });
}
