import type { StreamPart } from './shapes.ts';

export interface Reply {
  readonly reply: string;
  readonly interrupted: boolean;
}

/**
 * A finished turn's reply is its last step: what earlier steps announced has been done. In a turn that
 * was cut off, the latest announcement is still open, whichever step made it.
 */
export const replyOf = (stepTexts: readonly string[], finishReason: string | undefined): Reply =>
  finishReason === 'stop'
    ? { reply: stepTexts.at(-1) ?? '', interrupted: false }
    : { reply: stepTexts.filter(Boolean).join('\n\n'), interrupted: true };

/**
 * Passes a stream on and records its reply once, however it ends. Unlike `onAbort`, which the SDK does
 * not await, this holds the end back until the reply is stored, so the next turn cannot overtake it.
 */
export function recordingTransform(record: (reply: Reply) => Promise<void>) {
  const stepTexts: string[] = [];
  let hasFailed = false;
  let recorded: Promise<void> | undefined;
  const finish = (reason?: string) => (recorded ??= record(replyOf(stepTexts, hasFailed ? 'error' : reason)));
  const transformer = {
    async transform(part: StreamPart, next: TransformStreamDefaultController<StreamPart>) {
      if (part.type === 'start-step') stepTexts.push('');
      if (part.type === 'text-delta') stepTexts.push((stepTexts.pop() ?? '') + part.text);
      if (part.type === 'error') hasFailed = true;
      if (part.type === 'finish' || part.type === 'abort') await finish(part.finishReason);
      next.enqueue(part);
    },
    flush: () => finish(),
    cancel: () => finish(),
  };
  return new TransformStream<StreamPart, StreamPart>(transformer);
}
