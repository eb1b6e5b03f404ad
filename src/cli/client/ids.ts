// Every command takes the id that any other prints, or its start. This turns it into the id that the command needs.
import { WorklogError } from '../../client/errors.ts';
import { paged } from '../../client/paged.ts';
import { send } from '../../client/transport.ts';
import { Refusal } from '../../domain/errors.ts';
import { quoted } from '../../domain/text.ts';
import * as api from '../generated/graphql.ts';
import { refuseSeveral } from '../id-start.ts';
import { serverSettings, take } from './terminal.ts';

export type IdKind = 'task' | 'thread' | 'card' | 'question';

interface Match {
  readonly kind: IdKind;
  readonly id: string;
  /** Where the id's random part begins. Undefined for a name that someone chose. */
  readonly randomFrom: number | undefined;
}

const KINDS: readonly IdKind[] = ['task', 'thread', 'card', 'question'];
const RECENT = 200;
const MOST_READ = 2000;
/** The id is known, and has nothing of the kind that is wanted. */
const NOT_LINKED = '';
/** Fewer characters than this could match by chance. */
const TELLING = 4;
const RANDOM_START = /(?:^|-)[0-9a-f]{4}|^[\w-]{24,}$/i;
const UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-/i;
const TASK_SUFFIX = 8;

const random = (kind: IdKind) => (node: { id: string }) => ({ kind, id: node.id, randomFrom: 0 });

const cards = (filter: api.CardIdsQueryVariables) =>
  take(
    paged(serverSettings(), api.CardIdsDocument, filter, (data) => data.approvals),
    RECENT,
  );

const questions = (filter: api.QuestionIdsQueryVariables) =>
  take(
    paged(serverSettings(), api.QuestionIdsDocument, filter, (data) => data.questions),
    RECENT,
  );

const tasks = (text: string | undefined, most: number) =>
  take(
    paged(serverSettings(), api.NamedTasksDocument, { text }, (data) => data.worklogs),
    most,
  );

/** For each kind, the lists to look in. The first that has a match decides, so what waits comes before what is past. */
const LISTS: Record<IdKind, ((text: string) => Promise<Match[]>)[]> = {
  task: [
    async (text) =>
      (await tasks(text, MOST_READ)).map(({ taskId: id, recorded }) => ({
        kind: 'task',
        id,
        randomFrom: recorded && /-[0-9a-f]{8}$/.test(id) ? id.length - TASK_SUFFIX : undefined,
      })),
    // A worklog's node id.
    async (text) => (text.length < TELLING ? [] : (await tasks(undefined, RECENT)).map(random('task'))),
  ],
  thread: [
    async (text) => {
      const named = paged(serverSettings(), api.NamedThreadsDocument, { text }, (data) => data.threads);
      return (await take(named, MOST_READ)).map(({ threadId: id }) => ({
        kind: 'thread',
        id,
        randomFrom: UUID.test(id) ? 0 : undefined,
      }));
    },
  ],
  card: [{ status: 'PENDING' as const }, {}].map(
    (filter) => async () => (await cards(filter)).map(random('card')),
  ),
  question: [{ status: 'OPEN' as const }, {}].map(
    (filter) => async () => (await questions(filter)).map(random('question')),
  ),
};

function isStartOf(text: string, { id, randomFrom }: Match, namesAreWhole: boolean): boolean {
  if (randomFrom !== undefined)
    return (
      id.toLowerCase().startsWith(text.toLowerCase()) &&
      (!namesAreWhole || text.length >= randomFrom + TELLING)
    );
  // `run-1` is another task than `run-145`.
  const splitsNumber = /^\d\d$/.test(id.slice(text.length - 1, text.length + 1));
  return !namesAreWhole && id.startsWith(text) && !splitsNumber;
}

async function matchesOf(kind: IdKind, text: string, namesAreWhole: boolean): Promise<Match[]> {
  for (const list of LISTS[kind]) {
    const matches = (await list(text)).filter((match) => isStartOf(text, match, namesAreWhole));
    if (matches.length > 0) return matches;
  }
  return [];
}

function onlyOne(text: string, matches: readonly Match[]): string | undefined {
  refuseSeveral(
    text,
    matches.map(({ kind, id }) => `${kind} ${id}`),
  );
  return matches[0]?.id;
}

/** The ids that a whole id leads to. Undefined if nothing has that id. */
async function linksOf(
  text: string,
  wanted: IdKind,
): Promise<Partial<Record<IdKind, string | undefined>> | undefined> {
  const { worklog, thread, node } = await send(serverSettings(), api.WholeIdDocument, { text, id: text });
  const found = wanted === 'task' ? (worklog ?? thread ?? node) : (thread ?? worklog ?? node);
  if (!found) return undefined;
  const threadId =
    'threadId' in found ? found.threadId : 'ledger' in found ? found.ledger?.threadId : undefined;
  const taskId = 'taskId' in found ? found.taskId : 'worklog' in found ? found.worklog?.taskId : undefined;
  const own = { task: taskId, thread: threadId };
  if (found !== node) return own;
  // An entry names only its task, and a card only its thread.
  const further = own[wanted === 'task' ? 'task' : 'thread'] ? undefined : (taskId ?? threadId);
  return {
    ...(further ? await linksOf(further, wanted) : own),
    card: node.__typename === 'Approval' ? text : undefined,
    question: node.__typename === 'Question' ? text : undefined,
  };
}

async function fromWholeId(text: string, wanted: IdKind): Promise<string | undefined> {
  const links = await linksOf(text, wanted);
  if (!links || links[wanted]) return links?.[wanted];
  const { thread: threadId } = links;
  const waiting =
    threadId && wanted === 'card'
      ? await cards({ threadId, status: 'PENDING' })
      : threadId && wanted === 'question'
        ? await questions({ threadId, status: 'OPEN' })
        : [];
  return onlyOne(text, waiting.map(random(wanted))) ?? NOT_LINKED;
}

async function find(text: string, wanted: IdKind, namesAreWhole: boolean): Promise<string | undefined> {
  const whole = await fromWholeId(text, wanted);
  if (whole) return whole;
  let start = onlyOne(text, await matchesOf(wanted, text, namesAreWhole));
  if (start === undefined && whole === undefined && text.length >= TELLING) {
    const others = KINDS.filter((kind) => kind !== wanted).map((kind) =>
      matchesOf(kind, text, namesAreWhole),
    );
    start = onlyOne(text, (await Promise.all(others)).flat());
  }
  const id = start === undefined ? whole : await fromWholeId(start, wanted);
  if (id !== NOT_LINKED || namesAreWhole) return id || undefined;
  const what = { task: 'worklog', thread: 'thread', card: 'waiting card', question: 'open question' }[wanted];
  throw new Refusal('NOT_FOUND', `${quoted(start ?? text)} has no ${what}.`);
}

/**
 * Text that names nothing comes back as it is, for the command to create or to refuse.
 * With `namesAreWhole`, only a generated id may be shortened: `push job` must not write to `job-old`.
 */
export async function resolveId(typed: string, wanted: IdKind, namesAreWhole: boolean): Promise<string> {
  const text = typed.trim();
  if (text === '' || (namesAreWhole && !RANDOM_START.test(text))) return typed;
  const id = await find(text, wanted, namesAreWhole).catch((error) => {
    // The command's own request says better what is wrong with the text.
    if (error instanceof WorklogError && ['BAD_USER_INPUT', 'LIMIT_EXCEEDED'].includes(error.code))
      return undefined;
    throw error;
  });
  return id ?? typed;
}
