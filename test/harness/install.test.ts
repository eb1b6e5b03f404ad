import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, it } from 'vitest';
import type { HarnessName } from '../../src/harness/harnesses/registry.ts';
import { allInstallers, HARNESSES } from '../../src/harness/harnesses/registry.ts';
import { projectAt } from '../../src/harness/install/installer.ts';
import { editFile } from '../../src/harness/install/settings-file.ts';
import { scratchFolder } from '../client/scratch.ts';

const INSTALLERS = Object.fromEntries((await allInstallers()).map((one) => [one.harness.name, one]));

function project(name: HarnessName, settings?: string | Buffer) {
  const folder = scratchFolder();
  const path = INSTALLERS[name]!.projectFiles(projectAt(folder, {}))[0]!;
  if (settings !== undefined) {
    mkdirSync(dirname(path));
    writeFileSync(path, settings);
  }
  return {
    folder,
    path,
    read: () => readFileSync(path, 'utf8'),
    install: (program = 'worklog', waitSeconds = 100) =>
      editFile(path, (text) =>
        INSTALLERS[name]!.hookFile.withHooks(text, { program, waitSeconds, records: true }),
      ),
  };
}

it.each([
  ['claude-code', '.claude/settings.json', 'PreToolUse', { timeout: 130, onFailure: 'block' }],
  ['codex', '.codex/hooks.json', 'PreToolUse', { timeout: 130, onFailure: 'block' }],
  ['gemini', '.gemini/settings.json', 'BeforeTool', { timeout: 130_000 }],
] as const)('hooks %s to every tool, with a timeout past the wait', async (name, file, event, fields) => {
  const { folder, path, install, read } = project(name);
  expect([await install(), path]).toEqual([true, join(folder, file)]);
  const { hooks } = JSON.parse(read());
  expect(Object.keys(hooks)).toEqual(Object.keys(HARNESSES[name].events));
  expect(hooks[event]).toEqual([
    {
      hooks: [
        expect.objectContaining({ type: 'command', command: `worklog hook ${name} --wait 100`, ...fields }),
      ],
    },
  ]);
  expect(await install()).toBe(false);
});

const EXISTING = `// Team settings
{
  "big": 12345678901234567890, // too long for a double
  "hooks": {
    /* audit first */
    "BeforeTool": [
      { "matcher": "write_file", "hooks": [{ "type": "command", "command": "audit hook gemini" }] } // keep
    ],
    "AfterTool": []
  },
  "name": "كمّل \\u00e9" // last
}
`;

it.each([
  ['as it is', EXISTING],
  ['with CRLF and a byte order mark', `\ufeff${EXISTING.replaceAll('\n', '\r\n')}`],
  ['with tabs', EXISTING.replaceAll('  ', '\t')],
])('only adds to a file %s', async (_, before) => {
  const { install, read } = project('gemini', before);
  await install();
  const after = read();

  let position = 0;
  for (const character of before.replace(/[ \t\r\n]/g, '')) {
    position = after.indexOf(character, position) + 1;
    expect(position).toBeGreaterThan(0);
  }
  for (const comment of before.match(/\/[/*][^\r\n]*/g)!) expect(after).toContain(comment);
  expect(/[^\r]\n/.test(after)).toBe(!before.includes('\r'));
  expect(parse(after).hooks.BeforeTool.map(({ hooks }: any) => hooks[0].command)).toEqual([
    'audit hook gemini',
    'worklog hook gemini --wait 100',
  ]);
  expect(await install()).toBe(false);
});

it('takes out its own handlers, and nothing else', async () => {
  const { install, read } = project('gemini', EXISTING.replace('"AfterTool": []', '"Other": []'));
  const before = parse(read());
  await install();
  const after = INSTALLERS.gemini!.hookFile.withoutHooks(read());
  expect(parse(after)).toEqual(before);
  for (const comment of ['// Team settings', '/* audit first */', '// last'])
    expect(after).toContain(comment);
});

it('leaves a comment beside the setting that it is about', async () => {
  const { install, read } = project('gemini', '{\n  "a": 1 // about a\n}\n');
  await install();
  expect(read()).toContain('\n  "a": 1 // about a\n');
});

it('updates its own handlers in place, and leaves a hand-written one alone', async () => {
  const byHand = { hooks: [{ type: 'command', command: 'WORKLOG_THREAD=a worklog hook claude-code' }] };
  const { install, read } = project('claude-code', JSON.stringify({ hooks: { Stop: [byHand] } }));
  await install('/old/main.js');
  await install('/new/main.js', 10);
  expect(read()).not.toContain('/old/');
  const { Stop, PreToolUse } = JSON.parse(read()).hooks;
  expect(Stop).toEqual([byHand]);
  expect(PreToolUse).toMatchObject([
    { hooks: [{ command: '/new/main.js hook claude-code --wait 10', timeout: 40 }] },
  ]);
});

it.each(['', ' \n', '// only a comment\n', '{ /* empty */ }'])('fills the empty file %j', async (before) => {
  const { install, read } = project('gemini', before);
  await install();
  expect(parse(read()).hooks.AfterAgent).toHaveLength(1);
  expect(read()).toContain(/\/.*[t/]/.exec(before)?.[0] ?? '');
});

it('writes through a symbolic link and keeps the permissions', async () => {
  const { folder, path, install } = project('claude-code');
  const target = join(folder, 'shared.json');
  writeFileSync(target, '{}');
  chmodSync(target, 0o600);
  mkdirSync(dirname(path));
  symlinkSync(target, path);
  await install();
  expect(lstatSync(path).isSymbolicLink()).toBe(true);
  expect(statSync(target).mode & 0o777).toBe(0o600);
  expect(readFileSync(target, 'utf8')).toContain('PreToolUse');
});

it.each([
  ['{\n"a": 1\n"b": 2}', /Line 3 is not valid JSON/],
  ['[]', /no JSON object/],
  ['{"hooks": []}', /"hooks" is not an object/],
  ['{"hooks": {"Stop": {}}}', /"hooks.Stop" is not a list/],
  ['{"hooks": {}, "hooks": {}}', /twice/],
  [Buffer.from('{"name": "é"}', 'latin1'), /utf-8/],
])('refuses %s, naming the cause, and leaves the file', async (before, cause) => {
  const { install, path } = project('claude-code', before);
  await expect(install()).rejects.toThrow(cause);
  expect(readFileSync(path)).toEqual(Buffer.from(before));
});
