import { connect } from 'node:net';
import { text as readAll } from 'node:stream/consumers';
import type { Api } from '../support/api.ts';

export const originOf = (api: Api) => new URL(api.endpoint).origin;

/** Plain `fetch` with a caller's key. `body` is the parsed JSON, if the reply is JSON. */
export async function http(api: Api, path: string, init: RequestInit = {}) {
  const headers = { ...(api.key && { authorization: `Bearer ${api.key}` }), ...init.headers };
  const response = await fetch(originOf(api) + path, { ...init, headers });
  const text = await response.text();
  const isJson = text !== '' && response.headers.get('content-type')?.startsWith('application/json');
  return {
    status: response.status,
    headers: response.headers,
    text,
    body: isJson ? JSON.parse(text) : undefined,
  };
}

export const posting = (body: BodyInit, type: string): RequestInit => ({
  method: 'POST',
  headers: { 'content-type': type },
  body,
});

export const json = (value: unknown) => posting(JSON.stringify(value), 'application/json');

export const form = (fields: Record<string, string>): RequestInit => ({
  method: 'POST',
  body: new URLSearchParams(fields),
});

/** Sends a GET exactly as written, in UTF-8, which `fetch` would encode or refuse. Returns the whole reply. */
export function rawGet(api: Api, target: string, ...headers: string[]): Promise<string> {
  const { hostname, port, host } = new URL(api.endpoint);
  const lines = [`GET ${target} HTTP/1.1`, `Host: ${host}`, `Authorization: Bearer ${api.key}`, ...headers];
  const socket = connect(Number(port), hostname);
  socket.write(`${lines.join('\r\n')}\r\nConnection: close\r\n\r\n`);
  return readAll(socket);
}
