import { once } from 'node:events';
import { createServer, type RequestListener, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

async function listen(listener?: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

/** A server that lasts as long as the test. */
export async function standIn(listener: RequestListener) {
  const { server, url } = await listen(listener);
  onTestFinished(() => server.close().closeAllConnections());
  return { url, cutConnections: () => server.closeAllConnections() };
}

export const hungServer = async () => (await standIn(() => {})).url;

/** The address of a port that was just opened and closed. */
export async function deadServer() {
  const { server, url } = await listen();
  await once(server.close(), 'close');
  return url;
}

/** Passes requests on. While `answersToLose` is above 0, the server acts and the caller never hears of it. */
export async function relayTo(target: string) {
  const state = { answersToLose: 0, isDown: false, requests: 0 };
  const relay = await standIn((incoming, outgoing) => {
    state.requests++;
    if (state.isDown) return void outgoing.writeHead(502, { 'content-type': 'text/html' }).end('Bad Gateway');
    const { method, headers } = incoming;
    const onward = request(target + incoming.url, { method, headers, agent: false }, (answer) => {
      if (state.answersToLose > 0) {
        state.answersToLose--;
        return void outgoing.destroy();
      }
      answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers));
    });
    onward.on('error', () => outgoing.destroy());
    outgoing.on('close', () => onward.destroy());
    incoming.pipe(onward);
  });
  return Object.assign(state, relay);
}
