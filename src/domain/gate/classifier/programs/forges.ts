import { isLightWrite } from '../git/light-writes.ts';
import type { Inspection, Rule } from '../inspection.ts';
import { type Arguments, optionParser } from '../options.ts';
import { isKnown, mayBeAnything, UNKNOWN, wordTable } from '../words.ts';
import { stackOfForge } from './front-ends.ts';
import { inspectGateRequest } from './self-approval.ts';
import { inspectCarriedCommands } from './unlisted.ts';
import { takesScripts } from './wrappers.ts';

type Writes = (parsed: Arguments) => boolean;
const always: Writes = () => true;

/** Keys are `noun:verb`. Comments, reviews, issues and CI runs change no repository. */
const COMMANDS = wordTable<Writes>({
  [`pr:merge pr:checkout pr:co pr:update-branch pr:revert mr:merge mr:accept mr:checkout mr:rebase
    repo:clone repo:create repo:new repo:fork repo:sync repo:delete repo:rename repo:archive repo:edit repo:mirror
    repo:transfer release:create release:new release:delete gist:clone auth:setup-git`]: always,
  // Without --head, creating a pull request may push the branch.
  'pr:create pr:new': (parsed) => !parsed.has('-H', '--head', '--dry-run'),
  'mr:create mr:new': (parsed) => parsed.has('--push', '-f', '--fill', '--create-source-branch'),
  'pr:close': (parsed) => parsed.has('-d', '--delete-branch'),
  'release:edit': (parsed) => parsed.has('--tag', '--target'),
  'issue:develop': (parsed) => !parsed.has('-l', '--list'),
  'repo:set-default': (parsed) => !parsed.has('-v', '--view'),
});

const FIELDS = ['-f', '-F', '--field', '--raw-field', '--input'];
const parseForge = optionParser({
  valued: '-R -X -H -q -t -b --repo --method --header --head --jq --template --title --body --hostname',
});
const parseApi = optionParser({
  valued: `-X -H -q -t -p --method --header --jq --template --hostname ${FIELDS.join(' ')}`,
});

const REPOSITORY_ENDPOINT =
  /(?:^|\/)(?:repos\/[^/]+(?:\/[^/]+)?|projects\/[^/]+)(?:\/?$|\/(?:git|contents|repository|branches|tags|merges|merge-upstream|releases(?!\/generate-notes|\/assets)|forks|transfer|(?:pulls|merge_requests)\/[^/]+\/(?:merge|update-branch|rebase))(?:\/|$))/;
const REPOSITORY_MUTATION =
  /\b(?:(?:create|update|delete)Refs?|createCommitOnBranch|merge(?:Branch|PullRequest)|enablePullRequestAutoMerge|enqueuePullRequest|updatePullRequestBranch|revertPullRequest|commitCreate|mergeRequestAccept)\s*\(/;

function inspectRequest(method: string, url: string, body: string[], line: Inspection): void {
  if (/^(?:GET|HEAD)$/i.test(method)) return;
  const [path = ''] = url.split('?', 1);
  const changes = path.endsWith('graphql')
    ? body.some((text) => REPOSITORY_MUTATION.test(text))
    : REPOSITORY_ENDPOINT.test(path);
  if (changes) line.writesGit(`${method} ${path}`);
}

const forge: Rule = (args, line, program) => {
  const parsed = parseForge(args);
  const [noun = '', verb = ''] = parsed.operands;
  if (parsed.has('--help')) return;
  if (noun === 'api') {
    const request = parseApi(args);
    const method = request.values('-X', '--method').at(-1) ?? (request.has(...FIELDS) ? 'POST' : 'GET');
    const [, url = ''] = request.operands;
    if (mayBeAnything(url) && method !== 'GET')
      line.hides('The endpoint that it writes to is known only at run time.');
    inspectRequest(method, url, [...request.values(...FIELDS), line.input?.text ?? ''], line);
  } else if (!isKnown(noun) || (/^(?:pr|mr|repo|release)$/.test(noun) && !isKnown(verb))) {
    line.hides("The forge's subcommand is known only at run time.");
  } else if (noun === 'stack') {
    stackOfForge(args.toSpliced(args.indexOf(noun), 1), line, `${program} stack`);
  } else if (verb === 'ssh') {
    takesScripts(args, line, program);
    inspectCarriedCommands(args, line);
  } else if (noun === 'co' || COMMANDS.get(`${noun}:${verb}`)?.(parsed)) {
    const light =
      verb === 'clone' &&
      isLightWrite(
        'clone',
        args.slice(2).filter((arg) => arg !== '--'),
      );
    line.writesGit(`${program} ${noun} ${verb}`, { light });
  }
};

const CURL_BODY = [
  '-d',
  '-F',
  '--data',
  '--data-raw',
  '--data-binary',
  '--data-urlencode',
  '--json',
  '--form',
];
const parseCurl = optionParser({
  valued: `-X -H -o -u --request --header --output --user ${CURL_BODY.join(' ')}`,
});
const WGET_OUTPUT = ['-O', '-P', '--output-document', '--directory-prefix'];
const WGET_BODY = ['--post-data', '--body-data'];
const parseWget = optionParser({
  valued: `--method --header --post-file --body-file ${[...WGET_OUTPUT, ...WGET_BODY].join(' ')}`,
});
const FORGE_API = /api\.github\.com\/|\/api\/v[134]\/(?:repos|projects)\//;

/** `@file` sends a file, which can be read only if the line wrote it, and `@-` sends the input. */
function bodyText(value: string, line: Inspection): string {
  if (!value.startsWith('@')) return value;
  return (value === '@-' ? line.input?.text : line.recallFile(value.slice(1))) ?? UNKNOWN;
}

function inspectHttpClient(
  method: string | undefined,
  urls: readonly string[],
  body: string[],
  line: Inspection,
): void {
  const forgeUrl = urls.find((url) => FORGE_API.test(url));
  if (forgeUrl) inspectRequest(method ?? (body.length > 0 ? 'POST' : 'GET'), forgeUrl, body, line);
  else inspectGateRequest(urls.find((url) => url.includes('graphql')) ?? '', body, line);
}

export const FORGES: Record<string, Rule> = {
  'gh glab tea': forge,
  az: (args, line) => {
    const command = args.join(' ');
    if (
      /^repos (?:create|delete|import|ref (?:create|delete)|pr checkout|pr update .*complete)/.test(command)
    ) {
      line.writesGit(`az ${command}`);
    }
    inspectCarriedCommands(args, line);
  },
  curl: (args, line) => {
    const parsed = parseCurl(args);
    for (const file of parsed.values('-o', '--output')) line.writesFile(file);
    const body = parsed.values(...CURL_BODY).map((value) => bodyText(value, line));
    inspectHttpClient(parsed.values('-X', '--request').at(-1), parsed.operands, body, line);
  },
  wget: (args, line) => {
    const parsed = parseWget(args);
    for (const file of parsed.values(...WGET_OUTPUT)) line.writesFile(file);
    const files = parsed.values('--post-file', '--body-file').map((file) => bodyText(`@${file}`, line));
    inspectHttpClient(
      parsed.values('--method').at(-1),
      parsed.operands,
      [...parsed.values(...WGET_BODY), ...files],
      line,
    );
  },
  'http https xh': (args, line) => {
    const method = args.find((arg) => /^(?:POST|PUT|PATCH|DELETE)$/i.test(arg)) ?? 'GET';
    const fields = args.filter((arg) => arg.includes('='));
    inspectHttpClient(method, args, line.input ? [...fields, line.input.text] : fields, line);
  },
};
