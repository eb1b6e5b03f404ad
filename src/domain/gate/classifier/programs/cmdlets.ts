import type { Inspection } from '../inspection.ts';
import { joinPath } from '../paths.ts';
import { windowsArguments } from '../shell/parse-powershell.ts';
import { standInFor } from '../variables.ts';
import { isKnown, UNKNOWN, wordList, wordTable } from '../words.ts';

/** PowerShell's own commands, and the .NET methods that start processes, run code or write files. */

/** Parameters that take no value. Any other takes the next argument. */
const SWITCHES = [
  ...wordList(`force recurse confirm whatif verbose debug passthru nonewline append noclobber wait nonewwindow raw
    usebasicparsing file directory hidden container resolve notypeinformation asbytestream skipcertificatecheck
    skiphttperrorcheck usedefaultcredentials usenewenvironment loaduserprofile`),
];

/** A cmdlet's arguments. A parameter may be written in any case and cut to a prefix. */
class Parameters {
  readonly positional: (readonly string[])[] = [];
  readonly #named: [name: string, values: readonly string[]][] = [];

  constructor(args: readonly (readonly string[])[]) {
    for (let index = 0; index < args.length; index++) {
      const [first = '', ...rest] = args[index] ?? [];
      const [, written, attached] = /^[-–—―]([a-z]\w*)(?::(.*))?$/is.exec(first) ?? [];
      const name = written?.toLowerCase();
      if (name === undefined) this.positional.push(args[index] ?? []);
      else if (attached) this.#named.push([name, [attached, ...rest]]);
      else if (attached === '' || !isSwitch(name)) this.#named.push([name, args[++index] ?? []]);
    }
  }

  /** The values of the parameter with one of these names, or else of the next positional argument. */
  take(names: string): readonly string[] {
    return this.named(names) ?? this.positional.shift() ?? [];
  }

  named(names: string): readonly string[] | undefined {
    const full = names.split(' ');
    return this.#named.find(([written]) => full.some((name) => name.startsWith(written)))?.[1];
  }
}

/** `-rf` is no switch of PowerShell's, but `rm` may be the Unix program. */
const isSwitch = (name: string) =>
  /^(?:rf|fr|p)$/.test(name) || SWITCHES.some((full) => full.startsWith(name));

/** Returns what is known of the cmdlet's output. */
type Cmdlet = (parameters: Parameters, line: Inspection) => string | undefined;

const PATH = 'path literalpath filepath lp pspath';
const inputOf = (line: Inspection) => line.input?.text ?? UNKNOWN;

/** The paths that a cmdlet is given, or else those that arrive through the pipeline. */
function pathsOf(parameters: Parameters, line: Inspection): readonly string[] {
  const paths = parameters.take(PATH);
  return paths.length > 0 ? paths : inputOf(line).split('\n');
}

function writesFiles(paths: readonly string[], line: Inspection): undefined {
  for (const path of paths) line.writesFile(path);
}

const writesContent: Cmdlet = (parameters, line) => {
  const paths = parameters.take(PATH);
  const content = parameters.take('value inputobject').join('\n') || inputOf(line);
  for (const path of paths) line.rememberFile(path, content);
  return writesFiles(paths, line);
};

function evaluates(code: string, line: Inspection): undefined {
  if (!isKnown(code)) line.hides('It evaluates text that is known only at run time.');
  line.withInput(undefined, () => line.runsScript(code, 'powershell'));
}

function startsProcess(program: string, commandLine: string, line: Inspection): undefined {
  // An address or a document opens in the program that is registered for it.
  if (!/^https?:/.test(program)) line.runs([program, ...windowsArguments(commandLine)]);
}

function changesDirectory(path: string | undefined, line: Inspection): undefined {
  line.runs(path === undefined ? ['popd'] : ['cd', path]);
}

const passesInput: Cmdlet = (_parameters, line) => standInFor([UNKNOWN, inputOf(line)]);

/** These write no file and start nothing, so they may stand beside read-only git in a GIT_READ. */
const FILTER_CMDLETS = wordTable<Cmdlet>({
  'select-object select where-object where ? sort-object sort': passesInput,
  [`select-string sls measure-object measure out-null out-host write-host format-table ft format-list fl
    get-location gl pwd test-path`]: () => UNKNOWN,
  'out-string convertto-json': (parameters, line) =>
    parameters.take('inputobject').join('\n') || inputOf(line),
  'write-output echo write': (parameters) => parameters.positional.flat().join('\n'),
  'get-content gc cat type': (parameters, line) => line.recallFile(parameters.take(PATH).join()),
  'set-location cd chdir push-location pushd': (parameters, line) =>
    changesDirectory(parameters.take(PATH)[0] ?? '~', line),
  'pop-location popd': (_parameters, line) => changesDirectory(undefined, line),
  'join-path': (parameters) =>
    [...parameters.take(PATH), ...parameters.take('childpath'), ...parameters.positional.flat()].join('/'),
  'resolve-path rvpa convert-path get-item gi': (parameters) => parameters.take(PATH).join('\n') || UNKNOWN,
});

const CMDLETS = wordTable<Cmdlet>({
  'foreach-object foreach %': passesInput,
  'get-childitem gci ls dir': (parameters) =>
    standInFor([UNKNOWN, ...parameters.take(PATH), ...parameters.take('filter include')]),
  'get-command gcm': (parameters) => `${UNKNOWN}/${parameters.take('name').join(UNKNOWN) || UNKNOWN}`,
  'remove-item ri rm del erase rd rmdir clear-content clc clear-item set-itemproperty sp set-item si set-acl':
    (parameters, line) => {
      const paths = [...pathsOf(parameters, line), ...parameters.positional.flat()];
      for (const path of paths) line.removesFrom(path);
      return writesFiles(paths, line);
    },
  'move-item mi mv move rename-item rni ren': (parameters, line) =>
    writesFiles([...pathsOf(parameters, line), ...parameters.take('destination newname')], line),
  'copy-item cpi cp copy expand-archive': (parameters, line) => {
    const sources = pathsOf(parameters, line);
    line.runs(['cp', '--', ...sources, parameters.take('destinationpath')[0] ?? '.']);
    return undefined;
  },
  'new-item ni': (parameters, line) => {
    const name = parameters.named('name') ?? [];
    const paths = parameters.take(PATH);
    const targets = (paths.length > 0 ? paths : ['.']).map((path) => [path, ...name].join('/'));
    const isDirectory = /^d/i.test(parameters.named('itemtype type')?.[0] ?? '');
    line.runs([isDirectory ? 'mkdir' : 'touch', '--', ...targets]);
    return undefined;
  },
  'set-content sc add-content ac out-file tee-object tee export-csv export-clixml': writesContent,
  'invoke-expression iex': (parameters, line) =>
    evaluates(parameters.take('command').join(' ') || inputOf(line), line),
  'start-process saps start': (parameters, line) => {
    const [program = UNKNOWN] = parameters.take('filepath path');
    const commandLine = [...parameters.take('argumentlist args'), ...parameters.positional.flat()].join(' ');
    writesFiles(parameters.named('redirectstandardoutput') ?? [], line);
    const { directory } = line;
    line.directory = joinPath(directory, parameters.named('workingdirectory')?.[0] ?? '');
    startsProcess(program, commandLine, line);
    line.directory = directory;
    return undefined;
  },
  'invoke-command icm start-job sajb start-threadjob': (parameters, line) => {
    if (
      !parameters.named('scriptblock')?.every(isKnown) &&
      !parameters.positional.flat().includes('{}') &&
      !parameters.named('filepath')
    ) {
      line.hides('The block that it runs is known only at run time.');
    }
    return undefined;
  },
  'invoke-webrequest iwr invoke-restmethod irm': (parameters, line) => {
    const option = (name: string, values: readonly string[] = []) => values.flatMap((value) => [name, value]);
    const files = parameters.named('infile')?.map((file) => `@${file}`);
    line.runs([
      'curl',
      ...option('-X', parameters.named('method')),
      ...option('-d', parameters.named('body') ?? files ?? (line.input && [line.input.text])),
      ...option('-o', parameters.named('outfile')),
      ...parameters.take('uri'),
    ]);
    return undefined;
  },
  'set-alias sal new-alias nal': (parameters, line) => {
    const [name = UNKNOWN] = parameters.take('name');
    if (!isKnown(name)) line.hides('It defines an alias whose name is known only at run time.');
    line.aliases.set(name.toLowerCase(), parameters.take('value')[0] ?? UNKNOWN);
    return undefined;
  },
});

/** By PowerShell's naming rules, cmdlets with these verbs take their arguments as data. */
const TAKES_DATA =
  /^(?:get|test|write|select|format|convert\w*|measure|compare|split|group|stop|wait)-[a-z]+$/;

/** The cmdlet that a name means, where it can also mean a program. */
function cmdletName(path: string, args: readonly string[]): string {
  const name = path.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, '');
  // Sapling's users replace the alias `sl`, and only Windows PowerShell has the aliases `curl` and `wget`.
  if (name === 'sl' && args.length === 1 && /[\\/.~]/.test(args.join())) return 'set-location';
  const isWebAlias =
    /^(?:curl|wget)$/.test(name) && args.some((arg) => /^-(?:uri|method|body|outfile)$/i.test(arg));
  return isWebAlias ? 'invoke-webrequest' : name;
}

/** Inspects a cmdlet and returns what is known of its output, or returns nothing if `path` names none. */
export function inspectCmdlet(
  path: string,
  args: readonly (readonly string[])[],
  line: Inspection,
): string | undefined {
  const words = args.flat();
  const program = cmdletName(path, words);
  const cmdlet = FILTER_CMDLETS.get(program) ?? CMDLETS.get(program);
  if (!cmdlet && !TAKES_DATA.test(program)) return undefined;
  if (!FILTER_CMDLETS.has(program)) line.doesMore();
  line.commands.push({ program, args: words });
  let output: string | undefined;
  line.runs([path, ...words], () => {
    output = cmdlet?.(new Parameters(args), line);
  });
  // A file that is appended to itself doubles each time.
  line.chargeText(output?.length ?? 0);
  return output ?? UNKNOWN;
}

interface MethodCall {
  /** The class of a static method, in lower case and without `System.`. */
  typeName: string | undefined;
  receiver: string;
  member: string;
  args: readonly string[];
}

export function inspectMethod({ typeName = '', receiver, member, args }: MethodCall, line: Inspection): void {
  const [first = UNKNOWN, second = ''] = args;
  const method = `${typeName.split('.').at(-1)}::${member}`;
  line.doesMore();
  if (/^scriptblock::create$|::(?:invokescript|addscript|newscriptblock)$/.test(method)) {
    evaluates(first, line);
  } else if (/^(?:process::start|processstartinfo::new)$/.test(method) && args.length > 0) {
    startsProcess(first, second, line);
  } else if (
    /^(?:file|directory)::(?:write|append|delete|create|move|replace|set|openwrite)|^streamwriter::new$/.test(
      method,
    )
  ) {
    writesFiles(/move|replace/.test(member) ? [first, second] : [first], line);
    line.rememberFile(first, second);
  } else if (method === 'file::copy') {
    line.writesFile(second);
  } else if (member === 'delete' || member === 'moveto') {
    line.writesFile(receiver);
  } else if (member === 'run' || member === 'exec') {
    // WScript.Shell.
    line.guesses(() => line.runs(windowsArguments(first)));
  }
}
