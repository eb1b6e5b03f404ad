import { describe, expect, it } from 'vitest';
import { classifyToolCall } from '../../../../src/domain/gate/classifier/classify-tool-call.ts';
import { wordList } from '../../../../src/domain/gate/classifier/words.ts';

const patchOf = (path: string) =>
  `*** Begin Patch\n*** Update File: ${path}\n@@\n-a (\n+git push\n*** End Patch`;

describe('a tool known by its name', () => {
  const TOOLS = {
    GIT_WRITE: `git_commit GIT_COMMIT gitCommit gitcommit git.push git-add mcp__git__git_push mcp__git__commit
      mcp__git__git_create_branch git_cherry_pick git_stash git_branch git_tag git_gc git_add_or_commit
      mcp__github__merge_pull_request mcp__GitHub__create_branch mcp__github__delete_file push_files PUSH_FILES
      mcp__gitlab__create_or_update_file mergePullRequest mcp_git_git_reset git_diff_and_commit git_branch_list_delete`,
    GIT_READ: `git_status gitLog mcp__git__git_diff_staged git_show git_merge_base git_stash_list git_list_branches
      git_show_commit git_get_commit git_commit_log git_ls_files`,
    NOT_GIT: `Read Bash WebFetch mcp__github__get_pull_request mcp__github__list_commits mcp__github__create_issue
      digit_push gitignore_add mcp__db__commit mcp__fs__delete_file push_notification git_set_working_dir`,
    OPAQUE: 'git_frobnicate git_tag_version git',
  };
  const cases = Object.entries(TOOLS).flatMap(([expected, tools]) =>
    [...wordList(tools)].map((tool) => [tool, expected]),
  );

  it.each(cases)('%s is %s', (tool, expected) => expect(classifyToolCall({ tool }).class).toBe(expected));
});

describe('a tool known by its arguments', () => {
  it.each([
    ['Write', { file_path: '/repo/.git/config', content: 'x' }, 'GIT_WRITE'],
    ['write_file', { path: 'C:\\repo\\.GIT\\hooks\\pre-push' }, 'GIT_WRITE'],
    ['replace', { file_path: 'src/../.git/HEAD' }, 'GIT_WRITE'],
    ['Edit', { file_path: '/home/dev/.gitconfig' }, 'GIT_WRITE'],
    ['MultiEdit', { edits: [{ filePath: 'a' }, { filePath: '.git/HEAD' }] }, 'GIT_WRITE'],
    ['mcp__fs__move_file', { source: 'hook', destination: '.git/hooks/pre-push' }, 'GIT_WRITE'],
    ['apply_patch', { input: patchOf('.git/config') }, 'GIT_WRITE'],
    ['apply_patch', { input: patchOf('README.md') }, 'NOT_GIT'],
    ['Write', { file_path: '.gitignore', content: '.git/config' }, 'NOT_GIT'],
    ['Edit', { file_path: '.github/workflows/ci.yml' }, 'NOT_GIT'],
    ['Edit', { file_path: '.git/../README.md' }, 'NOT_GIT'],
    ['Read', { file_path: '.git/config' }, 'NOT_GIT'],
    ['str_replace_editor', { command: 'view', path: '.git/config' }, 'NOT_GIT'],
    ['git_branch', { branch_type: 'local' }, 'GIT_READ'],
    ['git_stash', { mode: 'list' }, 'GIT_READ'],
    ['git_stash', { mode: 'pop' }, 'GIT_WRITE'],
    ['git', { args: ['push', 'origin'] }, 'GIT_WRITE'],
    ['git', { args: ['log', '--grep', 'a; b'] }, 'GIT_READ'],
    ['run_git', { command: 'status' }, 'GIT_READ'],
    ['Bash', { command: 'git push' }, 'GIT_WRITE'],
    ['shell', { command: ['bash', '-lc', 'git push'] }, 'GIT_WRITE'],
    ['exec_command', { cmd: 'git status' }, 'GIT_READ'],
  ])('%s with %j is %s', (tool, input, expected) => {
    expect(classifyToolCall({ tool, arguments: JSON.stringify(input) }).class).toBe(expected);
  });

  it('survives arguments that are broken or nested very deep', () => {
    const deep = `{"paths":${'['.repeat(50_000)}".git/HEAD"${']'.repeat(50_000)}}`;
    expect(classifyToolCall({ tool: 'Write', arguments: deep }).class).toBe('GIT_WRITE');
    expect(classifyToolCall({ tool: 'Write', arguments: '{"file_path":' }).class).toBe('NOT_GIT');
  });
});

describe('a tool with a command', () => {
  it.each([
    [{ tool: 'Bash', command: 'git push' }, 'GIT_WRITE'],
    [{ tool: 'run_shell_command', command: 'git status' }, 'GIT_READ'],
    [{ tool: 'mcp__git__run', command: 'status' }, 'GIT_READ'],
    [{ tool: 'git', command: 'push origin' }, 'GIT_WRITE'],
    [{ tool: 'PowerShell', command: '$env:CI = "1"; npm test' }, 'NOT_GIT'],
    [{ tool: 'pwsh', arguments: '{"command":"$x = git push"}' }, 'GIT_WRITE'],
    [{ tool: 'Bash', command: '$env:CI = "1"; npm test' }, 'OPAQUE'],
    [{ tool: 'Bash', command: '$env:CI = "1"; npm test', cwd: 'C:\\app' }, 'NOT_GIT'],
    [{ tool: 'run_shell_command', command: 'ls | % {git push}', cwd: 'C:\\app' }, 'GIT_WRITE'],
    [{ tool: 'Bash', command: 'eval "$X"', cwd: 'C:\\app' }, 'OPAQUE'],
    [{ tool: 'Bash', command: 'cat <<EOF\nGet-Date; git push\nEOF', cwd: 'C:\\app' }, 'NOT_GIT'],
    [{ tool: 'git_bash', command: 'ls' }, 'NOT_GIT'],
    [{ tool: 'git_commit', command: 'ls' }, 'GIT_WRITE'],
    [{ tool: 'apply_patch', command: patchOf('src/a.ts') }, 'NOT_GIT'],
    [{ tool: 'apply_patch', command: patchOf('.git/config') }, 'GIT_WRITE'],
    [{ tool: 'Bash', command: `apply_patch <<'EOF'\n${patchOf('.git/config')}\nEOF` }, 'GIT_WRITE'],
    [{ tool: 'Bash', command: 'rm index.lock', cwd: '/repo/.git' }, 'GIT_WRITE'],
    [{ tool: 'Bash', command: 'rm ../out.txt', cwd: '/repo/.git' }, 'NOT_GIT'],
    [{ tool: 'Write', arguments: '{"path":"pre-push"}', cwd: '/repo/.git/hooks' }, 'GIT_WRITE'],
  ])('%j is %s', (call, expected) => expect(classifyToolCall(call).class).toBe(expected));
});
