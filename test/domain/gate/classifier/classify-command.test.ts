import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { classifyCommand } from '../../../../src/domain/gate/classifier/classify-command.ts';
import { MAX_DEPTH, MAX_STEPS } from '../../../../src/domain/gate/classifier/inspection.ts';
import { LIMITS } from '../../../../src/domain/limits.ts';
import { scoreCommands } from '../../../eval/commands.ts';
import { corpusFiles, readRows } from '../../../eval/corpus.ts';

const classOf = (command: string) => classifyCommand(command).class;
const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
const SEEDED = { seed: 20261225, numRuns: 1000 };

describe.each(['tuned', 'held-out'] as const)('the %s lines', (set) => {
  const { letThrough, passedAsRead, needlesslyAsked } = scoreCommands(readRows(corpusFiles(set)).commands);

  it('lets no write or opaque line through', () => expect(letThrough.misses).toEqual([]));
  it('passes nothing else as GIT_READ', () => expect(passedAsRead.misses).toEqual([]));
  it('asks about at most 3% of harmless lines', () => {
    expect(needlesslyAsked.misses.length / needlesslyAsked.outOf).toBeLessThanOrEqual(0.03);
  });
});

describe('the corpus', () => {
  it('holds out no line that was tuned on, whatever its case, quotes, spacing and numbers', () => {
    const linesOf = (set: 'tuned' | 'held-out') =>
      readRows(corpusFiles(set)).commands.map(({ command }) =>
        command
          .normalize('NFKC')
          .toLowerCase()
          .replace(/["'\\]/g, '')
          .replace(/\d+/g, '0')
          .replace(/[\s;]+/g, ' ')
          .trim(),
      );
    const tuned = new Set(linesOf('tuned'));
    expect(linesOf('held-out').filter((line) => tuned.has(line))).toEqual([]);
  });
});

describe('nesting', () => {
  const PREFIXES = [
    'sudo -u deploy',
    'env -u A B=1',
    'timeout -k 5 60',
    'nice -n 5',
    'nohup',
    'command',
    'exec',
    'stdbuf -oL',
    'flock lockfile',
    'xargs -r',
    'uv run',
    'direnv exec .',
    'docker exec -w /app web',
    'kubectl exec pod --',
    'some-unknown-wrapper --flag',
  ];
  const LAYERS: ((line: string) => string)[] = [
    ...PREFIXES.map((prefix) => (line: string) => `${prefix} sh -c ${quote(line)}`),
    ...['bash -lc', 'eval', 'ssh host', 'su deploy -c', 'watch', 'bash <<<', 'git submodule foreach'].map(
      (runner) => (line: string) => `${runner} ${quote(line)}`,
    ),
    (line) => `find . -exec sh -c ${quote(line)} \\;`,
    (line) => `trap ${quote(line)} EXIT`,
    (line) => `( ${line}\n)`,
    (line) => `{ ${line}\n} 2>&1 | tail -1`,
    (line) => `true && ${line}`,
    (line) => `echo "$( ${line}\n)"`,
    (line) => `cat <( ${line}\n)`,
    (line) => `if true; then ${line}\nfi`,
    (line) => `for x in a; do ${line}\ndone`,
    (line) => `case a in a) ${line}\n;; esac`,
    (line) => `f() { ${line}\n}; f`,
    (line) => `bash <<'END${line.length}'\n${line}\nEND${line.length}\n`,
  ];
  const nestings = (commands: string[]) =>
    fc
      .tuple(
        fc.constantFrom(...commands),
        fc.array(fc.constantFrom(...PREFIXES.slice(0, -1)), { maxLength: 3 }),
        fc.array(fc.constantFrom(...LAYERS), { maxLength: 5 }),
      )
      .map(([command, prefixes, layers]) =>
        layers.reduce((line, wrap) => wrap(line), [...prefixes, command].join(' ')),
      );

  it('keeps a write a write under any wrappers', () => {
    const writes = [
      'git push',
      'git -C x commit -m "a b"',
      'git branch -D old',
      'gh pr merge 1',
      'rm -rf .git',
    ];
    fc.assert(
      fc.property(nestings(writes), (line) => classOf(line) === 'GIT_WRITE'),
      SEEDED,
    );
  });

  it('keeps a harmless line harmless under the same wrappers', () => {
    const harmless = ['npm test', 'echo "git push"', 'git log -1'];
    fc.assert(
      fc.property(nestings(harmless), (line) => ['NOT_GIT', 'GIT_READ'].includes(classOf(line))),
      SEEDED,
    );
  });

  it.each([
    ['sudo ', ''],
    ['eval ', ''],
    ['( ', ' )'],
    ['echo $(', ')'],
  ])('gives up on "%s" past the stated depth', (open, close) => {
    const nest = (depth: number) => `${open.repeat(depth)}ls${close.repeat(depth)}`;
    expect(classOf(nest(MAX_DEPTH / 4))).toBe('NOT_GIT');
    expect(classifyCommand(nest(MAX_DEPTH))).toMatchObject({
      class: 'OPAQUE',
      reason: `It nests more than ${MAX_DEPTH} levels deep.`,
    });
    expect(classOf(nest(20_000))).toBe('OPAQUE');
  });
});

describe('size', () => {
  it('finds a write at the end of the longest line allowed', () => {
    expect(classOf(`${`echo ${'a'.repeat(1017)}; `.repeat(1023)}git push`)).toBe('GIT_WRITE');
  });

  it('reads a long here-document as data', () => {
    expect(classOf(`cat > notes.md <<'EOF'\n${'git push\n'.repeat(100_000)}EOF`)).toBe('NOT_GIT');
  });

  it.each([
    ['a longer line', 'a'.repeat(LIMITS.textBytes + 1)],
    ['thousands of open here-documents', `cat ${'<<A '.repeat(100_000)}`],
    [
      'aliases that multiply',
      `${[...'abcdefghijklmnopqrstuvwxy'].map((name, index) => `alias ${name}='${`${'bcdefghijklmnopqrstuvwxyz'[index]};`.repeat(4)}'`).join('\n')}\na`,
    ],
    ['thousands of open substitutions', '"$('.repeat(300_000)],
    ['more commands than the stated limit', `${'ls; '.repeat(MAX_STEPS)}git push`],
    ['a variable that doubles', `a=aaaaaaaa; ${'a=$a$a; '.repeat(40)}`],
    ['a NUL', 'git sta\0tus'],
  ])('calls %s OPAQUE', (_, command) => expect(classOf(command)).toBe('OPAQUE'));
});

describe('the reason', () => {
  it('names the first write', () => {
    expect(classifyCommand('git status && git push && git tag v1').reason).toBe(
      '`git push` publishes to a remote.',
    );
  });

  it('is one short printable line, whatever the command holds', () => {
    const commands = fc
      .tuple(fc.constantFrom('git ', 'rm .git/', 'git --', ''), fc.string({ unit: 'binary', size: 'medium' }))
      .map(([start, text]) => start + quote(text));
    fc.assert(
      fc.property(commands, (command) => /^[^\p{C}]{10,160}$/u.test(classifyCommand(command).reason)),
      SEEDED,
    );
  });
});
