// `worklog continue` and `worklog dismiss`: the unfinished work of the repository that the command runs in.
import type { WorklogClient } from '../../client/client.ts';
import { Refusal } from '../../domain/errors.ts';
import { takeOverLine } from '../../domain/language/take-over-line.ts';
import { quoted } from '../../domain/text.ts';
import { branchOf, checkoutAt } from '../../harness/git.ts';
import { type OfferedWork, offeredLine } from './formats.ts';
import { resolveId } from './ids.ts';
import { connect, type Output, printResult, remark } from './terminal.ts';

function findWork(client: WorklogClient, words: string) {
  const checkout = checkoutAt(process.cwd());
  const { repository, directory } = checkout;
  return client.unfinishedWork({ place: { repository, directory, branch: branchOf(checkout) }, words });
}

/** One word may be an id, or the start of one: "shop" is a word, and "shop-3f" is not. */
async function wordsOf(typed: readonly string[]): Promise<string> {
  const words = typed.join(' ').trim();
  return /\s/.test(words) ? words : resolveId(words, 'task', !/-[0-9a-f]{1,3}$/.test(words));
}

const noWork = (words: string) =>
  new Refusal(
    'NOT_FOUND',
    words ? `No unfinished work here fits ${quoted(words)}.` : 'There is no unfinished work here.',
  );

const isIdle = ({ state }: OfferedWork) => state !== 'WORKING';

function list(heading: string, works: readonly OfferedWork[]): void {
  if (works.length > 0) remark([heading, ...works.map((work) => `  ${offeredLine(work)}`)].join('\n'));
}

/** Prints a first prompt. Nothing is taken until an agent is given it. */
export async function continueWork(typed: string[], options: Output) {
  const client = connect();
  const words = await wordsOf(typed);
  const works = await findWork(client, words);
  const work = words ? works[0] : works.find(isIdle);
  // A task that was pushed through the API has no conversation.
  const isTask = words && !work && (await client.worklog(words))?.status === 'ACTIVE';
  if (!work && !isTask) {
    list('Agents are still at work on:', works);
    throw works.length > 0
      ? new Refusal('CONFLICT', 'No work here has stopped. To take live work, name it.')
      : noWork(words);
  }
  const taskId = work ? (work.worklog?.taskId ?? null) : words;
  const prompt = takeOverLine(taskId ?? work?.threadId ?? words);
  const briefing = taskId === null ? null : await client.briefing(taskId);
  const result = { taskId, threadId: work?.threadId ?? null, prompt, briefing };
  await printResult(options, result, `${prompt}\n\n${briefing ?? ''}`.trimEnd());
  if (options.json) return;
  list('Give its first line to an agent, to hand over:', work ? [work] : []);
  list(
    'Also unfinished:',
    works.filter((other) => other !== work),
  );
}

/** Live work is dismissed only by name, and several pieces only with `--all`. */
export async function dismissWork(typed: string[], options: Output & { all?: boolean }) {
  const client = connect();
  const words = await wordsOf(typed);
  const found = await findWork(client, words);
  const works = words && found.length === 1 ? found : found.filter(isIdle);
  if (works.length === 0) throw noWork(words);
  if (works.length > 1 && !options.all) {
    list('Unfinished:', works);
    throw new Refusal(
      'BAD_USER_INPUT',
      'That could mean more than one piece of work. Give its id, or --all.',
    );
  }
  for (const { threadId } of works) await client.dismissThread(threadId);
  const dismissed = works.map(({ threadId }) => threadId);
  await printResult(options, { dismissed }, works.map((work) => `Dismissed ${offeredLine(work)}`).join('\n'));
}
