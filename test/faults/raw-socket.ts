import { once } from 'node:events';
import WebSocket from 'ws';
import type { Api } from '../support/api.ts';

/** A graphql-ws peer that can behave badly: vanish, stop reading or ignore pings. */
export async function rawSocket(api: Api, options?: WebSocket.ClientOptions) {
  const socket = new WebSocket(api.endpoint.replace('http', 'ws'), 'graphql-transport-ws', options);
  const send = (message: object) => socket.send(JSON.stringify(message));
  await once(socket, 'open');
  send({ type: 'connection_init', payload: { authorization: `Bearer ${api.key}` } });
  await once(socket, 'message');
  return Object.assign(socket, {
    subscribe: (id: unknown, query: string) => send({ type: 'subscribe', id: `${id}`, payload: { query } }),
    complete: (id: unknown) => send({ type: 'complete', id: `${id}` }),
  });
}
