import { exec } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../../client/errors.ts';
import { fieldsOf, isFields, textOf } from '../../client/harness-input.ts';
import { shellLine } from '../../domain/gate/classifier/words.ts';
import { oneLine } from '../../domain/text.ts';
import type { Harness } from '../harness.ts';
import { attempt } from '../local-state.ts';
import { opencodePlugin } from '../opencode-plugin.ts';
import { entryPoint, findProgram, installedCommand, lastingLaunch, shellWord } from '../own-command.ts';
import { OBSTACLE_CHECKS } from './obstacles.ts';
import { readSettingsFile } from './settings-file.ts';
import { type InstalledHandler, installedHandlers, parseHookCommand } from './settings-text.ts';
import { filesReadIn, type Project, TARGETS } from './targets.ts';

export interface Finding {
  readonly check: 'server' | 'key' | 'hook' | 'record';
  readonly status: 'ok' | 'warn' | 'fail';
  readonly detail: string;
}

const MATCH_ALL: readonly unknown[] = [undefined, '', '*', '.*'];
const PROBE_TIMEOUT_MS = 60_000;

/** Whether this user has the harness: its program, or the folder of its settings. */
export function isPresent({ name }: Harness, env: Project['env']): boolean {
  const { program, userFile } = TARGETS[name];
  const folder = dirname(userFile(env)).replace(/[\\/]plugins$/, '');
  return findProgram(program, env) !== undefined || existsSync(folder);
}

/** A start event goes all the way to the server and changes nothing there. */
async function probe({ name }: Harness, command: string, { directory, env }: Project): Promise<void> {
  const running = promisify(exec)(command, { cwd: directory, env, timeout: PROBE_TIMEOUT_MS });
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
  const complaint = textOf(fieldsOf(answer).systemMessage);
  if (complaint) throw new Error(`It runs, and says: ${complaint}`);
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

/** What would make the harness skip a handler, or go on without its answer. */
function flawOf(harness: Harness, { event, matcher, fields }: InstalledHandler): string | undefined {
  const moment = harness.events[event] ?? 'start';
  const { waitSeconds = 0 } = parseHookCommand(String(fields.command));
  if (!MATCH_ALL.includes(matcher)) return 'has a matcher, so it misses some events';
  if (fields.type !== 'command') return 'is not of the type "command"';
  const field = ['if', 'once', 'args', ...(moment === 'toolResult' ? [] : ['async', 'asyncRewake'])].find(
    (name) => fields[name],
  );
  if (field) return `has the field "${field}"`;
  if (
    moment === 'tool' &&
    Number(fields.timeout) <= TARGETS[harness.name].handlerFields(moment, waitSeconds).timeout
  )
    return 'times out before it stops waiting';
  return undefined;
}

async function handlersIn(harness: Harness, files: readonly string[]) {
  const read = async (file: string) => {
    try {
      const text = await readSettingsFile(file);
      return installedHandlers(harness, text).map((handler) => ({ ...handler, file, text }));
    } catch (cause) {
      throw new Error(`${file} cannot be read. ${messageOf(cause)}`, { cause });
    }
  };
  return (await Promise.all([...new Set(files)].map(read))).flat();
}

/** Throws what is wrong. Gives the files that hold our hooks, which may be none. */
async function verify(
  harness: Harness,
  project: Project,
  namedProgram: string | undefined,
): Promise<string[]> {
  const { name } = harness;
  const { title, userFile, projectFiles } = TARGETS[name];
  const ownFile = userFile(project.env);
  const where = project.directory === process.cwd() ? '' : ` --project ${shellWord(project.directory)}`;
  const install = (forUser: boolean) => `Run \`worklog hook install ${name}${forUser ? ' --user' : where}\``;

  const handlers = await handlersIn(harness, [ownFile, ...filesReadIn(name, project)]);
  const files = [...new Set(handlers.map(({ file }) => file))];
  if (files.length === 0) {
    const [unread] = await handlersIn(harness, projectFiles({ ...project, directory: project.mainTop }));
    if (unread) throw new Error(`${title} does not read ${unread.file} from here. ${install(true)}.`);
    return [];
  }
  const missing = Object.keys(harness.events).filter((event) => !handlers.some((one) => one.event === event));
  const commands = new Set<string>();
  for (const { file, text, ...handler } of handlers) {
    const command = String(handler.fields.command);
    const { bare, program } = parseHookCommand(command);
    const reinstall = install(file === ownFile);
    // A project's settings may come from anyone, so none of their commands is run but ours or the named one.
    const isKnown = [namedProgram, 'worklog', 'npx worklog'].includes(program) || isThisCopy(program);
    if (file !== ownFile && !isKnown) {
      throw new Error(
        `${handler.event} in ${file} runs another program: ${bare}. ${reinstall}, or name it with --command.`,
      );
    }
    const flaw = flawOf(harness, handler);
    if (flaw)
      throw new Error(
        `${handler.event} in ${file} ${flaw}. Correct it, or remove the handler and install again.`,
      );
    if (name === 'opencode' && text !== opencodePlugin(command))
      throw new Error(`${file} is not this version's plugin. ${reinstall}.`);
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
  await OBSTACLE_CHECKS[name](project, files);
  for (const command of commands) await probe(harness, command, project);
  return files;
}

/** Undefined if the harness has none of our hooks, for this user or this project. */
export async function checkHook(
  harness: Harness,
  project: Project,
  namedProgram: string | undefined,
): Promise<Finding | undefined> {
  try {
    const files = await verify(harness, project, namedProgram);
    const detail = `${harness.name}, in ${files.join(' and ')}: It runs and reaches the server.`;
    return files.length > 0 ? { check: 'hook', status: 'ok', detail } : undefined;
  } catch (error) {
    return { check: 'hook', status: 'fail', detail: `${harness.name}: ${oneLine(messageOf(error))}` };
  }
}
