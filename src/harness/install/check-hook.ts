import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { messageOf } from '../../client/errors.ts';
import { fieldsOf, textOf } from '../../client/harness-input.ts';
import { oneLine } from '../../domain/text.ts';
import type { Harness } from '../harness.ts';
import { readSettingsFile, settingsPath } from './settings-file.ts';
import { findHandler, type InstalledHandler, parseSettings } from './settings-text.ts';
import { TARGETS } from './targets.ts';

export interface Finding {
  readonly check: 'server' | 'key' | 'hook';
  readonly status: 'ok' | 'warn' | 'fail';
  readonly detail: string;
}

const MATCH_ALL: readonly unknown[] = [undefined, '', '*', '.*'];
const PROBE_TIMEOUT_MS = 30_000;

const bareCommand = ({ fields }: InstalledHandler) =>
  String(fields.command).replace(/(?: --wait \d+[smhd]?)?(?: --no-record)?$/, '');

/** A start event goes all the way to the server and changes nothing there. */
async function probe(command: string, project: string): Promise<void> {
  const running = promisify(exec)(command, { cwd: project, timeout: PROBE_TIMEOUT_MS });
  const event = {
    hook_event_name: 'SessionStart',
    source: 'startup',
    session_id: 'worklog-doctor',
    cwd: project,
  };
  // A command that ends without reading reports that through its exit code.
  running.child.stdin?.on('error', () => {}).end(JSON.stringify(event));
  const complaint = textOf(fieldsOf(JSON.parse((await running).stdout)).systemMessage);
  if (complaint) throw new Error(`It runs, and says: ${complaint}`);
}

/** The command that an OpenCode plugin runs, as if it were a handler on every event. */
function pluginHandler(text: string): InstalledHandler | undefined {
  const command = /^const command = (".*");$/m.exec(text)?.[1];
  return command ? { path: [], fields: { command: JSON.parse(command) }, matcher: undefined } : undefined;
}

/** Throws what is wrong. False if the project has none of our handlers. */
async function verify(harness: Harness, project: string, program: string): Promise<boolean> {
  const file = await readSettingsFile(settingsPath(harness, project));
  const isPlugin = harness.name === 'opencode';
  const settings = isPlugin ? {} : parseSettings(file?.text ?? '', TARGETS[harness.name]);
  const handlers = Object.keys(harness.events).map(
    (name) =>
      [name, isPlugin ? pluginHandler(file?.text ?? '') : findHandler(harness, settings, name)] as const,
  );
  if (handlers.every(([, handler]) => !handler)) return false;
  if (TARGETS[harness.name].turnsHooksOff(settings)) throw new Error('The file turns all hooks off.');

  const reinstall = `Run \`worklog hook install ${harness.name}\``;
  // A project's settings may come from anyone, so no command is run but ours or the one that was named.
  const known = [program, 'worklog', 'npx worklog'].map((start) => `${start} hook ${harness.name}`);
  const commands = new Set<string>();
  for (const [name, handler] of handlers) {
    if (!handler) throw new Error(`${name} has no hook. ${reinstall}.`);
    if (!MATCH_ALL.includes(handler.matcher))
      throw new Error(`${name} has a matcher, so the hook misses some events. Remove it.`);
    const command = bareCommand(handler);
    if (!known.includes(command)) {
      throw new Error(`${name} runs another program: ${command}. ${reinstall}, or name it with --command.`);
    }
    commands.add(command);
  }
  for (const command of commands) await probe(command, project);
  return true;
}

export async function checkHook(
  harness: Harness,
  project: string,
  program: string,
): Promise<Finding | undefined> {
  const about = `${harness.name}, in ${TARGETS[harness.name].file}:`;
  try {
    if (!(await verify(harness, project, program))) return undefined;
    return { check: 'hook', status: 'ok', detail: `${about} It runs and reaches the server.` };
  } catch (error) {
    return { check: 'hook', status: 'fail', detail: `${about} ${oneLine(messageOf(error))}` };
  }
}
