// Three workers share a queue. One is killed in mid-task, and one is steered.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { WorklogClient } from '../../src/client/index.ts';
import { expectThat, heading, speech } from './print.ts';

const TASKS = { 'update-docs': 0, 'fix-checkout': 3, 'add-index': 1, 'rotate-logs': 2 };
const ADVICE = 'Leave the payment form as it is.';

function startWorker(name: string, url: string, key: string, ttlSeconds: number) {
  const child = fork(new URL('worker.ts', import.meta.url), [name, url, String(ttlSeconds)], {
    env: { ...process.env, WORKLOG_KEY: key },
  });
  const said: string[] = [];
  const exit = once(child, 'close');
  child.on('message', ({ text }: { text?: string }) => {
    if (text === undefined) return void child.emit('paused');
    said.push(text);
    speech(name, text);
  });
  const nextPause = () => Promise.race([once(child, 'paused'), exit]);
  return {
    said,
    ready: nextPause(),
    /** Resolves at its next pause, or at its end. */
    async goOn() {
      child.send('go on');
      await nextPause();
      expectThat(`the exit code of ${name}`, child.exitCode ?? 0, 0);
    },
    async kill() {
      child.kill('SIGKILL');
      await exit;
    },
  };
}

export async function playFleet(operator: WorklogClient, agentKey: string): Promise<void> {
  heading('A fleet: three worker processes take tasks from a queue, the most urgent first');
  for (const [taskId, priority] of Object.entries(TASKS)) {
    await operator.createWorklog({ taskId, priority, labels: ['fleet'] });
    speech('operator', `queues ${taskId} with priority ${priority}`);
  }
  const start = (name: string, ttlSeconds = 60) => startWorker(name, operator.url, agentKey, ttlSeconds);
  const [steered, other, doomed] = [start('worker-1'), start('worker-2'), start('worker-3', 2)];
  const workers = [steered, other, doomed];
  try {
    await Promise.all(workers.map(({ ready }) => ready));
    for (const worker of workers) await worker.goOn();

    heading('One is steered, and one is killed: its claim runs out, and a sibling carries its task on');
    await operator.sendMessage({ threadId: 'worker-1', text: ADVICE });
    speech('operator', `to worker-1: ${ADVICE}`);
    await doomed.kill();
    speech('worker-3', 'is killed after step 1 of add-index');
    await Promise.all([steered.goOn(), other.goOn()]);
  } finally {
    await Promise.all(workers.map((worker) => worker.kill()));
  }

  const count = (text: string, lines: string[]) => lines.filter((line) => line.includes(text)).length;
  const lines = [...steered.said, ...other.said];
  expectThat('how often worker-1 heard the message', count(ADVICE, steered.said), 1);
  expectThat('how often worker-2 heard it', count(ADVICE, other.said), 0);
  expectThat('how often add-index was carried on', count('add-index, and carries on from step 2', lines), 1);
  for (const taskId of Object.keys(TASKS)) {
    expectThat(`the status of ${taskId}`, (await operator.worklog(taskId))?.status, 'COMPLETED');
    expectThat(`how often ${taskId} was completed`, count(`completes ${taskId}`, lines), 1);
  }
}
