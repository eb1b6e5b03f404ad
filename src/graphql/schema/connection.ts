import type { ArgBuilder, ObjectRef } from '@pothos/core';
import { LIMITS } from '../../domain/limits.ts';
import type { CountedPage, Page } from '../../domain/paging.ts';
import { builder, type Types } from './builder.ts';

const PageInfo = builder.objectRef<Page<unknown>>('PageInfo').implement({
  description: 'Where a page stands in its list.',
  fields: (t) => ({
    hasNextPage: t.exposeBoolean('hasNextPage', { description: 'Whether more follows this page.' }),
    hasPreviousPage: t.exposeBoolean('hasPreviousPage', { description: 'Whether more precedes this page.' }),
    startCursor: t.string({
      nullable: true,
      description: "The first item's cursor, to pass as `before`.",
      resolve: (page) => page.edges[0]?.cursor,
    }),
    endCursor: t.string({
      nullable: true,
      description: "The last item's cursor, to pass as `after`.",
      resolve: (page) => page.edges.at(-1)?.cursor,
    }),
  }),
});

export function connectionOf<Node>(node: ObjectRef<Types, Node>) {
  const edge = builder.objectRef<Page<Node>['edges'][number]>(`${node.name}Edge`).implement({
    description: `One ${node.name} with its place in a list.`,
    fields: (t) => ({
      cursor: t.string({ description: 'Its place in the list.', resolve: ({ cursor }) => cursor }),
      node: t.field({ type: node, description: 'The item.', resolve: (item) => item.node as never }),
    }),
  });
  return builder.objectRef<Page<Node>>(`${node.name}Connection`).implement({
    description: `A page of ${node.name} items.`,
    fields: (t) => ({
      edges: t.field({
        type: [edge],
        description: 'The items with their cursors.',
        resolve: (page) => page.edges,
      }),
      nodes: t.field({
        type: [node],
        description: 'The items alone.',
        resolve: (page) => page.edges.map((item) => item.node) as never,
      }),
      pageInfo: t.field({ type: PageInfo, description: 'How to read on.', resolve: (page) => page }),
    }),
  });
}

export function countedConnectionOf<Node>(node: ObjectRef<Types, Node>) {
  const connection = connectionOf(node) as unknown as ObjectRef<Types, CountedPage<Node>>;
  builder.objectField(connection, 'totalCount', (t) =>
    t.int({
      description: 'How many items the filters match, on all pages.',
      resolve: (page) => page.count(),
    }),
  );
  return connection;
}

export const pageArguments = (arg: ArgBuilder<Types>) => ({
  first: arg.int({
    description: `How many from the start: ${LIMITS.defaultPageSize} by default, ${LIMITS.pageSize} at most.`,
  }),
  after: arg.string({ description: 'Start after this cursor.' }),
  last: arg.int({ description: 'How many from the end, in place of `first`.' }),
  before: arg.string({ description: 'End before this cursor.' }),
});

export const periodArguments = (arg: ArgBuilder<Types>, what = 'Only') => ({
  since: arg({ type: 'DateTime', description: `${what} from this time on.` }),
  until: arg({ type: 'DateTime', description: `${what} up to and including this time.` }),
});
