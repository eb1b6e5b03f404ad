import type { ExecutionResult } from 'graphql';
import type { Logger } from 'pino';
import { presented } from './execution/errors.ts';
import type { Delivery, ResultStream } from './execution/result-stream.ts';

/** Yoga calls `stringify` where a result has one. */
const serialised = (delivery: Delivery) => ({ ...delivery.result, stringify: () => delivery.json });

/** The results one by one, for Yoga to send as server-sent events. A failure is the last of them. */
export async function* asEventStream(stream: ResultStream, log: Logger): AsyncGenerator<ExecutionResult> {
  try {
    for (let batch = await stream.nextBatch(); batch; batch = await stream.nextBatch()) {
      for (const delivery of batch) if (!stream.isClosed) yield serialised(delivery);
    }
  } catch (error) {
    yield { errors: [presented(error, log)] };
  } finally {
    stream.close();
  }
}
