import { LIMITS } from '../domain/limits.ts';
import { WorklogError } from './errors.ts';
import type { Settings } from './options.ts';
import { send } from './transport.ts';
import type { Operation } from './types.ts';

interface Connection<Node> {
  readonly nodes: readonly Node[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor?: string | null };
}

const isTooLarge = (error: unknown) => error instanceof WorklogError && error.limit === 'responseBytes';

/** A connection's nodes, fetched a page at a time as they are consumed. */
export async function* paged<Data, Variables, Node>(
  settings: Settings,
  operation: Operation<Data, Variables>,
  filter: NoInfer<Variables>,
  connectionIn: (data: Data) => Connection<Node> | null | undefined,
): AsyncGenerator<Node> {
  let first: number = LIMITS.defaultPageSize;
  let after: string | null | undefined;
  for (;;) {
    let page: Connection<Node> | null | undefined;
    try {
      page = connectionIn(await send(settings, operation, { ...filter, first, after }));
    } catch (error) {
      if (!isTooLarge(error) || first === 1) throw error;
      first = Math.ceil(first / 4);
      continue;
    }
    yield* page?.nodes ?? [];
    if (!page?.pageInfo.hasNextPage) return;
    after = page.pageInfo.endCursor;
  }
}
