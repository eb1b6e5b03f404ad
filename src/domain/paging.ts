import { badInput, limitExceeded } from './errors.ts';
import type { Maybe } from './input.ts';
import { LIMITS } from './limits.ts';

export interface PageRequest {
  readonly first?: Maybe<number>;
  readonly after?: Maybe<string>;
  readonly last?: Maybe<number>;
  readonly before?: Maybe<string>;
}

export interface Page<T> {
  readonly edges: { readonly cursor: string; readonly node: T }[];
  readonly hasNextPage: boolean;
  readonly hasPreviousPage: boolean;
}

export interface CountedPage<T> extends Page<T> {
  /** The length of the whole list. It is read only when it is asked for. */
  count(): Promise<number>;
}

/** Up to `take` rows strictly between two positions, from one end. */
export interface Range {
  readonly above: number;
  readonly below: number;
  readonly order: 'asc' | 'desc';
  readonly take: number;
}

/** The same for any kind of key. Null leaves that side open. */
export interface Window<Key> extends Pick<Range, 'order' | 'take'> {
  readonly above: Key | null;
  readonly below: Key | null;
}

export const NO_UPPER_BOUND = Number.MAX_SAFE_INTEGER;

export const newest = (take: number, above = 0): Range => ({
  above,
  below: NO_UPPER_BOUND,
  order: 'desc',
  take,
});

export function pageSize({ first, last }: PageRequest): number {
  if (first != null && last != null) throw badInput('Both first and last are given. Send one of them.');
  const size = first ?? last ?? LIMITS.defaultPageSize;
  if (!Number.isInteger(size) || size < 0) {
    throw badInput(`The page size is ${size}. Send a whole number from 0 to ${LIMITS.pageSize}.`);
  }
  if (size > LIMITS.pageSize) {
    throw limitExceeded(
      'pageSize',
      `The page size is ${size}; the limit is ${LIMITS.pageSize}. Read on with the page's end cursor.`,
    );
  }
  return size;
}
