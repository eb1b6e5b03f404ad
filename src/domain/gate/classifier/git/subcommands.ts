import { optionParser } from '../options.ts';
import { wordTable } from '../words.ts';
import {
  byVerb,
  doesMore,
  type Form,
  gitOptions,
  listing,
  reads,
  readsUnless,
  writes,
  writesUnless,
} from './forms.ts';

const REF_FILTERS = '--contains --no-contains --with --without --merged --no-merged --points-at';
const REF_DISPLAY = '-i --ignore-case --color --no-color --column --no-column --omit-empty';
const REF_LISTING = { valued: `${REF_FILTERS} --sort --format`, queries: `-l --list ${REF_FILTERS}` };

const listsTags = listing({
  ...REF_LISTING,
  flags: REF_DISPLAY,
  attached: '-n',
  queries: `${REF_LISTING.queries} -n`,
});
const verifiesTag = listing({ flags: '', valued: '--format', queries: '-v --verify' });

const CONFIG_OPTIONS = {
  flags: `--global --system --local --worktree --bool --int --bool-or-int --bool-or-str --path --expiry-date
    -z --null --name-only --includes --no-includes --show-origin --show-scope --show-names --fixed-value --no-type`,
  valued: '-f --file --blob -t --type --default',
};
const parseConfig = gitOptions({ ...CONFIG_OPTIONS, stopsAtOperand: true });
const CONFIG_QUERIES = '-l --list --get --get-all --get-regexp --get-urlmatch --get-color --get-colorbool';
const looksUpConfig = listing({ ...CONFIG_OPTIONS, queries: CONFIG_QUERIES, operands: 1 });

const config: Form = (args, line) => {
  const { operands } = parseConfig(args);
  const [first = ''] = operands;
  const options = args.slice(0, args.length - operands.length);
  if (looksUpConfig(options, line) === 'write' || first === 'edit') return 'write';
  if (first === 'get' || first === 'list') return 'read';
  // Options end at the key: `git config a.b --get` stores the value "--get".
  return looksUpConfig([...options, '--', ...operands], line);
};

const parseForeach = optionParser({ stopsAtOperand: true });
const foreach: Form = (args, line) => {
  const { operands } = parseForeach(args);
  if (operands.length === 1) line.runsScript(operands.join(' '));
  else line.runs(operands);
  return 'more';
};

/** Changes no repository itself, unless the file that these options name lies in one. */
function writesTo(valued: string, otherwise: Form): Form {
  const parse = optionParser({ valued });
  return (args, line) => {
    const files = parse(args).values(valued);
    for (const file of files) line.writesFile(file);
    return files.length > 0 ? 'more' : otherwise(args, line);
  };
}

/** Starts the program that one of these options names. */
function startsWith(syntax: { valued: string; attached?: string }, options: string[], otherwise: Form): Form {
  const parse = gitOptions({ ...syntax, flags: options.join(' ') });
  return (args, line) => {
    const parsed = parse(args);
    for (const command of parsed.values(...options)) line.runsScript(command);
    return parsed.has(...options) ? 'more' : otherwise(args, line);
  };
}

const dryRun = writesUnless('-n --dry-run');

/** Subcommands that read in some forms and write in others. */
const DUAL_USE: Record<string, Form> = {
  branch: listing({
    ...REF_LISTING,
    flags: `${REF_DISPLAY} -a --all -r --remotes -v --verbose -q --quiet --abbrev --no-abbrev --show-current`,
  }),
  tag: (args, line) => {
    if (listsTags(args, line) === 'read') return 'read';
    return verifiesTag(args, line) === 'read' ? 'more' : 'write';
  },
  config,
  'symbolic-ref': listing({ flags: '-q --quiet --short --recurse --no-recurse', operands: 1 }),
  replace: listing({ flags: '', valued: '--format', queries: '-l --list' }),

  stash: byVerb({ bare: writes, verbs: { 'list show': reads } }),
  remote: byVerb({
    bare: reads,
    leading: /^(?:-v+|--verbose)$/,
    verbs: { 'show get-url': reads, prune: dryRun },
  }),
  worktree: byVerb({
    bare: reads,
    verbs: { list: reads, prune: writesUnless('-n --dry-run', { valued: '--expire' }) },
  }),
  submodule: byVerb({
    bare: reads,
    leading: /^(?:-q|--quiet|--cached)$/,
    verbs: { 'status summary': reads, foreach },
  }),
  notes: (args, line) => notes(args[0] === '--ref' ? args.slice(2) : args, line),
  reflog: byVerb({ bare: reads, verbs: { 'expire delete drop write': writes }, otherwise: reads }),
  bisect: byVerb({ bare: reads, verbs: { 'log terms help': reads, 'visualize view': doesMore } }),
  'sparse-checkout': byVerb({ bare: reads, verbs: { 'list check-rules': reads } }),
  rerere: byVerb({ bare: writes, verbs: { 'status diff remaining': reads } }),
  bundle: byVerb({ bare: reads, verbs: { 'verify list-heads': reads, create: doesMore } }),
  'commit-graph multi-pack-index refs': byVerb({ bare: reads, verbs: { 'verify list exists': reads } }),
  hook: byVerb({ bare: reads, verbs: { list: reads, run: doesMore } }),
  repo: byVerb({ bare: reads, verbs: { 'info structure': reads } }),
  maintenance: byVerb({ bare: reads, verbs: { 'is-needed': reads } }),
  lfs: byVerb({
    bare: reads,
    verbs: {
      'ls-files status env version help': reads,
      'locks logs pointer --version': doesMore,
      track: listing({ flags: '--json' }),
      migrate: byVerb({ bare: reads, verbs: { info: doesMore } }),
    },
  }),

  'add stage rm mv': writesUnless('-n --dry-run', {
    valued: '--chmod --pathspec-from-file',
    despite: '-e --edit',
  }),
  clean: writesUnless('-n --dry-run', { valued: '-e --exclude' }),
  prune: writesUnless('-n --dry-run', { valued: '--expire' }),
  commit: writesUnless('--dry-run --short --porcelain', {
    valued: `-m -F -c -C -t --message --file --author --date --reedit-message --reuse-message --fixup --squash
      --trailer --template --cleanup --pathspec-from-file`,
    attached: '-u -S',
  }),
  push: writesUnless('-n --dry-run', {
    valued: '-o --push-option --repo --receive-pack --exec --recurse-submodules',
  }),
  // A dry fetch moves no ref, but it does download objects.
  fetch: writesUnless('--dry-run', {
    valued: `-j -o --jobs --depth --deepen --shallow-since --shallow-exclude --upload-pack --refmap --filter
        --server-option --negotiation-tip --submodule-prefix`,
    despite: '--set-upstream --depth --deepen --unshallow --filter',
    effect: 'more',
  }),
  apply: writesUnless('--check --stat --numstat --summary', {
    valued: '-p -C --exclude --include --directory --whitespace',
    despite: '--apply --build-fake-ancestor',
  }),
  'am rebase': (args) =>
    args.length === 1 && args[0]?.startsWith('--show-current-patch') ? 'read' : 'write',

  archive: writesTo('-o', reads),
  'format-patch': writesTo('-o', (args) => (args.includes('--stdout') ? 'read' : 'more')),
  grep: startsWith({ valued: '-e -f -A -B -C -m', attached: '-O' }, ['-O', '--open-files-in-pager'], reads),
  difftool: startsWith({ valued: '-x --extcmd' }, ['-x', '--extcmd'], doesMore),
};

const notes = byVerb({ bare: reads, leading: /^--ref=/, verbs: { 'list show get-ref': reads } });

/** No form of these changes a repository. The differential test runs each against real git. */
export const READ_ONLY = `annotate blame check-attr check-ignore check-mailmap check-ref-format cherry column
  count-objects describe diff diff-files diff-index diff-pairs diff-tree for-each-ref format-rev get-tar-commit-id
  last-modified log ls-files ls-remote ls-tree merge-base name-rev pack-redundant patch-id pickaxe range-diff
  rev-list rev-parse shortlog show show-branch show-index show-ref status stripspace url-parse var verify-pack
  version whatchanged`;

const LEAVES_REPOSITORY_ALONE = `bugreport credential credential-cache credential-store diagnose fast-export
  fmt-merge-msg mailinfo mailsplit merge-tree request-pull send-email unpack-file verify-commit verify-tag`;

const WRITING = `backfill checkout checkout-index cherry-pick citool clone commit-tree fast-import fetch-pack
  filter-branch for-each-repo gc gui history http-fetch http-push index-pack init init-db merge
  merge-file merge-index mergetool mktag mktree pack-objects pack-refs prune-packed pull quiltimport read-tree
  receive-pack repack replay reset restore revert send-pack switch unpack-objects update-index update-ref
  update-server-info write-tree`;

const WRITING_EXTENSIONS = 'absorb annex crypt filter-repo flow p4 subrepo subtree svn town';

/** Every subcommand that the classifier knows. Any other may be an alias, and is OPAQUE. */
export const SUBCOMMANDS = wordTable<Form>({
  [READ_ONLY]: reads,
  [LEAVES_REPOSITORY_ALONE]: doesMore,
  [WRITING]: writes,
  [WRITING_EXTENSIONS]: writes,
  'fsck fsck-objects': readsUnless('--lost-found', 'write'),
  'hash-object': readsUnless('-w', 'write', '-t --path'),
  'cat-file': readsUnless('--filters --textconv', 'more'),
  'interpret-trailers': readsUnless('--in-place --trailer', 'more'),
  help: readsUnless('-w --web -i --info', 'more'),
  ...DUAL_USE,
});
