import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';
import { clip } from '../domain/text.ts';

const LONGEST_MESSAGE = 500;

/** Only these fields: a database error's others hold the statement's values, which are users' text. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.name,
    code: (error as { code?: unknown }).code,
    // A parser quotes the text that it fails on.
    message: error instanceof SyntaxError ? undefined : clip(error.message.trim(), LONGEST_MESSAGE),
    stack: error.stack
      ?.split('\n')
      .filter((line) => line.startsWith('    at '))
      .map((line) => line.trim()),
    cause: error.cause instanceof Error ? describeError(error.cause) : undefined,
  };
}

/** JSON lines on stderr, which leaves stdout to what the operator must read. */
export function createLog(level: string, stream?: DestinationStream): Logger {
  const options = {
    level,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (name: string) => ({ level: name }) },
    serializers: { err: describeError },
  };
  // A log that cannot be written, on a full disk for one, must not end the server.
  return pino(options, stream ?? destination({ fd: 2, sync: true }).on('error', () => {}));
}
