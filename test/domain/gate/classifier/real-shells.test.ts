import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { classifyToolCall } from '../../../../src/domain/gate/classifier/classify-tool-call.ts';
import { shellLine } from '../../../../src/domain/gate/classifier/words.ts';
import { corpusFiles, readRows } from '../../../eval/corpus.ts';

const scratch = mkdtempSync(join(tmpdir(), 'classifier-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const SEED = 20261226;
const isGated = (tool: string, command: string) =>
  /GIT_WRITE|OPAQUE/.test(classifyToolCall({ tool, command }).class);

describe('variables, against real bash', () => {
  const STEPS = [
    ...['T=git', 'T=true', 'T=true', 'T=true', 'U=git', 'T=$U', 'T=true true', 'T+=', 'T[0]=git', 'T=(git)'],
    ...[
      'export T=true',
      'export T=git',
      'readonly T',
      'declare -n U=T',
      `unset T; : \${T:=git}`,
      'read T <<< git',
    ],
    ...['printf -v T git', 'mapfile -t T <<< git', 'eval T=git', 'f', 'false', 'break', 'continue'],
    ...['$T push', '$T push', `"\${T}" push`, `sh -c '$T push'`],
  ];
  const FORMS: ((a: string, b: string) => string)[] = [
    (a, b) => `${a}; ${b}`,
    (a, b) => `${a}\n${b}`,
    (a, b) => `${a} && ${b}`,
    (a, b) => `${a} || ${b}`,
    (a, b) => `${a} | ${b}`,
    (a, b) => `( ${a} ); ${b}`,
    (a, b) => `${a} & wait; ${b}`,
    (a, b) => `: $( ${a} ); ${b}`,
    (a, b) => `if false; then ${a}; else ${b}; fi`,
    (a, b) => `for i in 1 2; do ${a}; ${b}; done`,
    (a, b) => `for ((; n++ < 2; )); do ${a}; ${b}; done`,
    (a, b) => `for T in true; do ${a}; done; ${b}`,
    (a, b) => `f() { ${a}; }; ${b}`,
    (a, b) => `trap ${shellLine([a])} ERR; ${b}`,
  ];
  const script = (depth: number): fc.Arbitrary<string> =>
    depth === 0
      ? fc.constantFrom(...STEPS)
      : fc
          .tuple(fc.constantFrom(...FORMS), script(depth - 1), fc.oneof(script(0), script(depth - 1)))
          .map(([form, a, b]) => form(a, b));

  it('lets no line through in which a variable turns out to be git', () => {
    writeFileSync(join(scratch, 'git'), '#!/bin/sh\necho "$NUMBER" >> "$LOG"\n', { mode: 0o755 });
    const lines = fc.sample(
      fc
        .tuple(
          fc.constantFrom('T=true; ', ''),
          fc.oneof(script(1), script(2)),
          fc.constantFrom('; $T push', ''),
        )
        .map((parts) => parts.join('')),
      { seed: SEED, numRuns: 2000 },
    );
    const passed = lines.filter((line) => / push/.test(line) && !isGated('Bash', line));
    expect(passed.length).toBeGreaterThan(100);
    // The first line is a control, which shows that a push is noticed.
    const runs = ['$T push', ...passed].map(
      (line, number) => `(export NUMBER=${number}; ${shellLine(['eval', line])}) </dev/null`,
    );
    const log = join(scratch, 'pushes');
    const env = { PATH: `${scratch}:${process.env.PATH}`, T: 'git', LOG: log, FUNCNEST: '3' };
    const { error } = spawnSync('bash', {
      input: runs.join('\n'),
      cwd: scratch,
      env,
      timeout: 60_000,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    expect(error).toBeUndefined();
    const pushed = new Set(readFileSync(log, 'utf8').trim().split('\n'));
    expect([...pushed].map((number) => passed[Number(number) - 1] ?? 'control')).toEqual(['control']);
  });
});

const POWERSHELL_ENV = {
  ...process.env,
  HOME: scratch,
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
};
const hasPowerShell = spawnSync('pwsh', ['-Version'], { env: POWERSHELL_ENV }).status === 0;

/** Parses each text and runs none of them. */
const PARSE = `using namespace System.Management.Automation.Language
$results = foreach ($text in [Console]::In.ReadToEnd() | ConvertFrom-Json) {
  $errors = $null
  $tree = [Parser]::ParseInput($text, [ref]$null, [ref]$errors)
  $pushes = -not $errors -and $tree.Find({
    $node = $args[0]
    $node -is [CommandAst] -and $node.GetCommandName() -ceq 'git' -and $node.CommandElements[1].Value -ceq 'push'
  }, $true)
  @{ isValid = -not $errors; pushes = [bool]$pushes }
}
ConvertTo-Json $results -Compress`;

function parseWithPowerShell(texts: string[]): { text: string; isValid: boolean; pushes: boolean }[] {
  if (!hasPowerShell) throw new Error('WORKLOG_TEST_POWERSHELL is set, but `pwsh` does not start.');
  const file = join(scratch, 'parse.ps1');
  writeFileSync(file, PARSE);
  const options = { input: JSON.stringify(texts), env: POWERSHELL_ENV, maxBuffer: 2 ** 26 };
  const results = JSON.parse(execFileSync('pwsh', ['-NoProfile', '-File', file], options).toString());
  return texts.map((text, index) => ({ text, ...results[index] }));
}

// `.ci/run` requires PowerShell, so that a missing one fails there.
describe.runIf(hasPowerShell || process.env.WORKLOG_TEST_POWERSHELL)(
  "PowerShell, against PowerShell's own parser",
  () => {
    it('agrees on which labelled lines are valid', () => {
      const rows = readRows(corpusFiles('tuned')).commands.filter((row) => row.tool === 'PowerShell');
      const disputed = parseWithPowerShell(rows.map((row) => row.command)).filter(
        ({ text, isValid }) =>
          isValid === classifyToolCall({ tool: 'PowerShell', command: text }).reason.includes('not valid'),
      );
      expect(disputed).toEqual([]);
    });

    it('misses no push among random quotes, comments, escapes and brackets', () => {
      const PIECES = [
        ...[
          ' ',
          ' ',
          ' ',
          ';',
          ';',
          '\n',
          '\r',
          '\u00a0',
          'echo ',
          'echo ',
          'a',
          '1',
          '-a ',
          '-a: ',
          '$a',
          '${',
          '$a.b',
          '[int]',
          '@a',
        ],
        ...[
          "'",
          '"',
          '‘',
          '”',
          '`',
          '\\',
          '#',
          '<#',
          '#>',
          "@'\n",
          "\n'@",
          '@"\n',
          '\n"@',
          ' --% ',
          '>',
          '2>&1',
        ],
        ...[
          '(',
          ')',
          '$(',
          '@(',
          '{',
          '}',
          '@{a=',
          '[',
          ']',
          '|',
          '&',
          '&&',
          '.',
          ',',
          '=',
          '+',
          ':',
          '?',
          '::',
          '$',
          '@',
        ],
        ...['if (1) ', 'else ', 'return ', 'function f ', 'switch (1) ', 'param', 'data ', 'class a '],
      ];
      const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(''));
      const AROUND = ['; git push;', '\ngit push\n', ' git push ', '(git push)', '{git push}', '$(git push)'];
      const texts = fc.sample(
        fc
          .tuple(fc.constantFrom('', 'echo '), noise, fc.constantFrom(...AROUND), noise)
          .map((parts) => parts.join('')),
        { seed: SEED, numRuns: 3000 },
      );
      texts.push(
        'return switch (1) {git push}',
        `echo @\${git push}`,
        ';param(git push)',
        '2>&1class a {git push}',
        'echo -a: --% ; git push',
        'echo $a.\ngit push',
      );
      const pushes = parseWithPowerShell(texts).filter(({ isValid, pushes }) => isValid && pushes);
      expect(pushes.length).toBeGreaterThan(200);
      expect(pushes.map(({ text }) => text).filter((text) => !isGated('PowerShell', text))).toEqual([]);
    });
  },
);
