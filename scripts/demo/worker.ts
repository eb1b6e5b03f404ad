// One worker of the demo's fleet, in a process of its own. A fixed plan stands in for its model.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WorklogClient } from '../../src/client/index.ts';

const PLAN = ['Read the code', 'Make the change', 'Run the tests'];

const [agent = '', url, ttl] = process.argv.slice(2);
const client = new WorklogClient({ url, key: process.env.WORKLOG_KEY });
const threadId = agent;
const ttlSeconds = Number(ttl);
const say = (text: string) => process.send?.({ text });

/** The demo kills and steers workers while they wait here, so that every run tells the same story. */
async function pause(): Promise<void> {
  process.send?.({ isPaused: true });
  await once(process, 'message');
}

async function work(taskId: string, claimGeneration: number, isFirstTask: boolean): Promise<void> {
  // Naming the thread gives it the task's ledger, with the steps that an earlier worker finished.
  await client.claimWorklog({ taskId, agent, threadId, claimGeneration, ttlSeconds });
  await client.beginTurn({ threadId, agent, message: `Work on the task ${taskId}`, topicShift: false });
  const update = { threadId, agent, claimGeneration };
  const steps = (await client.updateLedger({ ...update, plan: PLAN }))?.steps ?? [];
  const open = steps.filter(({ status }) => status !== 'DONE');
  say(`takes ${taskId}${open.length < steps.length ? `, and carries on from step ${open[0]?.number}` : ''}`);

  for (const { number } of open) {
    const ruling = await client.authorizeToolCall({ threadId, agent, tool: 'Read' });
    for (const { text } of ruling.noticesWait ? await client.takeNotices(threadId) : []) {
      say(`is told at its next tool call:\n${text.replace(/^/gm, '│ ')}`);
    }
    await client.updateLedger({ ...update, steps: [{ number, status: 'DONE', result: `by ${agent}` }] });
    if (isFirstTask && number === 1) await pause();
  }
  await client.recordReply({ threadId, reply: 'It is done.' });
  await client.closeWorklog({ taskId, agent, claimGeneration });
  say(`completes ${taskId}`);
}

async function isWorkLeft(): Promise<boolean> {
  for await (const { labels } of client.worklogs({ status: 'ACTIVE' }))
    if (labels.includes('fleet')) return true;
  return false;
}

// A worker must not outlive the demo.
process.on('disconnect', () => process.exit());
await pause();
for (let isFirstTask = true; await isWorkLeft(); isFirstTask = false) {
  const next = await client.claimNextWorklog({ agent, labels: ['fleet'], ttlSeconds });
  await (next ? work(next.worklog.taskId, next.claim.generation, isFirstTask) : sleep(250));
}
process.disconnect?.();
