import {
  access,
  chmod,
  constants,
  lstat,
  mkdir,
  readFile,
  readlink,
  realpath,
  rename,
  stat,
  writeFile,
} from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf } from '../../client/errors.ts';

const BYTE_ORDER_MARK = '\ufeff';

/** Undefined if there is no such file. Bytes that are not UTF-8 are refused, as writing back would lose them. */
export async function readExactly(path: string): Promise<string | undefined> {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(await readFile(path));
  } catch (error) {
    if (/^(?:ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** Empty if there is no such file. */
export const readSettingsFile = async (path: string) =>
  (await readExactly(path))?.replace(/^\ufeff/, '') ?? '';

const mayWrite = (path: string) =>
  access(path, constants.W_OK).then(
    () => true,
    () => false,
  );

/** The target of a dangling link at the path, or at a folder above it. Otherwise the nearest thing that exists. */
async function locate(path: string): Promise<{ dangling: string } | { real: string }> {
  const real = await realpath(path).catch(() => undefined);
  if (real) return { real };
  const isLink = (await lstat(path).catch(() => undefined))?.isSymbolicLink();
  return isLink ? { dangling: await readlink(path) } : locate(dirname(path));
}

/**
 * Why the file is not ours to write; null if it is. A rename would succeed on a read-only file or a dangling link,
 * but both mean that something else manages the file, as Nix or a dotfiles repository does.
 */
export async function whyUnwritable(path: string): Promise<string | null> {
  const found = await locate(path);
  if ('dangling' in found) return `It is behind a link to ${found.dangling}, which does not exist.`;
  const stats = await stat(found.real);
  // The superuser may write anything, so the mode is checked too.
  if (!(stats.mode & 0o222 && (await mayWrite(found.real)))) return `${found.real} is read-only.`;
  const folder = dirname(found.real);
  return stats.isDirectory() || (await mayWrite(folder)) ? null : `${folder} is read-only.`;
}

/** For a file that we could not write. */
export const byHand = (path: string, cause: string, text: string) =>
  `${path} was left as it is. ${cause}\nAdd this to it by hand:\n\n${text.trimEnd()}\n`;

/** Writes atomically. It follows a symbolic link and keeps the permissions, unless `mode` gives others. */
export async function replaceFile(link: string, text: string, mode?: number): Promise<void> {
  const cause = await whyUnwritable(link);
  if (cause) throw new Error(cause);
  const path = await realpath(link).catch(() => link);
  const permissions = mode ?? (await stat(path).catch(() => undefined))?.mode;
  const draft = `${path}.${process.pid}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, text, { mode: permissions, flush: true });
  if (permissions !== undefined) await chmod(draft, permissions);
  await rename(draft, path);
}

/** Says whether the edit changes the file, which is made if it is missing. */
export async function editFile(path: string, edit: (text: string) => string, { dryRun = false } = {}) {
  try {
    const before = (await readExactly(path)) ?? '';
    const mark = before.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
    const after = mark + edit(before.slice(mark.length));
    if (after !== before && !dryRun) await replaceFile(path, after);
    return after !== before;
  } catch (cause) {
    throw new Error(`${path} was left as it is. ${messageOf(cause)}`, { cause });
  }
}
