import type { ObjectRef } from '@pothos/core';
import type { Mind } from '../../domain/access.ts';
import { Refusal } from '../../domain/errors.ts';
import { refuseMoreItems } from '../../domain/input.ts';
import { entryId } from '../../domain/worklog/worklog.ts';
import { builder, type Context, type Types } from './builder.ts';
import { ApprovalType, EntryType, LedgerType, WorklogType } from './refs.ts';

type Find<Subject> = (id: string, context: Context) => Subject | null | Promise<Subject | null>;

/** Ids from the first release are the longer ones. */
export const RANDOM_ID = /^[0-9a-f]{20,32}$/;
const ENTRY_ID = /^e(\d{1,15})-[0-9a-f]{12}$/;
const ID_DESCRIPTION = 'Opaque. `node` finds the object by it.';

const NodeInterface = builder.interfaceRef<unknown>('Node').implement({
  description: 'An object with an id that is unique across all types, for caches and for refetching.',
  fields: (t) => ({ id: t.id({ description: ID_DESCRIPTION }) }),
});

/** A stored id does not say its type, so every type is asked. Each first checks the id's form. */
const finders = new Map<string, Find<object>>();

function addNode<Subject extends object>(ref: ObjectRef<Types, Subject>, find: Find<Subject>): void {
  ref.addInterfaces([NodeInterface]);
  finders.set(ref.name, find);
}

export const storedNode = <Subject extends object>(ref: ObjectRef<Types, Subject>, find: Find<Subject>) =>
  addNode(ref, (id, context) => (RANDOM_ID.test(id) ? find(id, context) : null));

/** Makes a Node of a type that has no stored id, and adds its `id` field. `keyOf` is unique within a mind. */
export function keyedNode<Subject extends object>(
  ref: ObjectRef<Types, Subject>,
  { keyOf, find }: { keyOf: (subject: Subject) => string; find: Find<Subject> },
): void {
  const prefixIn = (mind: Mind) => `${ref.name}:${mind.stamp.toString(36)}:`;
  const idOf = (mind: Mind, key: string) => Buffer.from(prefixIn(mind) + key).toString('base64url');
  builder.objectField(ref, 'id', (t) =>
    t.id({
      description: ID_DESCRIPTION,
      resolve: (subject, _, { caller }) => idOf(caller.mind, keyOf(subject as Subject)),
    }),
  );
  addNode(ref, async (id, context) => {
    const { mind } = context.caller;
    const key = Buffer.from(id, 'base64url').toString().slice(prefixIn(mind).length);
    if (idOf(mind, key) !== id) return null;
    try {
      return await find(key, context);
    } catch (error) {
      // A key that is not valid input names nothing.
      if (error instanceof Refusal && (error.code === 'BAD_USER_INPUT' || error.details.field)) return null;
      throw error;
    }
  });
}

storedNode(WorklogType, (id, { services, caller }) => services.worklogs.byId(caller, id));
storedNode(LedgerType, (id, { services, caller, budget }) => services.ledgers.byId(caller, id, budget));
storedNode(ApprovalType, (id, { services, caller, budget }) => services.approvals.find(caller, id, budget));

addNode(EntryType, async (id, { services, caller }) => {
  const position = ENTRY_ID.exec(id)?.[1];
  const entry = position === undefined ? null : await services.entries.at(caller, Number(position));
  return entry && entryId(entry) === id ? entry : null;
});

/** Far longer than any id that is given out. Decoding is skipped beyond it. */
const LONGEST_ID = 4096;

async function findNode(id: string, context: Context): Promise<object | null> {
  if (id.length > LONGEST_ID) return null;
  const found = await Promise.all(
    [...finders].map(async ([__typename, find]) => {
      const subject = await find(id, context);
      return subject && { ...subject, __typename };
    }),
  );
  return found.find((node) => node !== null) ?? null;
}

builder.queryFields((t) => ({
  node: t.field({
    type: NodeInterface,
    nullable: true,
    description: "Any object by its id; null if the caller's mind has none.",
    args: { id: t.arg.id({ required: true, description: "The object's id." }) },
    resolve: (_, { id }, context) => findNode(id, context),
  }),
  nodes: t.field({
    type: [NodeInterface],
    nullable: { list: false, items: true },
    description: 'What `node` gives for each id, in the same order.',
    args: { ids: t.arg.idList({ required: true, description: 'At most a page of them.' }) },
    extensions: { repeats: ({ ids }) => (Array.isArray(ids) ? ids.length : 1) },
    resolve(_, { ids }, context) {
      refuseMoreItems('ids', ids.length, 'pageSize');
      return ids.map((id) => findNode(id, context));
    },
  }),
}));
