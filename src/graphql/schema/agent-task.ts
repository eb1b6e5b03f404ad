import type { AgentTask } from '../../domain/worklog/worklog.ts';
import { builder } from './builder.ts';
import { connectionOf, pageArguments } from './connection.ts';
import { mutation } from './mutation.ts';
import { storedNode } from './node.ts';

export const AgentTaskType = builder.objectRef<AgentTask>('AgentTask').implement({
  description: 'A task known by a UUID. Only a registered UUID can name a worklog, as models invent others.',
  fields: (t) => ({
    id: t.exposeID('id', { description: 'Opaque, and never used again.' }),
    uuid: t.exposeString('uuid', { description: 'In lower case. Use it as a `taskId`.' }),
    title: t.exposeString('title', { description: 'What the task is.' }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When it was registered.' }),
  }),
});

builder.queryField('agentTask', (t) =>
  t.field({
    type: AgentTaskType,
    nullable: true,
    description: 'A registered task; null if there is none.',
    args: { uuid: t.arg.string({ required: true, description: 'In either case.' }) },
    resolve: (_, { uuid }, { services, caller }) => services.worklogs.findTask(caller, uuid),
  }),
);

storedNode(AgentTaskType, (id, { services, caller }) => services.worklogs.taskById(caller, id));

const AgentTaskConnection = connectionOf(AgentTaskType);

builder.queryField('agentTasks', (t) =>
  t.field({
    type: AgentTaskConnection,
    description: 'Registered tasks, newest first.',
    args: pageArguments(t.arg),
    resolve: (_, page, { services, caller }) => services.worklogs.listTasks(caller, page),
  }),
);

mutation('registerAgentTask', {
  takes: 'A task, and the UUID that is to name it.',
  description: 'Lets a UUID name a worklog. Registering it again gives the first task.',
  input: (t) => ({
    uuid: t.string({ description: 'Without it, one is made.' }),
    title: t.string({ required: true, description: 'What the task is.' }),
  }),
  payload: builder.objectRef<AgentTask>('AgentTaskPayload').implement({
    description: 'A registered task.',
    fields: (t) => ({
      agentTask: t.field({ type: AgentTaskType, description: 'The task.', resolve: (task) => task }),
    }),
  }),
  resolve: (input, { services, caller }) => services.worklogs.registerTask(caller, input),
});
