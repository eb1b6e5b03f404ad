import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';

function refuseExisting(path: string): void {
  if (existsSync(path)) throw new Error(`${path} already exists. Name a new file.`);
}

async function syncFolder(path: string): Promise<void> {
  // Windows cannot open a folder, and needs no such step.
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/** Makes a file that only its owner can read. It has its name only once it is complete and on disk. */
export async function makeFile(
  name: string,
  fill: (emptyFile: string) => Promise<void> | void,
): Promise<void> {
  const path = resolve(name);
  refuseExisting(path);
  await mkdir(dirname(path), { recursive: true });
  const partial = `${path}.${randomBytes(4).toString('hex')}.partial`;
  const file = await open(partial, 'wx', 0o600);
  try {
    try {
      await fill(partial);
      await file.sync();
    } finally {
      await file.close();
    }
    refuseExisting(path);
    await rename(partial, path);
    await syncFolder(dirname(path));
  } finally {
    await rm(partial, { force: true });
  }
}
