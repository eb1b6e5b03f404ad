// What this machine can tell the person who decides a card: where the call runs, and what it would commit or push.
import { resolve } from 'node:path';
import type { GitWrite } from '../domain/gate/classifier/classification.ts';
import type { ApprovalReportInput, AuthorizeToolCallInput } from './generated/graphql.ts';
import { branchOf, checkoutAt, type Git, gitIn, withoutFilters } from './git.ts';

const MOST_COMMITS = 20;
/** No external diff or text conversion, as those are programs that the repository names. */
const DIFFSTAT = [
  '--stat=100,70,30',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--ignore-submodules=dirty',
];
const FLAG_WITH_VALUE = /^(?:-o|--push-option|--repo|--receive-pack|--exec)$/;

const argumentsOf = ({ command, subcommand }: GitWrite) => {
  const words = command.split(' ').map((word) => word.replace(/^['"]|['"]$/g, ''));
  return words.slice(words.indexOf(subcommand ?? '') + 1);
};

/** `git add … && git commit` and `git commit -a` take files that are not staged yet, so those are shown too. */
function diffstat(git: Git, writes: readonly GitWrite[]): string | undefined {
  const adds = writes.some(({ subcommand }) => subcommand === 'add');
  const takesAll = writes.some(
    (write) =>
      write.subcommand === 'commit' &&
      argumentsOf(write).some((word) => /^(?:-[a-z]*a[a-z]*|--all)$/.test(word)),
  );
  const staged = git('diff', '--cached', ...DIFFSTAT);
  if (!adds && !takesAll) return staged === '' ? 'Nothing is staged.' : staged;
  const untracked = adds
    ? git('ls-files', '--others', '--exclude-standard', '--directory', '--full-name', ':/')
    : '';
  const sections = {
    Staged: staged,
    'Not staged yet': withoutFilters(git)('diff-files', ...DIFFSTAT),
    Untracked: untracked?.split('\n').slice(0, 30).join('\n'),
  };
  return (
    Object.entries(sections)
      .flatMap(([name, text]) => (text ? [`${name}:\n${text}`] : []))
      .join('\n') || undefined
  );
}

/** The commits that the remote lacked when it was last fetched. Nothing is asked of the remote. */
function commitsToPush(git: Git, push: GitWrite): string | undefined {
  const words = argumentsOf(push);
  if (words.includes('--delete') || words.includes('-d')) return undefined;
  const [remote, ...refspecs] = words.filter(
    (word, index) => !word.startsWith('-') && !FLAG_WITH_VALUE.test(words[index - 1] ?? ''),
  );
  const named = refspecs.flatMap((refspec) => refspec.replace(/^\+/, '').split(':')[0] || []);
  const sets = [
    ...(words.some((word) => /^--(?:all|branches|mirror)$/.test(word)) ? ['--branches'] : []),
    ...(words.some((word) => /^--(?:tags|mirror)$/.test(word)) ? ['--tags'] : []),
  ];
  const sources = refspecs.length + sets.length > 0 ? named : ['HEAD'];
  if (sources.length + sets.length === 0) return undefined;
  const known = remote && /^[\w.-]+$/.test(remote) ? `--remotes=${remote}` : '--remotes';
  const range = [...sets, '--not', known, '--not', '--end-of-options', ...sources, '--'];
  const commits = git('log', `-${MOST_COMMITS}`, '--no-color', '--format=%h %s', ...range);
  const more =
    commits?.split('\n').length === MOST_COMMITS
      ? Number(git('rev-list', '--count', ...range)) - MOST_COMMITS
      : 0;
  return more > 0 ? `${commits}\n… and ${more} more` : commits || undefined;
}

export async function reportOn(call: AuthorizeToolCallInput): Promise<ApprovalReportInput> {
  const { classifyToolCall } = await import('../domain/gate/classifier/classify-tool-call.ts');
  const { writes } = classifyToolCall(call);
  const main = writes.find(({ subcommand }) => subcommand === 'commit' || subcommand === 'push') ?? writes[0];
  // When the line decides its directory at run time, a report on this one could mislead.
  if (main?.directory === null || !call.cwd) return {};
  const checkout = checkoutAt(resolve(call.cwd, main?.directory ?? ''));
  if (!checkout.root) return {};

  const git = gitIn(checkout.directory);
  const here = writes.filter(({ directory }) => directory === main?.directory);
  const push = here.find(({ subcommand }) => subcommand === 'push');
  return {
    repository: checkout.repository,
    branch: branchOf(checkout),
    diffstat: here.some(({ subcommand }) => subcommand === 'commit') ? diffstat(git, here) : undefined,
    commits: push && commitsToPush(git, push),
  };
}
