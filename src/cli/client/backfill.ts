// `worklog backfill`: this machine's past conversations become worklogs and ledgers.
import { messageOf, WorklogError } from '../../client/errors.ts';
import { accessFrom } from '../../client/user-settings.ts';
import { repositoryName } from '../../domain/input.ts';
import { LIMITS } from '../../domain/limits.ts';
import { counted, oneLine } from '../../domain/text.ts';
import { Folders, findConversations } from '../../harness/backfill/find.ts';
import { sendConversation } from '../../harness/backfill/send.ts';
import { LocalState } from '../../harness/local-state.ts';
import { withRunnableHints } from '../../harness/own-command.ts';
import { startServerIfOwn } from './operator.ts';
import { connect, type Output, print, printResult, remark, serverSettings } from './terminal.ts';

interface Selection {
  /** In seconds before now. */
  readonly since?: number;
  readonly all?: boolean;
}

const REQUEST_MS = 60_000;
/** A terminal's line is redrawn, and a log gets a new one. */
const PROGRESS_EVERY_MS = process.stderr.isTTY ? 200 : 3000;

const megabytes = (bytes: number) => `${Math.max(bytes / 1e6, 0.1).toFixed(1)} MB`;
const conversations = (count: number) => counted(count, 'conversation');

/** It reads only the first and last lines of each transcript, and sends nothing. */
async function findPast({ since = LIMITS.defaultBackfillDays * 86_400, all }: Selection) {
  const { env } = process;
  const folders = new Folders(env);
  const repository = all ? undefined : folders.at(process.cwd()).repository;
  const selection = { since: Date.now() - since * 1000, repository };
  return {
    folders,
    repository,
    ...(await findConversations(folders, LocalState.of(accessFrom(env), env), selection)),
  };
}

function progressOf(total: number) {
  let [read, shownAt] = [0, performance.now()];
  const redraw = (text: string) => process.stderr.write(`\r\x1b[K${text}`);
  return {
    add(bytes: number) {
      read += bytes;
      if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
      shownAt = performance.now();
      (process.stderr.isTTY ? redraw : remark)(`Read ${megabytes(read)} of ${megabytes(total)}.`);
    },
    clear: () => process.stderr.isTTY && redraw(''),
  };
}

/** A fault of one file must not keep the others out. Any other would only come again. */
const isAboutFile = (error: unknown) =>
  !(error instanceof WorklogError) || ['BAD_USER_INPUT', 'LIMIT_EXCEEDED'].includes(error.code);

export async function backfill(options: Output & Selection) {
  const { folders, repository, found, skipped } = await findPast(options);
  const server = { ...serverSettings(), timeoutMs: REQUEST_MS };
  const total = found.reduce((sum, { bytes }) => sum + bytes, 0);
  const added = { conversations: 0, facts: 0, unreadableLines: 0, stillOpen: 0 };
  const where = repository
    ? `of ${oneLine(repositoryName(repository) ?? repository)}`
    : 'of all repositories';

  if (found.length > 0) {
    await startServerIfOwn();
    const { mind } = await connect().viewer();
    const notice = `Sending ${conversations(found.length)} ${where} (${megabytes(total)} to read) to ${server.url}, mind "${mind}".`;
    await (options.json ? remark : print)(notice);
  }
  const progress = progressOf(total);
  for (const conversation of found) {
    try {
      const { told, recorded, unreadableLines, mayBeOpen } = await sendConversation(
        server,
        conversation,
        folders,
        progress.add,
      );
      added.facts += recorded;
      added.unreadableLines += unreadableLines;
      if (recorded > 0) added.conversations++;
      else if (told > 0) skipped.known++;
      if (recorded > 0 && mayBeOpen) added.stillOpen++;
    } catch (error) {
      progress.clear();
      if (!isAboutFile(error)) throw error;
      remark(`${oneLine(conversation.path)}: ${oneLine(messageOf(error))}`);
      skipped.unreadable++;
    }
  }
  progress.clear();

  const lines = [
    found.length + skipped.known + skipped.paused === 0
      ? `Found no conversation ${where} in that time. --since goes further back.`
      : added.facts === 0
        ? 'Nothing was new.'
        : `Added ${counted(added.facts, 'record')} from ${conversations(added.conversations)}.`,
    skipped.known > 0 && `Skipped ${conversations(skipped.known)}: recorded already, or deleted.`,
    skipped.paused > 0 && `Skipped ${conversations(skipped.paused)}: recording is paused there.`,
    added.unreadableLines > 0 && `Skipped ${counted(added.unreadableLines, 'line')} that could not be read.`,
    skipped.unreadable > 0 && `Skipped ${counted(skipped.unreadable, 'file')} that could not be read.`,
    skipped.elsewhere > 0 && `--all also takes ${conversations(skipped.elsewhere)} of other repositories.`,
    added.stillOpen > 0 &&
      `${conversations(added.stillOpen)} may still be open. Run this again later to add the rest.`,
    added.facts > 0 &&
      withRunnableHints(
        '`worklog status` shows what is unfinished. To carry it on, tell a new agent "continue".',
      ),
  ];
  await printResult(options, { url: server.url, ...added, skipped }, lines.filter(Boolean).join('\n'));
}

/** For `init`. Only a person's own yes starts it: with no `confirm`, the command is named. */
export async function offerBackfill(
  confirm: ((question: string) => Promise<boolean>) | undefined,
): Promise<void> {
  const { found, skipped } = await findPast({});
  const all = found.length === 0;
  const count = all ? skipped.elsewhere : found.length;
  if (count === 0) return;
  const what = `${conversations(count)} of the last ${LIMITS.defaultBackfillDays} days, from ${all ? 'all repositories' : 'this repository'},`;
  if (await confirm?.(`\nRead ${what} into ${serverSettings().url}, so that they can be continued?`))
    await backfill({ all });
  else
    await print(
      withRunnableHints(`\n\`worklog backfill${all ? ' --all' : ''}\` reads ${what} into worklogs.`),
    );
}
