import { chmod, mkdir, readFile, realpath, rename, stat, writeFile } from 'node:fs/promises';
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

/** Writes atomically. It follows a symbolic link and keeps the permissions, unless `mode` gives others. */
export async function replaceFile(link: string, text: string, mode?: number): Promise<void> {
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
