import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { handleProtocols } from 'graphql-ws';
import { WebSocketServer } from 'ws';
import { LIMITS } from '../domain/limits.ts';
import { Session, type SessionOptions } from './session.ts';

const GOING_AWAY = 1001;
const POLL_MS = 20;

/** graphql-ws: the sockets, their heartbeat and their end. */
export function createWebsocketEndpoint(options: SessionOptions & { heartbeatMs: number }) {
  const sessions = new Set<Session>();
  // Past the limit there is room to read a message's id and say why it is refused.
  const server = new WebSocketServer({
    noServer: true,
    handleProtocols,
    maxPayload: 2 * LIMITS.requestBytes,
  });
  const heartbeat = setInterval(() => {
    for (const session of sessions) session.peer.beat();
  }, options.heartbeatMs).unref();

  return {
    upgrade(request: IncomingMessage, wire: Duplex, head: Buffer): void {
      server.handleUpgrade(request, wire, head, (socket) => {
        const session = new Session(socket, wire, request.headers.authorization, options);
        sessions.add(session);
        socket.once('close', () => sessions.delete(session));
      });
    },

    /** Answers the calls in flight, then closes with the code on which clients reconnect. */
    async close(deadline: AbortSignal): Promise<void> {
      clearInterval(heartbeat);
      server.close();
      while (sessions.size > 0 && !deadline.aborted) {
        for (const session of sessions)
          if (session.isIdle) session.close(GOING_AWAY, 'The server is shutting down.');
        await sleep(POLL_MS);
      }
      for (const socket of server.clients) socket.terminate();
    },
  };
}
