import { readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

/* libpq's password file. pg's own reader is deprecated, and cannot be given a file by the URL. */

interface Login {
  readonly host: string;
  readonly port: number;
  readonly database: string;
  readonly user: string;
}

/** A backslash escapes a colon or a backslash. */
const FIELD = String.raw`((?:[^:\\]|\\.)*)`;
const LINE = new RegExp(`^(?!#)${Array(5).fill(FIELD).join(':')}`);
/** Where builds of libpq look for a socket by default. There, a line for `localhost` applies. */
const USUAL_SOCKET_FOLDER = /^\/(?:tmp|(?:var\/)?run\/postgresql)$/;

const unescaped = (field: string) => field.replace(/\\(.)/g, '$1');

export const defaultPasswordFile = (env: NodeJS.ProcessEnv) =>
  process.platform === 'win32'
    ? join(env.APPDATA ?? homedir(), 'postgresql', 'pgpass.conf')
    : join(env.HOME ?? homedir(), '.pgpass');

/** Read each time that a server asks for a password, so a changed one needs no restart. */
export async function passwordInFile(path: string, { host, port, database, user }: Login): Promise<string> {
  const missing = (cause: string) =>
    new Error(`it asks for a password, the URL has none, and ${path} ${cause}`);
  const [text, { mode }] = await Promise.all([readFile(path, 'utf8'), stat(path)]).catch((error) => {
    throw missing(`cannot be read (${error.code})`);
  });
  if (process.platform !== 'win32' && mode & 0o077)
    throw missing('is open to other users. Give it mode 0600');

  const wanted = [USUAL_SOCKET_FOLDER.test(host) ? 'localhost' : host, String(port), database, user];
  for (const line of text.split(/\r?\n/)) {
    const [, ...fields] = LINE.exec(line) ?? [];
    const password = fields.pop();
    const matches = fields.every((field, index) => field === '*' || unescaped(field) === wanted[index]);
    if (password !== undefined && matches) return unescaped(password);
  }
  throw missing(`has no line for ${wanted.join(':')}`);
}
