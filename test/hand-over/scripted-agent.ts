/*
 * An agent in a process of its own. It is told a task id and nothing else about the task.
 * Its work is one line per step in work.txt. With a plan as further arguments it starts the task, and
 * hangs in the third step; without one it takes over from the briefing.
 */
import { appendFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { callTool, connectMcp } from '../mcp/client.ts';
import { Api } from '../support/api.ts';

const [agent, task_id, ...plan] = process.argv.slice(2);
const client = await connectMcp(new Api(process.env.WORKLOG_URL!, process.env.WORKLOG_KEY));
const call = (tool: string, input: object) => callTool(client, tool, input);
const isFirst = plan.length > 0;

await call('worklog_push', { task_id, agent, kind: 'start', content: isFirst ? 'Claimed' : 'Taking over' });
if (isFirst)
  await call('task_ledger_update', { thread_id: `chat-${process.pid}`, task_id, goal: 'Release', plan });

const { briefing } = await call('worklog_briefing', { task_id });
const thread_id = /^ {4}Thread: (.+)$/m.exec(briefing)![1];
const update = (input: object) => call('task_ledger_update', { thread_id, ...input });

for (const [, digits, text] of briefing.matchAll(/^ {4}Step (\d+) \((?:pending|running)\): (.+)$/gm)) {
  const number = Number(digits);
  await update({ steps: [{ number, status: 'running' }] });
  if (isFirst && number === 3) {
    console.log('stuck');
    await setTimeout(60_000);
  }
  appendFileSync('work.txt', `${agent}: ${text}\n`);
  await update({ steps: [{ number, status: 'done', result: `By ${agent}` }] });
}
await update({ complete: true });
await call('worklog_close', { task_id, agent, content: 'All steps are done' });
await client.close();
