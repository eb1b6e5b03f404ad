import { badField, fieldOverLimit } from './errors.ts';
import { LIMITS } from './limits.ts';
import { isLongerThan, normalized } from './text.ts';

/** An optional field, as any interface may hand it over. */
export type Maybe<T> = T | null | undefined;

export const isBlank = (text: string) => text.trim() === '';

function refuseBlank(field: string, text: string): void {
  if (isBlank(text)) throw badField(field, 'is blank. Send some text.');
}

function refuseUnstorable(field: string, text: string): void {
  if (text.includes('\0')) throw badField(field, 'holds a NUL character, which cannot be stored. Remove it.');
  if (!text.isWellFormed()) {
    throw badField(field, 'holds a lone surrogate, which is not valid Unicode. Cut text between characters.');
  }
}

function refuseMoreCharacters(field: string, text: string, limit: keyof typeof LIMITS): void {
  if (isLongerThan(text, LIMITS[limit])) {
    throw fieldOverLimit(
      field,
      limit,
      `is longer than the limit of ${LIMITS[limit]} characters. Shorten it.`,
    );
  }
}

export function refuseMoreBytes(field: string, text: string, limit: 'contentBytes' | 'textBytes'): void {
  const bytes = Buffer.byteLength(text);
  if (bytes > LIMITS[limit]) {
    throw fieldOverLimit(
      field,
      limit,
      `is ${bytes} bytes of UTF-8; the limit is ${LIMITS[limit]}. Shorten or split it.`,
    );
  }
}

export function refuseMoreItems(field: string, count: number, limit: keyof typeof LIMITS): void {
  if (count > LIMITS[limit]) {
    throw fieldOverLimit(
      field,
      limit,
      `would hold ${count} items; the limit is ${LIMITS[limit]}. Send fewer.`,
    );
  }
}

/** The most UTF-16 units that one character takes up when it is decomposed. */
const LONGEST_DECOMPOSITION = 6;

/** Text that is over the limit in any Unicode form is left as it is, for the length check to refuse. */
const composed = (text: string, limit: keyof typeof LIMITS) =>
  text.length > LIMITS[limit] * LONGEST_DECOMPOSITION ? text : normalized(text);

/** A name that things are looked up by. Unicode form and outer spaces do not make it another name. */
export function identifier(field: string, text: string): string {
  const name = composed(text, 'identifierCharacters');
  refuseMoreCharacters(field, name, 'identifierCharacters');
  refuseBlank(field, name);
  if (/\p{Cc}/u.test(name)) {
    throw badField(field, 'holds a control character, such as a line break or a tab. Remove it.');
  }
  refuseUnstorable(field, name);
  return name.trim();
}

export const optionalIdentifier = (field: string, text: Maybe<string>) =>
  text == null ? null : identifier(field, text);

type LineLimit = 'lineCharacters' | 'agentCharacters' | 'pathCharacters' | 'messageCharacters';

/** Short text, such as a title or a step. */
export function line(field: string, text: string, limit: LineLimit = 'lineCharacters'): string {
  refuseMoreCharacters(field, text, limit);
  refuseBlank(field, text);
  refuseUnstorable(field, text);
  return text;
}

/** Blank counts as absent: forms and models send "" for "nothing". */
export const optionalLine = (field: string, text: Maybe<string>, limit?: LineLimit) =>
  text == null || isBlank(text) ? null : line(field, text, limit);

export const agentName = (text: Maybe<string>) =>
  optionalLine('agent', text && composed(text, 'agentCharacters'), 'agentCharacters');

/** `scheme://user:password@host:port/path` or `user@host:path`, as git writes a remote. */
const REMOTE =
  /^(?:[a-z][a-z\d+.-]*:\/\/(?:[^/]*@)?([^/:@]+)(?::\d*)?\/|(?:[^/]*@)?([^/:@\\]{2,}):(?!\/\/))([^?#]*)/i;

/** A remote becomes `host/path`, whatever its protocol and credentials. Any other name stays as it is. */
export function repositoryName(text: Maybe<string>): string | null {
  const sent = optionalLine('repository', text)?.trim();
  if (sent === undefined) return null;
  const [, urlHost, sshHost, path] = REMOTE.exec(sent) ?? [];
  if (path === undefined) return identifier('repository', sent);
  const name = [urlHost ?? sshHost, ...path.split('/').filter(Boolean)].join('/');
  return identifier('repository', name.toLowerCase().replace(/\.git$/, ''));
}

/** Long text that is stored and comes back exactly as sent. */
export function verbatim(field: string, text: string, limit: 'contentBytes' | 'textBytes'): string {
  refuseMoreBytes(field, text, limit);
  refuseBlank(field, text);
  refuseUnstorable(field, text);
  return text;
}

/** A message or reply. Bad characters are replaced, so that a stream cut inside one does not fail a turn. */
export function utterance(field: string, text: string): string {
  refuseMoreBytes(field, text, 'textBytes');
  return text.toWellFormed().replaceAll('\0', '\ufffd');
}
