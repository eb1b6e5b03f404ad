import './activity.ts';
import './agent-task.ts';
import './approval.ts';
import './entry.ts';
import './facts.ts';
import './gate.ts';
import './grant.ts';
import './ledger.ts';
import './node.ts';
import './stats.ts';
import './steering.ts';
import './thread.ts';
import './turn.ts';
import './viewer.ts';
import './worklog-claims.ts';
import './worklog-mutations.ts';
import './worklog.ts';
import { builder } from './builder.ts';

builder.queryType({ description: 'Reads. Send `Authorization: Bearer <mind key or user JWT>`.' });
builder.mutationType({ description: 'Writes. A reply is sent only once the write is on disk.' });
builder.subscriptionType({ description: 'Live feeds, over graphql-ws or server-sent events.' });

export const schema = builder.toSchema();
