import type { Step, StreamPart } from './shapes.ts';

export interface Reply {
  readonly reply: string;
  readonly interrupted: boolean;
}

/**
 * Tool calls divide a turn's text into passages. A finished turn's reply is the last one: what the earlier
 * ones announced has been done. In a turn that was cut off, the latest announcement is still open.
 */
const replyOf = (passages: readonly string[], finishReason: string | undefined): Reply =>
  finishReason === 'stop'
    ? { reply: passages.at(-1) ?? '', interrupted: false }
    : { reply: passages.join('\n\n'), interrupted: true };

export const replyOfSteps = (steps: readonly Step[]) =>
  replyOf(
    steps.flatMap(({ text, finishReason }) => (finishReason === 'tool-calls' ? [text, ''] : [text])),
    steps.at(-1)?.finishReason,
  );

/**
 * Passes a stream on and records its reply once, however it ends. Unlike `onAbort`, which the SDK does
 * not await, this holds the end back until the reply is stored, so the next turn cannot overtake it.
 */
export function recordingTransform(record: (reply: Reply) => Promise<void>) {
  const passages: string[] = [];
  let hasFailed = false;
  let recorded: Promise<void> | undefined;
  const finish = (reason?: string) => (recorded ??= record(replyOf(passages, hasFailed ? 'error' : reason)));
  const transformer = {
    async transform(part: StreamPart, next: TransformStreamDefaultController<StreamPart>) {
      if (part.type === 'tool-call') passages.push('');
      if (part.type === 'text-delta') passages.push((passages.pop() ?? '') + part.text);
      if (part.type === 'error') hasFailed = true;
      if (part.type === 'finish' || part.type === 'abort') await finish(part.finishReason);
      next.enqueue(part);
    },
    flush: () => finish(),
    cancel: () => finish(),
  };
  return new TransformStream<StreamPart, StreamPart>(transformer);
}
