// For the installers' checks of what keeps a harness from running hooks that are installed correctly.
import { messageOf } from '../../client/errors.ts';
import type { Fields } from '../../client/harness-input.ts';
import { readSettingsFile } from './settings-file.ts';
import { parseSettings } from './settings-text.ts';

export const isOn = (value: unknown) => /^(?:1|true|yes|on)$/i.test(String(value).trim());
export const isMac = process.platform === 'darwin';

export async function readAll(
  paths: readonly string[],
  allowsComments: boolean,
): Promise<[string, Fields][]> {
  const read = async (path: string): Promise<[string, Fields]> => {
    try {
      return [path, parseSettings(await readSettingsFile(path), { allowsComments })];
    } catch (cause) {
      throw new Error(`${path} cannot be read. ${messageOf(cause)}`, { cause });
    }
  };
  return Promise.all(paths.map(read));
}

export function refuseSwitches(names: readonly string[], variables: Fields, where: string): void {
  const name = names.find((candidate) => isOn(variables[candidate]));
  if (name) throw new Error(`${name} is set in ${where}, which turns the hooks off.`);
}
