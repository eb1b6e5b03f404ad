import type { WorklogClient } from '../../client/client.ts';
import { WorklogError } from '../../client/errors.ts';
import { accessFrom } from '../../client/user-settings.ts';
import { connect } from './terminal.ts';

/** After a restart of the machine, no hook may have started the person's own server yet. */
export async function startServerIfOwn(): Promise<void> {
  const { file } = accessFrom(process.env);
  if (file?.server) await (await import('../init/own-server.ts')).startOwnServer(file);
}

/**
 * Runs `work` with an operator's client: the key that is set, or one that is borrowed for the time from the person's
 * own server. An agent's shell is seldom a terminal, and the gate asks before these commands in any case.
 */
export async function asOperator<Result>(
  action: string,
  work: (operator: WorklogClient) => Promise<Result>,
): Promise<Result> {
  const { file } = accessFrom(process.env);
  const own = file?.server && process.stdin.isTTY ? await import('../init/own-server.ts') : undefined;
  if (file) await own?.startOwnServer(file);
  if ((await connect().viewer()).role === 'OPERATOR') return work(connect());
  const key = await own?.borrowOperatorKey({ lasting: true });
  if (!key || !file?.server) {
    const how = file?.server ? 'Type the command at a terminal.' : "Set WORKLOG_KEY to an operator's key.";
    throw new WorklogError('FORBIDDEN', `Only an operator may ${action}. ${how}`);
  }
  try {
    return await work(connect({ key }));
  } finally {
    await own?.revokeKey(file.server, key);
  }
}
