import { setFlagsFromString } from 'node:v8';
import { createLog } from '../server/log.ts';
import { startServer } from '../server/server.ts';
import { readSettings } from '../server/settings.ts';

const welcome = (url: string, { agent, operator }: { agent: string; operator: string }) => `
Made the mind "default". Its keys are shown only this once:

  agent key     ${agent}
  operator key  ${operator}

Open, signed in as the operator:

  GraphiQL      ${url}/graphql#key=${operator}
  console       ${url}/#key=${operator}

`;

/** Serves until SIGTERM or SIGINT, then finishes the writes in flight. */
export async function serve(): Promise<void> {
  // On a machine with much memory, V8 would let garbage grow to three times what is in use.
  setFlagsFromString('--heap-growing-percent=50');
  // It would also start collecting too late for a burst of large requests, whose copies then add 100 MB.
  setFlagsFromString('--incremental-marking-hard-trigger=20');
  const settings = readSettings(process.env);
  const log = createLog(settings.logLevel);
  // The listeners stay: npm passes on a Ctrl-C that the terminal has sent already.
  const stopSignal = new Promise<string>((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  const server = await startServer(settings, { log });
  try {
    // Only after the port is ours: keys that were made and never shown would be lost.
    const keys = await server.services.keys.bootstrap();
    process.stdout.write(
      `${keys ? welcome(server.url, keys) : ''}Worklog Ledger is listening on ${server.url}\n`,
    );
    log.info({ url: server.url }, 'Started');
    log.info({ signal: await stopSignal }, 'Stopping');
  } finally {
    await server.close();
  }
}
