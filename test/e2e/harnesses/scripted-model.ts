// A model on loopback that answers from a script, in the streaming protocol of each harness's vendor.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** One answer of the model. */
export interface Step {
  text?: string;
  /** A call of the harness's shell tool. */
  command?: string;
  tool?: { name: string; input: object };
  /** `stall` leaves the stream open after the text, `limit` is the token limit, `error` is HTTP 400 and `quota` 429. */
  ends?: 'stall' | 'limit' | 'error' | 'quota';
  /** Awaited when the request arrives, before it is answered. */
  before?: () => unknown;
}

type Call = { id: string; name: string; input: object };

interface Protocol {
  path: RegExp;
  shell(command: string): { name: string; input: object };
  /** The stream's events. The last one completes the answer. */
  events(text: string | undefined, call: Call | undefined, hitsLimit: boolean): any[];
}

const anthropic: Protocol = {
  path: /\/messages(\?|$)/,
  shell: (command) => ({ name: 'Bash', input: { command } }),
  events(text, call, hitsLimit) {
    const blocks: any[] = [
      text && [
        { type: 'text', text: '' },
        { type: 'text_delta', text },
      ],
      call && [
        { type: 'tool_use', id: `toolu_${call.id}`, name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
      ],
    ].filter(Boolean);
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', content: [], usage };
    const stop_reason = hitsLimit ? 'max_tokens' : call ? 'tool_use' : 'end_turn';
    return [
      { type: 'message_start', message: { ...message, model: 'claude-sonnet-4-5' } },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason }, usage },
    ];
  },
};

const responses: Protocol = {
  path: /\/responses$/,
  shell: (cmd) => ({ name: 'exec_command', input: { cmd } }),
  events(text, call) {
    const items = [
      text && { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] },
      call && {
        type: 'function_call',
        call_id: `call_${call.id}`,
        name: call.name,
        arguments: JSON.stringify(call.input),
      },
    ].filter(Boolean);
    const response = { id: `resp_${randomUUID()}` };
    return [
      { type: 'response.created', response },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response },
    ];
  },
};

const chatCompletions: Protocol = {
  path: /\/chat\/completions$/,
  shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
  events(content, call, hitsLimit) {
    const tool_calls = call && [
      {
        index: 0,
        id: call.id,
        type: 'function',
        function: { name: call.name, arguments: JSON.stringify(call.input) },
      },
    ];
    const finish_reason = hitsLimit ? 'length' : call ? 'tool_calls' : 'stop';
    return [
      { choices: [{ index: 0, delta: { role: 'assistant', content, tool_calls } }] },
      { choices: [{ index: 0, delta: {}, finish_reason }] },
    ];
  },
};

const gemini: Protocol = {
  path: /:streamGenerateContent/,
  shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  events(text, call, hitsLimit) {
    const parts = [text && { text }, call && { functionCall: { name: call.name, args: call.input } }];
    const finishReason = hitsLimit ? 'MAX_TOKENS' : 'STOP';
    return [
      { candidates: [{ content: { role: 'model', parts: parts.filter(Boolean) } }] },
      { candidates: [{ content: { role: 'model', parts: [] }, finishReason }] },
    ];
  },
};

/** It is also the harnesses' proxy, and refuses every tunnel, so that nothing leaves the machine. */
export async function startScriptedModel() {
  const model = { script: [] as Step[], requests: [] as any[], onStall() {} };
  const server = createServer(async (request, response) => {
    const protocol = [anthropic, responses, chatCompletions, gemini].find(({ path }) =>
      path.test(request.url!),
    );
    const body: any = await json(request).catch(() => undefined);
    if (!protocol || !body) return void response.writeHead(404).end();

    // A request with no tools is the harness's own, for a title or a summary, and takes no step.
    const isMain = body.tools?.length > 0;
    const step: Step | undefined = isMain ? model.script.shift() : { text: 'A summary.' };
    if (isMain) model.requests.push(body);
    await step?.before?.();
    if (step?.ends === 'quota') {
      const resets_at = Math.floor(Date.now() / 1000) + 7200;
      const error = { type: 'usage_limit_reached', message: 'The usage limit has been reached', resets_at };
      const headers = { 'content-type': 'application/json', 'x-should-retry': 'false' };
      return void response.writeHead(429, headers).end(JSON.stringify({ error }));
    }
    if (!step || step.ends === 'error') {
      const error = { type: 'invalid_request_error', message: 'The script has no answer.' };
      return void response
        .writeHead(400, { 'content-type': 'application/json' })
        .end(JSON.stringify({ error }));
    }

    const tool = step.command === undefined ? step.tool : protocol.shell(step.command);
    const call = tool && { ...tool, id: randomUUID().replaceAll('-', '') };
    const events = protocol
      .events(step.text, call, step.ends === 'limit')
      .map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (step.ends === 'stall')
      return void response.write(events.slice(0, -1).join(''), () => model.onStall());
    const stop = protocol === anthropic ? 'event: message_stop\ndata: {"type":"message_stop"}\n\n' : '';
    response.end(events.join('') + stop);
  });
  server.on('connect', (_request, socket) =>
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(model, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  });
}
