// No GraphQL and no storage: each entry is serialised once and sent to every socket.
import { json } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';
import { listen } from './serve.ts';

const id = crypto.randomUUID();
let number = 0;

const server = listen(async (request, response) => {
  const entryAdded = { ...((await json(request)) as any).variables.input, number: ++number };
  const message = Buffer.from(JSON.stringify({ id, type: 'next', payload: { data: { entryAdded } } }));
  for (const socket of sockets.clients) socket.send(message, { binary: false });
  response.end(JSON.stringify({ number }));
});

const sockets = new WebSocketServer({ server }).on('connection', (socket) =>
  socket.once('message', () => socket.send('{"type":"connection_ack"}')),
);
