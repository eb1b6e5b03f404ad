import { exec } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { messageOf } from '../../client/errors.ts';
import { fieldsOf, isFields, textOf } from '../../client/harness-input.ts';
import { shellLine } from '../../domain/gate/classifier/words.ts';
import { oneLine } from '../../domain/text.ts';
import { attempt } from '../local-state.ts';
import { NOT_WORKING } from '../moments/notices.ts';
import { entryPoint, findProgram, installedCommand, lastingLaunch, shellWord } from '../own-command.ts';
import { parseHookCommand } from './hook-file.ts';
import { filesReadIn, type Installer, type Project } from './installer.ts';
import { readSettingsFile } from './settings-file.ts';

export interface Finding {
  readonly check: 'server' | 'key' | 'hook' | 'record';
  readonly status: 'ok' | 'warn' | 'fail';
  readonly detail: string;
}

const PROBE_TIMEOUT_MS = 60_000;

/** Whether this user has the harness: its program, or the folder of its settings. */
export const isPresent = ({ program, home }: Installer, env: Project['env']) =>
  findProgram(program, env) !== undefined || existsSync(home(env));

/** A start event goes all the way to the server and changes nothing there. */
async function probe(name: string, command: string, { directory, env }: Project): Promise<void> {
  const running = promisify(exec)(command, {
    cwd: directory,
    env: { ...env, WORKLOG_THREAD: undefined },
    timeout: PROBE_TIMEOUT_MS,
  });
  const event = {
    hook_event_name: 'SessionStart',
    source: 'startup',
    session_id: `worklog-doctor-${name}`,
    cwd: directory,
  };
  // A command that ends without reading reports that through its exit code.
  running.child.stdin?.on('error', () => {}).end(JSON.stringify(event));
  const { stdout } = await running;
  const answer: unknown = attempt(() => JSON.parse(stdout));
  if (!isFields(answer)) throw new Error(`This prints no JSON answer: ${command}`);
  // Other messages, such as an offer of unfinished work, are no fault.
  const complaint = textOf(fieldsOf(answer).systemMessage);
  if (complaint?.includes(NOT_WORKING)) throw new Error(`It runs, and says: ${complaint}`);
}

/** This copy as any install wrote it, even under a Node that has been removed since. */
function isThisCopy(program: string): boolean {
  const folder = /^PATH='?(\/[^']*?)'?:"\$PATH" /.exec(program)?.[1];
  const launch = lastingLaunch();
  if (folder === undefined) return program === shellLine([process.execPath, ...entryPoint()]);
  const isSafeFolder = folder === launch.folder || !existsSync(folder);
  const forms = [['worklog'], ['node', ...entryPoint()]];
  return isSafeFolder && forms.some((words) => program === installedCommand({ folder, words }));
}

async function handlersIn({ hookFile }: Installer, files: readonly string[]) {
  const read = async (file: string) => {
    try {
      return hookFile.handlersIn(await readSettingsFile(file)).map((handler) => ({ ...handler, file }));
    } catch (cause) {
      throw new Error(`${file} cannot be read. ${messageOf(cause)}`, { cause });
    }
  };
  return (await Promise.all([...new Set(files)].map(read))).flat();
}

/** Throws what is wrong. Gives the files that hold our hooks, which may be none. */
async function verify(
  installer: Installer,
  project: Project,
  namedProgram: string | undefined,
): Promise<string[]> {
  const { harness, title, userFile, projectFiles } = installer;
  const { name } = harness;
  const ownFile = userFile(project.env);
  const where = project.directory === process.cwd() ? '' : ` --project ${shellWord(project.directory)}`;
  const install = (forUser: boolean) => `Run \`worklog hook install ${name}${forUser ? ' --user' : where}\``;

  const handlers = await handlersIn(installer, [ownFile, ...filesReadIn(installer, project)]);
  const files = [...new Set(handlers.map(({ file }) => file))];
  if (files.length === 0) {
    const [unread] = await handlersIn(installer, projectFiles({ ...project, directory: project.mainTop }));
    if (unread) throw new Error(`${title} does not read ${unread.file} from here. ${install(true)}.`);
    return [];
  }
  const missing = Object.keys(harness.events).filter((event) => !handlers.some((one) => one.event === event));
  const commands = new Set<string>();
  for (const { file, event, command, flaw } of handlers) {
    const { bare, program } = parseHookCommand(command);
    const reinstall = install(file === ownFile);
    // A project's settings may come from anyone, so none of their commands is run but ours or the named one.
    const isKnown = [namedProgram, 'worklog', 'npx worklog'].includes(program) || isThisCopy(program);
    if (file !== ownFile && !isKnown) {
      throw new Error(
        `${event} in ${file} runs another program: ${bare}. ${reinstall}, or name it with --command.`,
      );
    }
    if (flaw) throw new Error(`${event} in ${file} ${flaw}. Correct it, or remove it and install again.`);
    commands.add(bare);
  }
  if (missing.length > 0)
    throw new Error(`No hook runs on ${missing.join(', ')}. ${install(files.includes(ownFile))}.`);

  const [shared, local] = projectFiles(project);
  const gatesEverywhere = handlers.some(
    ({ file, event }) => (file === ownFile || file !== shared) && harness.events[event] === 'tool',
  );
  if (local && !gatesEverywhere)
    throw new Error(
      `${title} does not read ${shared} from a subfolder or a new worktree. ${install(false)}.`,
    );
  await installer.checkObstacles(project, files);
  for (const command of commands) await probe(name, command, project);
  return files;
}

/** Undefined if the harness has none of our hooks, for this user or this project. */
export async function checkHook(
  installer: Installer,
  project: Project,
  namedProgram: string | undefined,
): Promise<Finding | undefined> {
  try {
    const files = await verify(installer, project, namedProgram);
    const detail = `${installer.harness.name}, in ${files.join(' and ')}: It runs and reaches the server.`;
    return files.length > 0 ? { check: 'hook', status: 'ok', detail } : undefined;
  } catch (error) {
    return {
      check: 'hook',
      status: 'fail',
      detail: `${installer.harness.name}: ${oneLine(messageOf(error))}`,
    };
  }
}
