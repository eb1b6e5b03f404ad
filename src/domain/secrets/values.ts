// What a value looks like: a secret, or something that only stands where one could.

export const MASK = '[masked]';

/** The position of a secret value, without the name or the quotation marks around it. */
export interface Span {
  start: number;
  end: number;
}

const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const CHANGE_OF_KIND = /[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g;
const isPronounceable = (piece: string) =>
  /^[a-z]{3,20}$/i.test(piece) && /[aeiouy]/i.test(piece) && !/[^aeiouy]{5}/i.test(piece);

/** Mostly words, as in `accessToken` or `process.env.JWT_SECRET`. */
export function isWordy(value: string): boolean {
  const pieces = value.match(PIECE) ?? [];
  const { length } = pieces.join('');
  return length >= 3.2 * pieces.length && pieces.filter(isPronounceable).join('').length >= 0.7 * length;
}

/** Made by a machine: long, and hexadecimal or a jumble of cases and digits. */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || /\s/.test(value) || !/[a-z]/i.test(value)) return false;
  if (/^[0-9a-f-]+$/i.test(value)) return true;
  const isJumbled = (value.match(CHANGE_OF_KIND)?.length ?? 0) >= 4 || /[a-z]{16}|[A-Z]{16}/.test(value);
  return isJumbled && !isWordy(value);
}

/** Algorithms, encodings and sizes mix letters with digits too: `Ed25519`, `base64url`, `256-bit`. */
const TECHNICAL_TERM =
  /^(?:(?:ed|x|curve|rsa|aes|sha|[hrep]s|secp|base|utf|oauth|argon|pbkdf|uuid-?v|u?int|bytes)-?\d{1,5}(?:[a-z]{1,3}\d?|array)?|\d+-?(?:bit|byte|char|digit)[a-z]*)(?:-[a-z]+\d*|-\d+)*$/i;

/** A variable with its owner, such as `req.body.password`. */
export const isPropertyPath = (value: string) =>
  /^!{0,2}[a-z_$][\w$]*(?:(?:[?!]?\.|->|::)[a-z_$][\w$]*)+!?$/i.test(value) &&
  (!/\d/.test(value) || isWordy(value)) &&
  !looksRandom(value);

/** Random, or made up by a person: letters with digits or symbols, as in `hunter2`. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 7 || /\s/.test(value) || !/\p{L}/u.test(value)) return false;
  if (TECHNICAL_TERM.test(value) || isPropertyPath(value)) return false;
  return (
    /\d|.[!@#$%^&*+=~]./.test(value) ||
    looksRandom(value) ||
    (value.length >= 12 && !isWordy(value) && /[a-z][A-Z].*[a-z][A-Z]/.test(value))
  );
}

const STAND_INS = [
  // Variables and templates
  /^\$(?:\{\{|\(\(|\{[\w!#]+[\w.]*(?:[}:[(#%/]|$)|\((?:[\w./-]+(?:[ )]|$)|<)|env:|[A-Z_][A-Z\d_]*(?:$|[/:@$\\])|\d$)/,
  /^(?:%(?:[A-Z_\d]+|[a-z_]+)%|%\(\w+\)s|%[sv]|\{\{.*|#?\{[\w.]*\}?)$/,
  // Placeholders
  /^(?:<[\w .:/|-]+>?|\[[\w -]*\]?|[*x.…•_-]+|your[\w-]*|PASSWORD|TOKEN)$|^<[a-z_-]{3,}>|(?:\.\.\.|…)$/,
  // Paths
  /^(?:~|\.{1,2})\/[\w.-]+(?:\/|$)|^\/(?:[a-z]{3,}|Users)(?:\/|$)|^[A-Z]:\\+[A-Za-z]{3}/,
];

/** A variable, a template, a placeholder or a path stands for a secret and is none. */
export function isStandIn(value: string): boolean {
  const isVariable = /^\\?\$[a-z_][\w>.-]*\}*$/i.test(value) && (value.length <= 8 || isWordy(value));
  return (
    !/[\p{L}\p{N}]/u.test(value) ||
    value.includes(MASK) ||
    isVariable ||
    STAND_INS.some((form) => form.test(value))
  );
}
