import type { Rule } from '../inspection.ts';
import { optionParser } from '../options.ts';
import { wordList } from '../words.ts';

interface FrontEnd {
  /** The forms that change no repository: a verb, or `noun:verb`. `noun:` is the noun alone, and `:` the bare program. */
  reads: string;
  /** Options that take a value and may stand before the verb. */
  valued?: string;
}

/** Reads that the first two words do not tell from a write. */
const LONGER_READS =
  /^(?:jj git remote list|jj resolve (?:-l|--list)|but pull (?:-c|--check)|(?:stg branch|sl (?:shelve|bookmarks?)) (?:-l|--list))$/;
const ASKS_FOR_HELP = /^(?:-h|--help)$/;

/** Front ends keep gaining verbs and take aliases, so their reads are listed and all the rest counts as a write. */
function frontEnd({ reads, valued = '' }: FrontEnd): Rule {
  const readingForms = wordList(`help version completion completions ${reads}`);
  const parse = optionParser({ valued });
  return (args, line, program) => {
    const { operands, options } = parse(args);
    const [noun = '', verb = ''] = operands;
    // A `--help` that follows another option may be that option's value.
    const asksForHelp = options.length === 1 && ASKS_FOR_HELP.test(args.at(-1) ?? '') && !args.includes('--');
    if (asksForHelp || args.join() === '--version' || LONGER_READS.test([program, ...args].join(' '))) return;
    // An option can make a bare noun write, as in `stg branch --delete`.
    const isBareNounWithOptions = noun !== '' && verb === '' && options.some(({ name }) => name !== '--json');
    if (readingForms.has(noun) || (readingForms.has(`${noun}:${verb}`) && !isBareNounWithOptions)) return;
    line.writesGit(`${program} ${noun} ${verb}`.trim());
  };
}

export const stackOfForge = frontEnd({ reads: ': view list ls', valued: '-R --repo' });

/** Programs that manage git repositories under a command line of their own. */
export const FRONT_ENDS: Record<string, Rule> = {
  jj: frontEnd({
    valued: '-R --repository --at-operation --at-op --color --config --config-file -r -T -n',
    reads: `: log status st diff show evolog obslog interdiff root files cat file:list file:show file:annotate
      file:search bookmark:list bookmark:l b:list b:l branch:list tag:list tag:l op:log op:show op:diff
      operation:log operation:show operation:diff config:get config:list config:path git:root workspace:list
      workspace:root sparse:list util:completion util:markdown-help util:config-schema`,
  }),
  sl: frontEnd({
    valued: '-R --repository --cwd --config --color --pager',
    reads: `: status st log diff d show smartlog sl ssl annotate blame cat files grep root summary whereami id
      identify journal paths: bookmark: bookmarks: config: githelp pr:list`,
  }),
  gt: frontEnd({
    valued: '--cwd',
    reads: `: log l ls ll info state status diff parent children trunk: docs guide changelog dash auth feedback
      branch:info b:i bi`,
  }),
  but: frontEnd({
    valued: '-C --current-dir --format',
    reads: `: status st stf log diff show oplog: oplog:list branch: branch:list branch:show base:check config:
      alias: alias:list skill:check`,
  }),
  stg: frontEnd({
    valued: '-C',
    reads: ': series show top next prev id files patches diff status log name branch:',
  }),
  spr: frontEnd({ reads: ': status s st list check' }),
  ghstack: frontEnd({ reads: 'status rage log' }),
  'git-spice': frontEnd({ valued: '-C --dir', reads: ': log l ls ll auth shell branch:diff' }),
  'git-town': frontEnd({ reads: ': branch config: diff-parent status: runlog' }),
  ghq: frontEnd({ reads: ': list root' }),
  scalar: frontEnd({ valued: '-C -c', reads: ': list diagnose' }),
};
