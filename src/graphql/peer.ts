import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import { LIMITS } from '../domain/limits.ts';
import type { ResultStream } from './execution/result-stream.ts';

const BATCH_BYTES = 64 * 1024;

/** One websocket's sending side. It never holds much for a reader that has stopped reading. */
export class Peer {
  readonly #socket: WebSocket;
  readonly #wire: Duplex;
  #drained: { promise: Promise<void>; resolve: () => void } | null = null;
  #showedLife = true;

  constructor(socket: WebSocket, wire: Duplex) {
    this.#socket = socket;
    this.#wire = wire;
    const onProgress = () => {
      this.#showedLife = true;
      this.#drained?.resolve();
      this.#drained = null;
      if (socket.isPaused) socket.resume();
    };
    wire.on('drain', onProgress);
    socket.once('close', onProgress);
    socket.on('pong', () => {
      this.#showedLife = true;
    });
  }

  send(text: string): void {
    this.#socket.send(text);
    // A client that asks and does not read is not listened to until it does.
    if (this.#wire.writableLength > LIMITS.requestBytes) this.#socket.pause();
  }

  /**
   * Sends a subscription's results until it ends. It writes the `next` messages itself, as graphql-ws would
   * serialise a shared result again for every subscriber, and a batch goes out in one system call.
   */
  async pump(id: string, stream: ResultStream): Promise<void> {
    const opening = `{"id":${JSON.stringify(id)},"type":"next","payload":`;
    for (let batch = await stream.nextBatch(); batch; batch = await stream.nextBatch()) {
      this.#wire.cork();
      for (const delivery of batch) {
        if (this.#wire.writableLength > BATCH_BYTES) {
          this.#wire.uncork();
          await this.#room();
          this.#wire.cork();
        }
        if (!stream.isClosed) this.#socket.send(`${opening}${delivery.json}}`);
      }
      this.#wire.uncork();
      if (this.#wire.writableLength > 0) await this.#room();
    }
  }

  /** Drops a peer that has neither answered a ping nor read anything since the last beat. */
  beat(): void {
    if (!this.#showedLife) {
      this.#socket.terminate();
      return;
    }
    this.#showedLife = false;
    this.#socket.ping();
  }

  #room(): Promise<void> | undefined {
    if (!this.#wire.writableNeedDrain || this.#wire.destroyed) return undefined;
    if (!this.#drained) {
      let resolve = () => {};
      const promise = new Promise<void>((settle) => {
        resolve = settle;
      });
      this.#drained = { promise, resolve };
    }
    return this.#drained.promise;
  }
}
