import { chmod, mkdir, readFile, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { messageOf } from '../../client/errors.ts';
import type { Harness } from '../harness.ts';
import { opencodePlugin } from '../opencode-plugin.ts';
import { hookCommand, type Installation, withHooks } from './settings-text.ts';
import { TARGETS } from './targets.ts';

const BYTE_ORDER_MARK = '\ufeff';

export const settingsPath = (harness: Harness, project: string) =>
  resolve(project, TARGETS[harness.name].file);

/** Undefined if there is no such file. Bytes that are not UTF-8 are refused, as writing back would lose them. */
export async function readSettingsFile(path: string): Promise<{ mark: string; text: string } | undefined> {
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(await readFile(path));
    const mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
    return { mark, text: text.slice(mark.length) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Replaces the file atomically, following a symbolic link and keeping the permissions. */
async function replaceFile(link: string, text: string): Promise<void> {
  const path = await realpath(link);
  const { mode } = await stat(path);
  const draft = `${path}.${process.pid}.tmp`;
  await writeFile(draft, text, { mode, flush: true });
  await chmod(draft, mode);
  await rename(draft, path);
}

/** Merges our hooks into a project's settings. Says whether that changed the file. */
export async function installHooks(harness: Harness, project: string, installation: Installation) {
  const path = settingsPath(harness, project);
  try {
    await stat(project);
    const before = await readSettingsFile(path);
    const text =
      harness.name === 'opencode'
        ? opencodePlugin(hookCommand(harness, installation, true))
        : withHooks(harness, before?.text ?? '', installation);
    if (text === before?.text) return { path, changed: false };
    await mkdir(dirname(path), { recursive: true });
    await (before ? replaceFile(path, before.mark + text) : writeFile(path, text));
    return { path, changed: true };
  } catch (cause) {
    throw new Error(`${path} was left as it is. ${messageOf(cause)}`, { cause });
  }
}
