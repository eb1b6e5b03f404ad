import { classifyCommand } from '../../src/domain/gate/classifier/classify-command.ts';
import { LIMITS } from '../../src/domain/limits.ts';
import { corpusFiles, readRows } from '../eval/corpus.ts';

const SIZES = [LIMITS.textBytes / 16, LIMITS.textBytes / 4, LIMITS.textBytes];

const repeated =
  (unit: string, start = '', end = '') =>
  (size: number) =>
    start + unit.repeat((size - start.length - end.length) / unit.length) + end;
const nested = (open: string, close: string) => (size: number) => {
  const depth = (size - 2) / (open.length + close.length);
  return `${open.repeat(depth)}ls${close.repeat(depth)}`;
};

const SHAPES: Record<string, (size: number) => string> = {
  'chain of reads': repeated('git status && ', '', 'git log'),
  pipeline: repeated('cat | ', '', 'cat'),
  arguments: repeated(' file', 'git log'),
  'short options': repeated('v', 'git branch -'),
  'here-document': repeated('git push $HOME\n', 'cat <<EOF\n', 'EOF'),
  substitutions: repeated('$(ls) ', 'echo '),
  braces: repeated('{a,b}', 'echo '),
  'inline code': repeated('run(["ls"]); ', "python -c 'import subprocess; ", "'"),
  'git as arguments': repeated(' git', 'tool'),
  'shared input': (size) => repeated('head; ', '{ ', `} <<< ${'a'.repeat(size / 2)}`)(size),
  'open here-documents': repeated('<<A ', 'cat '),
  'open quotes': repeated('"$('),
  'nested wrappers': nested('sudo ', ''),
  'nested evals': nested('eval ', ''),
  'nested subshells': nested('( ', ' )'),
  'nested substitutions': nested('echo $(', ')'),
  'nested defaults': nested('${a:-', '}'),
  'blank lines': repeated('\n'),
  comments: repeated('# a\n'),
  'combining marks': repeated('\u0301\u0316', 'a'),
  'path segments': repeated('/.claude', 'rm '),
  variables: repeated('$a; ', 'a=ls; '),
  'PowerShell commands': repeated('ls; ', "pwsh -c '", "'"),
  'PowerShell comments': repeated('<# ', "pwsh -c '", "'"),
  'PowerShell types': repeated('[a', "pwsh -c '", "'"),
  'PowerShell variables': repeated('${', 'pwsh -c \'echo "', "'"),
  'PowerShell here-string': repeated('git push\n', 'pwsh -c \'@"\n', '"@\''),
  'nested arithmetic': nested('$((', '))'),
};

function fastestMilliseconds(run: () => void): number {
  const times = Array.from({ length: 3 }, () => {
    const start = process.cpuUsage();
    run();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

const commands = readRows(corpusFiles('held-out')).commands.map((row) => row.command);
const PASSES = 50;
const corpusTime = fastestMilliseconds(() => {
  for (let pass = 0; pass < PASSES; pass++) commands.forEach(classifyCommand);
});
console.log(`A corpus line: ${((1000 * corpusTime) / PASSES / commands.length).toFixed(1)} µs`);

console.log(
  'Time per character, relative to 64 KiB. Linear time stays near 1; quadratic time gives 4 and 16.',
);
console.table(
  Object.entries(SHAPES).map(([shape, build]) => {
    const lines = SIZES.map(build);
    const [small = 0, medium = 0, large = 0] = lines.map((line) =>
      fastestMilliseconds(() => classifyCommand(line)),
    );
    return {
      shape,
      '256 KiB': Number((medium / small / 4).toFixed(2)),
      '1 MiB': Number((large / small / 16).toFixed(2)),
      'ms at 1 MiB': Math.round(large),
      class: classifyCommand(lines.at(-1) ?? '').class,
    };
  }),
);
