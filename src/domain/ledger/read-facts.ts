// Checks what a client sends about a conversation. Text is masked and shortened, never refused.
import { badField } from '../errors.ts';
import {
  agentName,
  identifier,
  isBlank,
  type Maybe,
  optionalIdentifier,
  optionalLine,
  repositoryName,
  utterance,
} from '../input.ts';
import { LIMITS } from '../limits.ts';
import { maskSecrets } from '../secrets.ts';
import { clip, oneLine, withColoursOf, withoutTerminalCodes } from '../text.ts';
import type { LedgerUpdate } from './apply-update.ts';
import type { Fact, Presence } from './facts.ts';
import { withoutMiddle } from './recording.ts';
import type { AgentProcess, Place, StopReason } from './thread.ts';

/** Room for a `plan` block far above a reply's close. */
const LONGEST_TEXT = 64_000;
const LONGEST_OUTPUT = 4000;
const LONGEST_SUMMARY = 300;
const MOST_UNCOMMITTED = 50;

interface PlaceInput {
  readonly repository: string;
  readonly branch?: Maybe<string>;
  readonly directory?: Maybe<string>;
}

export type ProcessInput = Omit<AgentProcess, 'startedAt'> & { readonly startedAt?: Maybe<string> };

export interface PresenceInput {
  readonly agent?: Maybe<string>;
  readonly place?: Maybe<PlaceInput>;
  readonly process?: Maybe<ProcessInput>;
  readonly transcriptPath?: Maybe<string>;
}

type Text = { readonly text: string };
type Optional<Fields> = { readonly [Name in keyof Fields]?: Maybe<Fields[Name]> };

/** A fact has exactly one of these. */
interface Bodies {
  start: boolean;
  prompt: Optional<{ text: string; automated: boolean; topicShift: boolean; late: boolean }>;
  words: Text;
  thought: Text;
  call: { tool: string } & Optional<{ summary: string; failed: boolean; output: string; found: string }>;
  check: { command: string; passed: boolean; output?: Maybe<string> };
  choice: { question: string; answer: string };
  plan: Text;
  report: Text;
  steps: Pick<LedgerUpdate, 'plan' | 'steps' | 'putSteps'>;
  files: { paths: readonly string[]; total?: Maybe<number> };
  commit: { hash: string; subject: string };
  push: Text & { commits?: Maybe<readonly string[]> };
  pullRequest: { url: string };
  git: { uncommitted: readonly string[] } & Optional<{
    branch: string;
    head: string;
    upstream: string;
    ahead: number;
    uncommittedTotal: number;
  }>;
  compaction: { summary?: Maybe<string> };
  reply: Text;
  stop: { reason: StopReason } & Optional<{ resetsAt: number; detail: string; words: string }>;
  end: boolean;
  gone: ProcessInput;
  gap: boolean;
}

export type FactInput = { readonly key: string } & Optional<{ at: number; turnId: string; line: number }> &
  Optional<Bodies>;

/** A fact, with what places it in its conversation. */
export interface DatedFact {
  readonly key: string;
  readonly at: number | null;
  readonly turnId: string | null;
  /** Its line in an old transcript. Null for a live fact. */
  readonly line: number | null;
  readonly fact: Fact;
}

const readPlace = ({ repository, branch, directory }: PlaceInput): Place => ({
  repository: repositoryName(repository) ?? identifier('place.repository', repository),
  branch: branch == null || isBlank(branch) ? null : identifier('place.branch', branch),
  directory: optionalLine('place.directory', directory, 'pathCharacters'),
});

export function readProcess(field: string, { machine, pid, startedAt }: ProcessInput): AgentProcess {
  // Zero and negative numbers name process groups.
  if (pid < 1) throw badField(`${field}.pid`, `is ${pid}. Send a positive process id.`);
  return {
    machine: identifier(`${field}.machine`, machine),
    pid,
    startedAt: optionalIdentifier(`${field}.startedAt`, startedAt),
  };
}

export const readPresence = ({ agent, place, process, transcriptPath }: PresenceInput): Presence => ({
  agent: agentName(agent),
  place: place ? readPlace(place) : null,
  process: process ? readProcess('process', process) : null,
  transcriptPath: optionalLine('transcriptPath', transcriptPath, 'pathCharacters'),
});

/** Masked before it is cut, since half a secret may not be recognised. */
const masked = (text: string) => maskSecrets(withoutTerminalCodes(utterance('text', text)));
const long = (text: Maybe<string>) => withoutMiddle(masked(text ?? ''), LONGEST_TEXT);
const short = (text: string, characters = LONGEST_SUMMARY) => clip(oneLine(masked(text)), characters);
const optionalShort = (text: Maybe<string>) => short(text ?? '') || null;
const output = (text: Maybe<string>) =>
  text == null ? null : withColoursOf(text, withoutMiddle(masked(text), LONGEST_OUTPUT));
const paths = (sent: readonly string[], most: number) =>
  sent.slice(0, most).flatMap((path) => short(path, LIMITS.lineCharacters) || []);
const stepText = (text: string) => short(text, LIMITS.lineCharacters);

const READERS: {
  readonly [Name in keyof Bodies]: (body: Bodies[Name], process: AgentProcess | null) => Fact;
} = {
  start: (_, process) => ({ type: 'START', process }),
  prompt: ({ text, automated, topicShift, late }) =>
    text == null
      ? { type: 'UNHEARD' }
      : {
          type: 'PROMPT',
          text: long(text),
          automated: automated ?? false,
          topicShift: topicShift ?? null,
          recordsReplies: true,
          isLate: late ?? false,
        },
  words: ({ text }) => ({ type: 'WORDS', text: long(text) }),
  thought: ({ text }) => ({ type: 'THOUGHT', text: long(text) }),
  call: (call) => ({
    type: 'CALL',
    tool: short(call.tool, LIMITS.agentCharacters),
    summary: optionalShort(call.summary),
    failed: call.failed ?? false,
    output: output(call.output),
    found: optionalShort(call.found) ?? undefined,
  }),
  check: (check) => ({
    type: 'CHECK',
    command: short(check.command),
    passed: check.passed,
    output: output(check.output),
  }),
  choice: ({ question, answer }) => ({ type: 'CHOICE', question: long(question), answer: long(answer) }),
  plan: ({ text }) => ({ type: 'PLAN', text: long(text) }),
  report: ({ text }) => ({ type: 'REPORT', text: long(text) }),
  steps: ({ plan, steps, putSteps }) => ({
    type: 'STEPS',
    update: {
      plan: plan?.map(stepText),
      steps: steps?.map((step) => (step.result ? { ...step, result: stepText(step.result) } : step)),
      putSteps: putSteps?.map((step) => ({ ...step, text: step.text && stepText(step.text) })),
    },
  }),
  files: (files) => ({
    type: 'FILES',
    paths: paths(files.paths, LIMITS.batchEntries),
    total: Math.max(files.total ?? 0, files.paths.length),
  }),
  commit: ({ hash, subject }) => ({
    type: 'COMMIT',
    hash: identifier('hash', hash),
    subject: short(subject),
  }),
  push: ({ text, commits }) => ({ type: 'PUSH', text: long(text), commits: commits ?? [] }),
  pullRequest: ({ url }) => ({ type: 'PULL_REQUEST', url: short(url, LIMITS.pathCharacters) }),
  git: (git) => ({
    type: 'GIT',
    git: {
      branch: optionalShort(git.branch),
      head: optionalShort(git.head),
      upstream: optionalShort(git.upstream),
      ahead: git.ahead ?? null,
      uncommitted: paths(git.uncommitted, MOST_UNCOMMITTED),
      uncommittedTotal: Math.max(git.uncommittedTotal ?? 0, git.uncommitted.length),
    },
  }),
  compaction: ({ summary }) => ({ type: 'COMPACTION', text: long(summary) }),
  reply: ({ text }) => ({ type: 'REPLY', text: long(text), interrupted: false }),
  stop: ({ reason, resetsAt, detail, words }) => ({
    type: 'STOP',
    stop: { reason, resetsAt: resetsAt ?? null, detail: optionalShort(detail), isPresumed: false },
    words: long(words),
  }),
  end: () => ({ type: 'END' }),
  gone: (process) => ({ type: 'GONE', process: readProcess('gone', process) }),
  gap: () => ({ type: 'GAP' }),
};

const BODY_NAMES = Object.keys(READERS) as (keyof Bodies)[];

export function readFact(input: FactInput, process: AgentProcess | null, isBackfill: boolean): DatedFact {
  const [name, ...others] = BODY_NAMES.filter((each) => input[each]);
  if (!name || others.length > 0) {
    throw badField('facts', `takes exactly one of these in each fact: ${BODY_NAMES.join(', ')}.`);
  }
  if (isBackfill && input.line == null) throw badField('line', 'is missing. A backfilled fact needs it.');
  const key = identifier('key', input.key);
  const fact = READERS[name](input[name] as never, process);
  return {
    key,
    at: input.at ?? null,
    turnId: optionalIdentifier('turnId', input.turnId) ?? (name === 'prompt' ? key : null),
    line: isBackfill ? (input.line ?? null) : null,
    fact: isBackfill && fact.type === 'PROMPT' ? { ...fact, isLate: true } : fact,
  };
}
