import type { Caller, Role } from '../../domain/access.ts';
import { builder, describedEnum } from './builder.ts';
import { mutation } from './mutation.ts';
import { keyedNode } from './node.ts';

const RoleEnum = describedEnum<Role>('Role', 'What a caller may do. Each role includes the ones before it.', {
  VIEWER: 'Reads and subscribes.',
  AGENT: 'Also writes worklogs and ledgers, asks the gate and closes YOLO windows.',
  OPERATOR: 'Also decides approvals and opens YOLO windows.',
});

const Viewer = builder.objectRef<Caller>('Viewer').implement({
  description: 'The caller, as its key or token names it.',
  fields: (t) => ({
    mind: t.string({ description: 'The name of its mind, the tenant.', resolve: ({ mind }) => mind.name }),
    role: t.expose('role', { type: RoleEnum, description: 'What it may do.' }),
    actor: t.exposeString('actor', {
      description: "Its name in events: the key's label or the JWT's subject.",
    }),
    yoloCapSeconds: t.int({
      nullable: true,
      description: 'The longest that a YOLO window lasts, which is also its default length. Null: no cap.',
      resolve: (_, __, { services }) => services.yolo.longestSeconds,
    }),
    cursor: t.string({
      description:
        "The end of the mind's activity now. Read it before a snapshot, then subscribe `after` it: nothing is missed.",
      resolve: (caller, _, { services }) => services.activity.cursor(caller),
    }),
  }),
});

const keyOf = ({ role, actor }: Caller) => `${role}:${actor}`;

keyedNode(Viewer, { keyOf, find: (key, { caller }) => (key === keyOf(caller) ? caller : null) });

builder.queryField('viewer', (t) =>
  t.field({ type: Viewer, description: 'Who is calling.', resolve: (_, __, { caller }) => caller }),
);

mutation('redeemSignInLink', {
  takes: 'The one-time key from a sign-in link.',
  description:
    'Exchanges the key in a link from `worklog open` for one that lasts longer. A link works once, and authorizes nothing else.',
  input: (t) => ({
    key: t.string({ required: true, description: 'The key in the link, which begins with `wl_link_`.' }),
  }),
  payload: builder.objectRef<{ key: string; expiresAt: number }>('SignInPayload').implement({
    description: 'A session.',
    fields: (t) => ({
      key: t.exposeString('key', { description: 'An operator key. It is shown only now.' }),
      expiresAt: t.expose('expiresAt', { type: 'DateTime', description: 'When it stops working.' }),
    }),
  }),
  resolve: ({ key }, { services, caller }) => services.keys.redeemSignInLink(caller, key),
});

const SignOutPayload = builder.objectRef<{ revoked: boolean }>('SignOutPayload').implement({
  description: 'What signing out did.',
  fields: (t) => ({
    revoked: t.exposeBoolean('revoked', {
      description: 'False for a JWT, and for a key from `worklog key create`, which others may share.',
    }),
  }),
});

builder.mutationField('signOut', (t) =>
  t.field({
    type: SignOutPayload,
    description: "Revokes the caller's key, if it came from a sign-in link.",
    resolve: async (_, __, { services, caller }) => ({
      revoked: await services.authentication.signOut(caller),
    }),
  }),
);
