import type { Rule } from '../inspection.ts';
import { optionParser } from '../options.ts';
import { mayBeAnything, wordList } from '../words.ts';

const VALUED =
  '-m -C --message --prefix --cwd --dir --filter --workspace --preid --loglevel --registry --config';
const parse = optionParser({ valued: VALUED });
const parseNpm = optionParser({ valued: `${VALUED} -w` });
const REHEARSALS = wordList('--dry-run --dry --noop --preview --help -h');

/** A tool that commits, tags, pushes or installs hooks: under one of `verbs`, or else in every form. */
function commits({ verbs = '', unless = '' }): Rule {
  const writingVerbs = wordList(verbs);
  const exemptions = new Set([...REHEARSALS, ...wordList(unless)]);
  return (args, line, program) => {
    if (args.some((arg) => exemptions.has(arg)) || args.join() === '--version') return;
    const [verb = ''] = parse(args).operands;
    if (writingVerbs.size === 0) line.writesGit(program);
    else if (writingVerbs.has(verb)) line.writesGit(`${program} ${verb}`);
  };
}

/** A tool that writes a repository only when its arguments, joined by spaces, match. */
function commitsWith(form: RegExp): Rule {
  return (args, line, program) => {
    if (args.some((arg) => REHEARSALS.has(arg))) return;
    const found = form.exec(args.slice(0, 16).join(' ').slice(0, 512));
    if (found) line.writesGit(`${program} ${found[0]}`);
  };
}

/** `npm version` alone prints versions; with a new one it commits and tags, even with --dry-run. */
const version: Rule = (args, line, program) => {
  const parsed = program === 'npm' ? parseNpm(args) : parse(args);
  const [verb, next] = parsed.operands.slice(parsed.operands[0] === 'pm' ? 1 : 0);
  const skipsGit = /--no-git-tag-version|--git-tag-version[= ]false/.test(args.join(' '));
  if (program === 'npm' && mayBeAnything(verb ?? ''))
    line.hides('What `npm` does is known only at run time.');
  const publishesNewVersion =
    verb === 'publish' && parsed.has('--new-version', '--major', '--minor', '--patch');
  if ((verb !== 'version' && !publishesNewVersion) || skipsGit || parsed.has('--help', '-h')) return;
  if (next !== undefined || program === 'yarn') line.writesGit(`${program} version`);
};

const commitizen = commits({ verbs: 'bump commit c', unless: '--files-only' });

export const RELEASE_TOOLS: Record<string, Rule> = {
  'npm pnpm yarn bun': version,
  lerna: commits({ verbs: 'version publish', unless: '--no-git-tag-version' }),
  'release-it standard-version commit-and-tag-version semantic-release': commits({ unless: '-d --no-git' }),
  [`np bumpp tbump git-cz czg bfg husky simple-git-hooks aicommits aicommit2 opencommit oco versionize
    fullrelease prerelease postrelease bumpr git-bump svn2git`]: commits({}),
  'gh-pages ghp-import angular-cli-ghpages ngh push-dir gitwatch git-sync': commits({}),
  'bumpver pycalver': commits({ verbs: 'update bump', unless: '-d --no-commit' }),
  'lint-staged': commits({}),
  'bumpversion bump2version': commits({ unless: '-n --no-commit' }),
  'bump-my-version': commits({ verbs: 'bump', unless: '-n --no-commit' }),
  // The JavaScript `cz` commits with no verb at all.
  'cz commitizen cog': (args, line, program) =>
    commitizen(args.length > 0 ? args : ['commit'], line, program),
  changeset: commits({ verbs: 'tag publish', unless: '--no-git-tag' }),
  changelogen: commitsWith(/--release\b/),
  auto: commits({ verbs: 'shipit release' }),
  'release-please': commits({ verbs: 'release-pr github-release' }),
  cargo: commitsWith(/^(?:\+\S+ )?(?:(?:smart-)?release|(?:workspaces|ws) (?:version|publish))\b/),
  'nx rake sbt knope goreleaser lein dzil release-plz jreleaser': commits({
    verbs: 'release release-pr full-release',
  }),
  'melos beachball': commits({ verbs: 'version publish', unless: '--no-git-tag-version' }),
  gem: commits({ verbs: 'bump tag' }),
  quarto: commitsWith(/^publish gh-pages/),
  gitmoji: commitsWith(/^(?:-[cir]|--commit|--init|commit|init)\b/),
  aider: commitsWith(/--commit\b/),
  fastlane: commitsWith(/^run (?:push_to_git_remote|push_git_tags|add_git_tag|git_commit|git_add|git_pull)/),
  chezmoi: commitsWith(/^(?:init|update)\b/),
  flux: commitsWith(/^bootstrap/),
  'nbstripout overcommit git-secrets': commitsWith(/--(?:un)?install\b/),
  'mvn mvnw': commitsWith(
    /\b(?:release:(?:prepare|branch|rollback)|scm:(?:checkin|tag)|gitflow:(?!help)[\w-]+)/,
  ),
  'mkdocs mike docusaurus hexo': commits({ verbs: 'gh-deploy deploy' }),
  'pre-commit prek lefthook': commits({ verbs: 'install uninstall' }),
  dvc: commitsWith(/^(?:init|install|exp (?:push|pull|apply|branch|save|remove))\b/),
  'datalad mr gita mani meta vcs': commits({
    verbs: 'save push pull fetch commit ci record checkout co clone update up sync import',
  }),
  'repo gclient west': commits({
    verbs: 'init sync update upload start abandon checkout cherry-pick download prune rebase revert stage',
  }),
  aws: commitsWith(
    /\bcodecommit (?:merge-|(?:create|delete)-(?:branch|commit|repository)|(?:put|delete)-file)/,
  ),
  gcloud: commitsWith(/\bsource repos (?:clone|create|delete)/),
  heroku: commitsWith(/^git:(?:remote|clone)/),
};
