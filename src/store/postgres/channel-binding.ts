import type pg from 'pg';

const REFUSAL = 'channel_binding=require needs TLS and a SCRAM password, and the server logs in without them';

/**
 * pg uses channel binding if the server offers it, and otherwise logs in as it is asked to. That would hand the
 * password to a man in the middle. These listeners run before pg's own, so nothing more is sent once they object.
 */
export function requireChannelBinding({ connection, ssl }: pg.Client): void {
  let isBound = false;
  let isProven = false;
  const refuse = () => {
    const error = new Error(REFUSAL);
    connection.emit('error', error);
    connection.stream.destroy(error);
  };
  connection.on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
    isBound = Boolean(ssl) && mechanisms.includes('SCRAM-SHA-256-PLUS');
    if (!isBound) refuse();
  });
  connection.on('authenticationSASLFinal', () => {
    isProven = isBound;
  });
  connection.on('authenticationCleartextPassword', refuse);
  connection.on('authenticationMD5Password', refuse);
  connection.once('readyForQuery', () => isProven || refuse());
}
