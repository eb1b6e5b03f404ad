import type { Rule } from '../inspection.ts';
import { optionParser } from '../options.ts';
import { mayBeAnything } from '../unknown.ts';
import { wordList } from '../word-list.ts';

const VALUED =
  '-m -C --message --prefix --cwd --dir --filter --workspace --preid --loglevel --registry --config';
const parse = optionParser({ valued: VALUED });
const parseNpm = optionParser({ valued: `${VALUED} -w` });
const REHEARSALS = '--dry-run --dry --noop --preview --help -h';

/** A tool that commits, tags, pushes or installs hooks: under one of `verbs`, or else in every form. */
function commits({ verbs = '', unless = '', verbPositions = 1 }): Rule {
  const writingVerbs = wordList(verbs);
  const exemptions = wordList(`${REHEARSALS} ${unless}`);
  return (args, line, program) => {
    if (args.some((arg) => exemptions.has(arg)) || args.join() === '--version') return;
    const verb = parse(args)
      .operands.filter((operand) => !operand.startsWith('+'))
      .slice(0, verbPositions)
      .find((operand) => writingVerbs.has(operand));
    if (verb || writingVerbs.size === 0) line.writesGit(verb ? `${program} ${verb}` : program);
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
  'np bumpp tbump git-cz bfg husky simple-git-hooks aicommits opencommit': commits({}),
  'gh-pages ghp-import': commits({}),
  'bumpversion bump2version': commits({ unless: '-n --no-commit' }),
  'bump-my-version': commits({ verbs: 'bump', unless: '-n --no-commit' }),
  // The JavaScript `cz` commits with no verb at all.
  'cz commitizen cog': (args, line, program) =>
    commitizen(args.length > 0 ? args : ['commit'], line, program),
  changeset: commits({ verbs: 'tag publish', unless: '--no-git-tag' }),
  changelogen: (args, line, program) => {
    if (args.includes('--release')) line.writesGit(`${program} --release`);
  },
  auto: commits({ verbs: 'shipit release' }),
  'release-please': commits({ verbs: 'release-pr github-release' }),
  'cargo nx rake sbt knope goreleaser': commits({ verbs: 'release' }),
  'mvn mvnw': commits({
    verbs: 'release:prepare release:branch release:rollback scm:checkin scm:tag',
    verbPositions: Infinity,
  }),
  'mkdocs mike docusaurus': commits({ verbs: 'gh-deploy deploy' }),
  'pre-commit lefthook': commits({ verbs: 'install uninstall' }),
  'jj sl': commits({
    verbs: 'commit new describe squash rebase abandon edit split restore undo amend push pull fetch',
  }),
  gt: commits({ verbs: 'create modify submit sync restack checkout merge delete' }),
  'repo scalar ghq gclient west': commits({ verbs: 'init sync update upload start get clone register' }),
};
