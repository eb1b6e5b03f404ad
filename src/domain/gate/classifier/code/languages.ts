import { wordList } from '../word-list.ts';

export interface Language {
  comment: string;
  /** Functions that start a process. */
  spawners: ReadonlySet<string>;
  /** They count only in code that matches, since `run` and `exec` have other meanings too. */
  canSpawn: RegExp;
  /** Functions that run a string as code. */
  evaluators: ReadonlySet<string>;
  /** A slash can open a regular expression. */
  hasRegexLiterals?: boolean;
  /** A backtick string is a shell command. */
  backticksRun?: boolean;
  /** A string beside a `|` is a shell command. */
  pipesRun?: boolean;
}

export const PYTHON: Language = {
  comment: '#',
  spawners:
    wordList(`run call check_call check_output Popen getoutput getstatusoutput system popen spawn execvp
    execlp create_subprocess_exec create_subprocess_shell`),
  canSpawn: /subprocess|pexpect|\bpty\b|(?<!platform\.)\b(?:system|popen|exec[lv]p)\b/,
  evaluators: wordList('exec eval'),
};

export const JAVASCRIPT: Language = {
  comment: '//',
  spawners: wordList(
    'exec execSync execFile execFileSync spawn spawnSync execa execaSync execaCommand Command $',
  ),
  canSpawn: /child_process|execa|shelljs|\bzx\b|\b(?:Bun|bun|Deno)\b|\$`/,
  evaluators: wordList('eval'),
  hasRegexLiterals: true,
};

/** Perl, Ruby, PHP, Lua and R, which all start processes much as C does. */
export const SHELL_LIKE: Language = {
  comment: '#',
  spawners: wordList(`system system2 exec spawn popen popen3 capture2 capture2e capture3 shell_exec passthru
    proc_open execute script cmd`),
  canSpawn: /(?:)/,
  evaluators: wordList(),
  hasRegexLiterals: true,
  backticksRun: true,
};

export const AWK: Language = {
  comment: '#',
  spawners: wordList('system'),
  canSpawn: /(?:)/,
  evaluators: wordList(),
  hasRegexLiterals: true,
  pipesRun: true,
};
