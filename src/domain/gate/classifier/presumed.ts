import { programName, UNKNOWN, wordList, wordTable } from './words.ts';

/** Run-time text that is taken for what its source says: it is as far from git as a script on disk is. */

const TOOLS =
  wordList(`python pip pytest uv poetry node npm npx pnpm yarn bun deno tsc make cmake ninja cc cxx gcc clang
  go cargo rustc java mvn gradle ruby bundle php dotnet docker kubectl adb psql chrome ffmpeg worklog`);
const TOOL_VARIABLE = /^(?:[a-z\d]+_)*?([a-z]+?)[\d_]*?(?:_?(?:bin|exe|exec|executable|cmd)|_path)?$/;

const someCopyOf = (program: string) => (TOOLS.has(program) ? `/${UNKNOWN}/${program}` : undefined);

/** A stand-in for the build tool or interpreter that a path names. */
const toolAt = (path: string) =>
  /[^\w./\\:~$@+\uffff-]|\.git\b/.test(path) ? undefined : someCopyOf(programName(path));

/** The same for the name of a variable, such as `PYTHON`, `VENV_PY` or `NODE_BIN`. */
export function toolNamedBy(variable: string): string | undefined {
  const name = variable.length > 32 ? '' : (TOOL_VARIABLE.exec(variable.toLowerCase())?.[1] ?? '');
  return someCopyOf(name === 'py' ? 'python' : name);
}

/** Stands for shell code that only sets up the environment. Its second character is never assigned either. */
export const ENVIRONMENT_SETUP = `${UNKNOWN}\ufdd0`;

/** By program, the first operands with which it prints such code. */
const PRINTS_SETUP = wordTable({
  'mise rtx': /^(?:activate|env|hook-env)\b/,
  'pyenv rbenv nodenv goenv jenv plenv zoxide starship': /^(?:virtualenv-)?init\b/,
  'fnm opam docker-machine go': /^env\b/,
  'brew devbox': /^(?:global )?shellenv\b/,
  direnv: /^(?:export|hook)\b/,
  'conda mamba micromamba': /^shell[. ](?:\w+ )?(?:hook|activate)\b/,
  'poetry pdm': /^v?env activate\b/,
  pixi: /^shell-hook\b/,
  flox: /^activate$/,
  nix: /^print-dev-env\b/,
  minikube: /^(?:docker|podman)-env\b/,
  luarocks: /^path\b/,
  aws: /^configure export-credentials\b/,
  'ssh-agent dircolors path_helper': /^$/,
});

export function printsSetup([path = '', ...args]: readonly string[]): boolean {
  const operands = args.filter((arg) => !arg.startsWith('-')).join(' ');
  const isPlain = !args.includes('--') && !/[^\w .,:/=~@-]/.test(operands);
  return isPlain && (PRINTS_SETUP.get(programName(path))?.test(operands) ?? false);
}

/** What several alternatives all are, if that is set-up code or one tool. */
export function presumedOf(values: readonly string[]): string | undefined {
  const [first, ...others] = values.map((value) => (value === ENVIRONMENT_SETUP ? value : toolAt(value)));
  return others.every((other) => other === first) ? first : undefined;
}
