import { afterAll, describe, expect, it } from 'vitest';
import { classifyCommand } from '../../../../src/domain/gate/classifier/classify-command.ts';
import { READ_ONLY, SUBCOMMANDS } from '../../../../src/domain/gate/classifier/git/subcommands.ts';
import { wordList } from '../../../../src/domain/gate/classifier/words.ts';
import { corpusFiles, readRows } from '../../../eval/corpus.ts';
import { ScratchRepository } from './scratch-repository.ts';

const repository = new ScratchRepository();
afterAll(() => repository.remove());

const isRead = (command: string) => classifyCommand(command).class === 'GIT_READ';

function expectReadsChangeNothing(commands: string[]): void {
  const reads = [...new Set(commands)].filter(isRead);
  expect(reads).not.toEqual([]);
  expect(repository.writersAmong(reads)).toEqual([]);
}

/** Every option that the installed git admits to for a subcommand, so that a newer git brings its own. */
function optionsOf(subcommand: string): string[] {
  const completions = repository.output(`git ${subcommand} --git-completion-helper-all`);
  // Newer gits complete the verbs of `git config`, and show its options only once one is given.
  const help = repository.output(`git ${subcommand.replace('config', 'config --global')} -h 2>&1`);
  const long =
    completions.match(/--[\w-]+=?/g) ??
    help
      .replaceAll('[no-]', '')
      .replaceAll(' <', '=')
      .match(/(?<=^ +(?:-\w, )?)--[\w-]+=?/gm) ??
    [];
  const short = help.match(/(?<=^ +)-\w\b/gm) ?? [];
  return [...long.filter((option) => !option.startsWith('--no-')), ...short].map((option) =>
    option.replace(/=$/, '=1'),
  );
}

describe('a line classed GIT_READ changes nothing when real git runs it', () => {
  it.each([
    ['git branch fresh', 'work/.git/refs/heads/fresh'],
    ['git add src/app.js', 'work/.git/index'],
    ['git clean -f', 'work/untracked.txt'],
    ['git config --global a.b c', '.gitconfig'],
    ['git push', 'remote.git/refs/heads/main'],
  ])('as a control, %s is seen to change %s', (command, path) => {
    expect(repository.changesBy(command)).toContain(path);
  });

  it('as a control, writes are found among reads, even if one undoes the other', () => {
    const lines = ['git branch fresh', 'git branch -d fresh', 'git status', 'git log', 'git add .'];
    expect(repository.writersAmong(lines)).toEqual(['git branch fresh', 'git add .']);
  });

  it('holds for the labelled lines', () => {
    const rows = readRows(corpusFiles('tuned')).commands.filter(
      (row) => row.expect === 'GIT_READ' && !row.tool,
    );
    expectReadsChangeNothing(rows.map((row) => row.command));
  });

  it('holds for every known subcommand, bare, with operands and with -h', () => {
    const endings = ['', 'HEAD', 'main develop', 'src/app.js', '-h'];
    expectReadsChangeNothing(
      [...SUBCOMMANDS.keys()].flatMap((name) => endings.map((end) => `git ${name} ${end}`)),
    );
  });

  it("holds for each of git's options on the read-only subcommands", () => {
    const names = [...wordList(`${READ_ONLY} fsck hash-object cat-file grep archive`)];
    expectReadsChangeNothing(
      names.flatMap((name) => optionsOf(name).map((option) => `git ${name} ${option} HEAD`)),
    );
  }, 180_000);

  it.each([
    ['branch', ['@', '@ fresh', '@ old-work', '--list @ old-work', '--merged main @ old-work']],
    ['tag', ['@', '@ fresh', '@ v1.0.0', '-l @ v1.0.0']],
    ['config', ['@', '@ core.bare', '@ a.b c', 'core.bare @', '--get @ core.bare']],
    ['symbolic-ref', ['@ HEAD', '@ HEAD refs/heads/develop']],
    ['replace', ['@', '@ HEAD', '-l @ HEAD']],
    ['add', ['@ .', '-n @ .']],
    ['rm', ['@ src/util.js', '-n @ src/util.js']],
    ['mv', ['@ src/util.js moved', '-n @ src/util.js moved']],
    ['clean', ['-f @', '-fn @', '-f @ -n']],
    ['commit', ['-m x @', '--dry-run -m x @', '-m x @ --dry-run']],
    ['push', ['@', '-n @ origin main']],
    ['apply', ['@ ../fix.patch', '--check @ ../fix.patch', '--stat @ ../fix.patch']],
    ['prune', ['@', '-n @']],
    ['remote prune', ['@ origin']],
    ['worktree prune', ['@']],
  ])("holds for each of git's options on git %s", (subcommand, templates) => {
    const options = optionsOf(subcommand).flatMap((option) => [option, option.replace(/^(--\w{3}).+/, '$1')]);
    expectReadsChangeNothing(
      templates.flatMap((template) =>
        options.map((option) => `git ${subcommand} ${template.replace('@', option)}`),
      ),
    );
  });
});
