import type { YoloWindow } from '../../domain/gate/yolo.ts';
import { builder } from './builder.ts';
import { threadId } from './ledger.ts';
import { mutation } from './mutation.ts';
import { YoloWindowType } from './refs.ts';

YoloWindowType.implement({
  description: "A time in which a thread's tool calls are allowed without asking. Git writes still ask.",
  fields: (t) => ({
    threadId: t.exposeString('threadId', { description: 'The conversation.' }),
    openedBy: t.exposeString('openedBy', { description: 'The operator who opened it.' }),
    openedAt: t.expose('openedAt', { type: 'DateTime', description: 'When it was opened.' }),
    expiresAt: t.expose('expiresAt', {
      type: 'DateTime',
      nullable: true,
      description: 'Null: it does not expire.',
    }),
  }),
});

const YoloWindowPayload = builder
  .objectRef<{ yoloWindow: YoloWindow | null }>('YoloWindowPayload')
  .implement({
    description: "A thread's YOLO window after a change.",
    fields: (t) => ({
      yoloWindow: t.expose('yoloWindow', {
        type: YoloWindowType,
        nullable: true,
        description: 'Null once closed.',
      }),
    }),
  });

builder.queryField('yoloWindow', (t) =>
  t.field({
    type: YoloWindowType,
    nullable: true,
    description: "A thread's open window; null if there is none or it has expired.",
    args: { threadId: t.arg.string({ required: true, description: 'The conversation.' }) },
    resolve: (_, args, { services, caller }) => services.yolo.find(caller, args.threadId),
  }),
);

mutation('openYoloWindow', {
  description: "Opens a window, replacing the thread's open one. Only an operator may.",
  input: (t) => ({
    threadId: threadId(t),
    ttlSeconds: t.int({ description: "How long it lasts. The server's setting is the default and the cap." }),
  }),
  payload: YoloWindowPayload,
  resolve: async (input, { services, caller }) => ({ yoloWindow: await services.yolo.open(caller, input) }),
});

mutation('closeYoloWindow', {
  description: "Closes a thread's window, if it has one.",
  input: (t) => ({ threadId: threadId(t) }),
  payload: YoloWindowPayload,
  async resolve(input, { services, caller }) {
    await services.yolo.close(caller, input.threadId);
    return { yoloWindow: null };
  },
});
