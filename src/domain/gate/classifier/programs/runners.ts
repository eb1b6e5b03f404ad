import type { Rule } from '../inspection.ts';
import { optionParser } from '../options.ts';
import { wordTable } from '../words.ts';
import { editsOperands } from './file-editors.ts';
import { inspectPossibleCli, inspectUninstall } from './self-approval.ts';
import { takesScripts, wrapper } from './wrappers.ts';

/** A program that runs a command under some of its verbs, such as `uv run`. */
function underVerb(verbs: Record<string, Rule>, valued = ''): Rule {
  const rules = wordTable(verbs);
  const parse = optionParser({ valued, stopsAtOperand: true });
  return (args, line, program) => {
    const [verb = '', ...rest] = parse(args).operands;
    rules.get(verb)?.(rest, line, program);
  };
}

const plain = wrapper({});
const packageBinary = wrapper({ valued: '-p -w --package --workspace --prefix', scripts: '-c --call' });
const pythonTool = wrapper({
  valued:
    '-p -n -w --python --with --from --spec --project --directory --extra --group --package --env-file --name',
});
const CONTAINER_OPTIONS = `-e -v -w -u -p -c -n -h -l -m --env --env-file --volume --volumes-from --workdir --user
  --name --network --net --publish --expose --mount --tmpfs --platform --entrypoint --container --namespace
  --context --label --memory --cpus --gpus --device --shm-size --ulimit --cap-add --cap-drop --security-opt
  --add-host --hostname --dns --link --restart --pull --ipc --pid --log-driver --log-opt --group-add --image`;
const parseContainer = optionParser({ valued: CONTAINER_OPTIONS, stopsAtOperand: true });
const containerCommand = wrapper({ valued: CONTAINER_OPTIONS, operands: 1 });
const container: Rule = (args, line, program) => {
  const parsed = parseContainer(args);
  const [entrypoint] = parsed.values('--entrypoint');
  if (entrypoint) line.runs([entrypoint, ...parsed.operands.slice(1)]);
  else containerCommand(args, line, program);
};
const COMPOSE_OPTIONS = '-f -p --file --project-name --profile --env-file';
const compose = underVerb({ 'run exec': container }, COMPOSE_OPTIONS);

/** Package managers, environment loaders, containers and task runners. */
export const RUNNERS: Record<string, Rule> = {
  'npx pnpx bunx': packageBinary,
  uvx: pythonTool,
  'npm pnpm yarn bun lerna': (args, line, program) => {
    packageManager(args, line, program);
    inspectUninstall(args, line, program);
    // As in `npm run cli -- approvals approve`.
    inspectPossibleCli(
      args.slice(args[0] === 'run' ? 1 : 0).filter((arg) => arg !== '--'),
      line,
    );
    if (program === 'bun' && /^(?:-e|-p|--eval|--print)$/.test(args[0] ?? '')) line.runs(['node', ...args]);
    // These also run an installed binary by its name alone, as in `yarn release-it`.
    if (/^(?:pnpm|yarn|bun)$/.test(program) && !/^(?:install|link|patch|unlink|env)$/.test(args[0] ?? '')) {
      line.guesses(() => plain(args[0] === 'run' ? args.slice(1) : args, line, program));
    }
  },
  'uv poetry pipenv pipx pdm hatch rye pixi conda mamba micromamba': underVerb({ run: pythonTool }),
  'bundle rbenv pyenv asdf volta devbox': underVerb({ 'exec run': plain }),
  'op doppler infisical dotenvx aws-vault nix': (args, line) => {
    const start = args.findIndex((arg) => arg === '--' || arg === '--command');
    if (start >= 0) line.runs(args.slice(start + 1));
  },
  direnv: underVerb({ exec: wrapper({ operands: 1 }) }),
  'docker podman nerdctl kubectl oc': underVerb(
    { 'run exec': container, 'compose container': compose },
    '-n -H --namespace --context --host',
  ),
  'docker-compose': compose,
  'nix-shell': (args, line) => {
    const script = args.findIndex((arg) => arg === '--run' || arg === '--command');
    if (script >= 0) line.runsScript(args[script + 1] ?? '');
  },
  [`tmux screen concurrently hyperfine nodemon watchexec chokidar cross-env-shell vagrant gcloud fly flyctl
    heroku ansible mise adb`]: takesScripts,
  expect: (args, line, program) =>
    takesScripts(
      args.map((arg) => arg.replaceAll('spawn ', '')),
      line,
      program,
    ),
  make: (args, line) => {
    // Only a makefile on standard input can be read. Its recipes are the lines that start with a tab.
    const recipes = args.includes('-') ? line.input?.text.match(/(?<=^\t[@-]?)[^@-].*/gm) : undefined;
    if (recipes) line.guesses(() => line.runsScript(recipes.join('\n')));
  },
  'vim nvim vi ex': (args, line, program) => {
    editsOperands(args, line, program);
    for (const arg of args)
      if (/^[+:]?(?:silent )?!/.test(arg)) line.runsScript(arg.slice(arg.indexOf('!') + 1));
  },
  java: (args, line) => {
    const jar = args.findIndex((arg) => /(?:^|\/)bfg[\d.-]*\.jar$/.test(arg));
    if (jar >= 0) line.runs(['bfg', ...args.slice(jar + 1)]);
  },
  'start-process': (args, line) =>
    line.runsScript(
      [
        'start-process',
        ...args.map((arg) => (/^-\w+$/.test(arg) ? arg : `'${arg.replaceAll("'", "''")}'`)),
      ].join(' '),
      'powershell',
    ),
};

const packageManager = underVerb(
  { 'exec x dlx': packageBinary },
  '-C -F --dir --filter --prefix --cwd --workspace',
);
