// Which of this machine's transcripts a backfill takes.
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { repositoryName } from '../../domain/input.ts';
import { type Checkout, checkoutAt, remoteName } from '../git.ts';
import { claudeHistory } from '../harnesses/claude-code/history.ts';
import { codexHistory } from '../harnesses/codex/history.ts';
import { agentOf } from '../hook.ts';
import { attempt, type Environment, type LocalState, namesIn } from '../local-state.ts';
import { Memory } from '../memory.ts';
import { isPaused } from '../pause.ts';
import { firstIn, type History, linesIn, timeOf, transcriptsIn } from './history.ts';

const HISTORIES = [claudeHistory, codexHistory];
const TAIL_BYTES = 64 * 1024;

export interface PastConversation {
  readonly history: History;
  readonly path: string;
  readonly bytes: number;
  readonly sessionId: string;
  readonly origin: Checkout;
  readonly lastAt: number;
}

/** Asks git once for each folder. */
export class Folders {
  readonly env: Environment;
  readonly #known = new Map<string, Checkout & { isPaused: boolean }>();

  constructor(env: Environment) {
    this.env = env;
  }

  /** A folder that is gone, such as a removed worktree, belongs to its remote, or to the repository that it lay in. */
  #repositoryOfGone(directory: string, remote: string | undefined): string {
    const named = remote && remoteName(remote, this.env);
    if (named) return named;
    let parent = directory;
    while (!existsSync(parent) && parent !== dirname(parent)) parent = dirname(parent);
    const around = this.at(parent);
    return around.root ? around.repository : directory;
  }

  at(directory: string, remote?: string) {
    const key = `${directory}\0${remote ?? ''}`;
    let known = this.#known.get(key);
    if (!known) {
      const checkout = checkoutAt(directory, this.env);
      const isGone = !existsSync(directory) && directory !== dirname(directory);
      const repository = isGone ? this.#repositoryOfGone(directory, remote) : checkout.repository;
      known = { ...checkout, repository, isPaused: isPaused(() => [repository], this.env) };
      this.#known.set(key, known);
    }
    return known;
  }
}

/** A file's own time changes when it is copied, or when the harness only notes a title in it. */
async function lastTimeIn(path: string, bytes: number): Promise<number | undefined> {
  let last: number | undefined;
  for await (const { record } of linesIn(path, Math.max(bytes - TAIL_BYTES, 0)))
    last = timeOf(record) ?? last;
  return last;
}

/** The server cannot tell a conversation whose records wait in the spool, or whose thread WORKLOG_THREAD named. */
const agentsSeenByHooks = (state: LocalState) =>
  new Set(
    namesIn(state.path('conversations')).flatMap((name) => {
      const { sender, turn } = new Memory(state.path('conversations', name)).known;
      return (turn && sender?.agent) || [];
    }),
  );

/** Those that were active since a time, in `repository` or with none in all, oldest first. */
export async function findConversations(
  folders: Folders,
  state: LocalState,
  { since, repository }: { since: number; repository: string | undefined },
) {
  const found: PastConversation[] = [];
  const skipped = { elsewhere: 0, paused: 0, known: 0, unreadable: 0 };
  const recorded = agentsSeenByHooks(state);
  const plain = (name: string) => attempt(() => repositoryName(name));

  const recent: (Omit<PastConversation, 'origin'> & { cwd: string; remote: string | undefined })[] = [];

  async function glanceAt(history: History, path: string): Promise<void> {
    const { size: bytes, mtimeMs } = statSync(path);
    if (mtimeMs < since) return;
    const opening = await firstIn(path, (record) => history.whereabouts(record).cwd);
    const { cwd, remote } = history.whereabouts(opening ?? {});
    const sessionId = opening && history.sessionOf(path, opening);
    if (!cwd || !sessionId) return;
    const lastAt = (await lastTimeIn(path, bytes)) ?? mtimeMs;
    if (lastAt >= since) recent.push({ history, path, bytes, sessionId, lastAt, cwd, remote });
  }

  for (const history of HISTORIES) {
    for (const path of history.folders(folders.env).flatMap(transcriptsIn))
      await glanceAt(history, path).catch(() => skipped.unreadable++);
  }
  recent.sort((a, b) => a.lastAt - b.lastAt);
  // Only Codex writes the remote down. If a folder is gone, that also places the other conversations in it.
  const remotes = new Map(recent.filter(({ remote }) => remote).map(({ cwd, remote }) => [cwd, remote]));
  for (const { cwd, remote, ...conversation } of recent) {
    const origin = folders.at(cwd, remote ?? remotes.get(cwd));
    if (repository && plain(origin.repository) !== plain(repository)) skipped.elsewhere++;
    else if (origin.isPaused) skipped.paused++;
    else if (recorded.has(agentOf(conversation.history.name, conversation.sessionId))) skipped.known++;
    else found.push({ ...conversation, origin });
  }
  return { found, skipped };
}
