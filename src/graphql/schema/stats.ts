import { LIMITS } from '../../domain/limits.ts';
import type { Agent, BucketSize, TimeBucket } from '../../domain/worklog/stats.ts';
import { ENTRY_KINDS, type EntryKind, type WorklogStatus } from '../../domain/worklog/worklog.ts';
import { builder, describedEnum } from './builder.ts';
import { connectionOf, pageArguments, periodArguments } from './connection.ts';
import { EntryKindEnum } from './entry.ts';
import { keyedNode } from './node.ts';
import { EntryType } from './refs.ts';
import { WorklogStatusEnum } from './worklog.ts';

const sum = (rows: readonly { count: number }[]) => rows.reduce((total, row) => total + row.count, 0);

const AgentType = builder.objectRef<Agent>('Agent').implement({
  description: 'A name under which entries were written.',
  fields: (t) => ({
    name: t.exposeString('name', { description: 'As it was sent in `agent`.' }),
    entryCount: t.exposeInt('entryCount', { description: 'How many entries it has written.' }),
    lastActiveAt: t.expose('lastActiveAt', { type: 'DateTime', description: 'When it last wrote one.' }),
    lastEntry: t.field({
      type: EntryType,
      nullable: true,
      description: 'Its newest entry, which leads to the worklog that it works on.',
      resolve: (agent, _, { services, caller }) => services.entries.lastBy(caller, agent),
    }),
  }),
});

keyedNode(AgentType, {
  keyOf: (agent) => agent.name,
  find: (name, { services, caller }) => services.stats.findAgent(caller, name),
});

const StatusCount = builder.objectRef<{ status: WorklogStatus; count: number }>('StatusCount').implement({
  description: 'How many worklogs have a status.',
  fields: (t) => ({
    status: t.expose('status', { type: WorklogStatusEnum, description: 'The status.' }),
    count: t.exposeInt('count', { description: 'The number of worklogs.' }),
  }),
});

const KindCount = builder.objectRef<{ kind: EntryKind; count: number }>('KindCount').implement({
  description: 'How many entries are of a kind.',
  fields: (t) => ({
    kind: t.expose('kind', { type: EntryKindEnum, description: 'The kind.' }),
    count: t.exposeInt('count', { description: 'The number of entries.' }),
  }),
});

const AgentCount = builder.objectRef<Agent>('AgentCount').implement({
  description: 'How many entries an agent has written.',
  fields: (t) => ({
    agent: t.exposeString('name', { description: "The agent's name." }),
    count: t.exposeInt('entryCount', { description: 'The number of entries.' }),
  }),
});

const BucketSizeEnum = describedEnum<BucketSize>('BucketSize', 'The length of a time bucket.', {
  MINUTE: 'A minute.',
  HOUR: 'An hour.',
  DAY: 'A day, from midnight in `timeZone`.',
});

const kindCounts = ({ counts }: TimeBucket) =>
  ENTRY_KINDS.map((kind) => ({ kind, count: counts[kind] ?? 0 }));

const TimeBucketType = builder.objectRef<TimeBucket>('TimeBucket').implement({
  description: 'The entries that were written in a minute, an hour or a day.',
  fields: (t) => ({
    start: t.expose('start', { type: 'DateTime', description: 'When it starts.' }),
    count: t.int({ description: 'All its entries.', resolve: (bucket) => sum(kindCounts(bucket)) }),
    errors: t.int({ description: 'Those of kind ERROR.', resolve: ({ counts }) => counts.ERROR ?? 0 }),
    byKind: t.field({
      type: [KindCount],
      description: 'Its entries by kind.',
      extensions: { repeats: ENTRY_KINDS.length },
      resolve: kindCounts,
    }),
  }),
});

const StatsType = builder.objectRef<object>('Stats').implement({
  description: "Exact counts of the mind's worklogs and entries.",
  fields: (t) => ({
    worklogs: t.int({
      description: 'How many worklogs there are.',
      resolve: async (_, __, { services, caller }) => sum(await services.stats.byStatus(caller)),
    }),
    entries: t.int({
      description: 'How many entries there are.',
      resolve: async (_, __, { services, caller }) => sum(await services.stats.byKind(caller)),
    }),
    byStatus: t.field({
      type: [StatusCount],
      description: 'Worklogs by status.',
      resolve: (_, __, { services, caller }) => services.stats.byStatus(caller),
    }),
    byKind: t.field({
      type: [KindCount],
      description: 'Entries by kind.',
      resolve: (_, __, { services, caller }) => services.stats.byKind(caller),
    }),
    byAgent: t.field({
      type: [AgentCount],
      description: 'Entries by agent, largest count first. `agents` pages through all of them.',
      args: {
        first: t.arg.int({
          defaultValue: LIMITS.defaultPageSize,
          description: 'How many of the agents that were active last.',
        }),
        ...periodArguments(t.arg, 'Only the entries'),
      },
      resolve: (_, { first, ...period }, { services, caller }) =>
        services.stats.byAgent(caller, first, period),
    }),
    byTime: t.field({
      type: [TimeBucketType],
      description: `Entries by time, oldest first: every bucket that the period touches, up to ${LIMITS.pageSize}.`,
      args: {
        bucket: t.arg({ type: BucketSizeEnum, defaultValue: 'HOUR', description: 'The length of each.' }),
        timeZone: t.arg.string({
          defaultValue: 'UTC',
          description: 'Where a DAY starts: an IANA name, such as `Asia/Kolkata`.',
        }),
        since: t.arg({ type: 'DateTime', description: 'By default, the last 24 buckets.' }),
        until: t.arg({ type: 'DateTime', description: 'Now by default.' }),
      },
      extensions: { repeats: LIMITS.pageSize },
      resolve: (_, { bucket, timeZone, ...period }, { services, caller }) =>
        services.stats.byTime(caller, bucket ?? 'HOUR', period, timeZone ?? 'UTC'),
    }),
  }),
});

const AgentConnection = connectionOf(AgentType);

builder.queryFields((t) => ({
  stats: t.field({ type: StatsType, description: 'Counts for a dashboard.', resolve: () => ({}) }),
  agents: t.field({
    type: AgentConnection,
    description: 'The agents that have written entries, latest activity first.',
    args: pageArguments(t.arg),
    resolve: (_, page, { services, caller }) => services.stats.agents(caller, page),
  }),
}));
