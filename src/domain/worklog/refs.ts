import { posix } from 'node:path';
import { badField, fieldOverLimit, Refusal } from '../errors.ts';
import { line, type Maybe, refuseMoreItems } from '../input.ts';
import { LIMITS } from '../limits.ts';
import { normalized } from '../text.ts';

export const REF_KINDS = ['FILE', 'COMMIT', 'PULL_REQUEST', 'URL'] as const;
export type RefKind = (typeof REF_KINDS)[number];

/** Something outside the worklog that an entry is about. */
export interface Ref {
  readonly kind: RefKind;
  readonly value: string;
}

export const NO_REFS: readonly Ref[] = [];

/** Git shortens a hash to no less than this by default. */
const SHORT_HASH = 7;
const COMMIT_HASH = new RegExp(`^[0-9a-f]{${SHORT_HASH},64}$`);

const withoutLastSlash = (text: string) => text.replace(/(?<=.)\/$/, '');
const address = (text: string) => withoutLastSlash(URL.parse(text)?.href ?? text);

/** One spelling for each thing, so that `./src\app.ts` and `src/app.ts` are the same file. */
const SPELLINGS: Record<RefKind, (value: string) => string> = {
  FILE: (path) => withoutLastSlash(posix.normalize(path.replaceAll('\\', '/'))),
  COMMIT: (hash) => hash.toLowerCase(),
  PULL_REQUEST: address,
  URL: address,
};

const spelling = ({ kind, value }: Ref) => SPELLINGS[kind](normalized(value).trim());

/** An address stays as it was sent, since a server may tell spellings apart. It is compared by its spelling. */
export function readRef(field: string, { kind, value: sent }: Ref): Ref {
  line(field, sent, 'pathCharacters');
  const value = kind === 'FILE' || kind === 'COMMIT' ? spelling({ kind, value: sent }) : sent.trim();
  if (kind === 'COMMIT' && !COMMIT_HASH.test(value)) {
    throw badField(field, `is no commit hash. Send ${SHORT_HASH} to 64 hexadecimal digits.`);
  }
  if (kind === 'URL' && !URL.canParse(value)) {
    throw badField(field, 'is no URL. Send a whole one, such as "https://example.com/run/7".');
  }
  return { kind, value };
}

/** As a URL or a command line writes one: `file:src/app.ts`. Undefined if the text starts with no kind. */
export function refNamed(text: string): Ref | undefined {
  const [, name = '', value = ''] = /^\s*([\w-]+):(.*)$/s.exec(text) ?? [];
  const kind = REF_KINDS.find((known) => known === name.toUpperCase().replace('-', '_'));
  return kind && { kind, value };
}

export const REF_FORMS = 'file:PATH, commit:HASH, pull_request:URL or url:URL';

const distinct = (refs: readonly Ref[]) => [
  ...new Map(refs.map((ref) => [`${ref.kind} ${ref.value}`, ref])).values(),
];

export const refBytes = (refs: readonly Ref[]) =>
  refs.reduce((sum, { value }) => sum + Buffer.byteLength(value), 0);

export function readRefs(sent: Maybe<readonly Ref[]>): readonly Ref[] {
  if (!sent?.length) return NO_REFS;
  refuseMoreItems('refs', sent.length, 'listItems');
  const refs = distinct(sent.map((ref, index) => readRef(`refs[${index}].value`, ref)));
  if (refBytes(refs) > LIMITS.refBytes) {
    throw fieldOverLimit('refs', 'refBytes', `are over ${LIMITS.refBytes} bytes together. Send fewer.`);
  }
  return refs;
}

/** Those that `readRefs` accepts. For what a hook reports, which must not be lost over one bad path. */
export function usableRefs(reported: readonly Ref[]): Ref[] {
  const refs = reported.slice(0, LIMITS.listItems).flatMap((ref) => {
    try {
      return [readRef('ref', ref)];
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
  let bytes = 0;
  return refs.filter(({ value }) => {
    bytes += Buffer.byteLength(value);
    return bytes <= LIMITS.refBytes;
  });
}

/** Refs that match have the same key. For commits the reverse does not hold, so `refsMatch` has the last word. */
export const refKey = (ref: Ref) =>
  `${ref.kind} ${ref.kind === 'COMMIT' ? spelling(ref).slice(0, SHORT_HASH) : spelling(ref)}`;

/** Either hash of a commit may be the shorter one. */
export const refsMatch = (a: Ref, b: Ref) =>
  refKey(a) === refKey(b) &&
  (a.kind !== 'COMMIT' || a.value.startsWith(b.value) || b.value.startsWith(a.value));

export const refsAsText = (refs: readonly Ref[]) =>
  refs.length === 0 ? null : JSON.stringify(refs.map(({ kind, value }) => [kind, value]));

export const refsFromText = (text: string | null): readonly Ref[] =>
  text === null
    ? NO_REFS
    : (JSON.parse(text) as [RefKind, string][]).map(([kind, value]) => ({ kind, value }));
