import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Stands between a server and its PostgreSQL, as a network that can fail. */
export async function startRelay(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  let isSilent = false;
  let losesAnswer = false;

  const server = createServer((client) => {
    const database = connect(Number(target.port || 5432), target.hostname);
    let isDoomed = false;
    let hasWritten = false;
    for (const [socket, other] of [
      [client, database],
      [database, client],
    ] as const) {
      sockets.add(socket.setNoDelay());
      socket.on('error', () => {});
      socket.on('close', () => {
        sockets.delete(socket);
        if (!isSilent) other.destroy();
      });
    }
    client.on('data', (data) => {
      if (isSilent) return;
      hasWritten ||= data.includes('INSERT INTO "Event"');
      if (losesAnswer && hasWritten && data.includes('COMMIT\0')) {
        losesAnswer = false;
        isDoomed = true;
      }
      database.write(data);
    });
    database.on('data', (data) => {
      if (isDoomed) client.destroy();
      else if (!isSilent) client.write(data);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };

  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${(server.address() as AddressInfo).port}` })
      .href,
    /** Nothing gets through, and no connection is closed: a host that has lost power. */
    fallSilent() {
      isSilent = true;
    },
    recover() {
      isSilent = false;
      cut();
    },
    /** The next write is committed, and its connection breaks before the answer arrives. */
    loseAnswerToCommit() {
      losesAnswer = true;
    },
    async close() {
      cut();
      await once(server.close(), 'close');
    },
  };
}
