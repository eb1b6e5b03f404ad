import { isoTime, oneLine } from '../../domain/text.ts';
import { keyService, type NewKey } from '../../services/keys.ts';
import { withStore } from './database.ts';

export async function createKey(key: NewKey): Promise<void> {
  console.log(await withStore((store) => keyService(store).create(key)));
}

export async function listKeys({ mind, json }: { mind?: string; json?: boolean }): Promise<void> {
  const keys = (await withStore((store) => keyService(store).list(mind))).map((key) => ({
    id: key.id,
    mind: key.mind.name,
    role: key.role.toLowerCase(),
    name: key.label,
    createdAt: isoTime(key.createdAt),
    revokedAt: key.revokedAt === null ? null : isoTime(key.revokedAt),
  }));
  if (json) {
    console.log(JSON.stringify(keys));
    return;
  }
  const width = (column: 'mind' | 'name') => Math.max(...keys.map((key) => key[column].length));
  const [mindWidth, nameWidth] = [width('mind'), width('name')];
  for (const { id, mind, role, name, createdAt, revokedAt } of keys) {
    const state = revokedAt === null ? `created ${createdAt}` : `revoked ${revokedAt}`;
    console.log(
      [id, oneLine(mind).padEnd(mindWidth), role.padEnd(8), oneLine(name).padEnd(nameWidth), state].join(
        '  ',
      ),
    );
  }
}

export async function revokeKey(idOrKey: string): Promise<void> {
  const { id, label, mind } = await withStore((store) => keyService(store).revoke(idOrKey));
  console.log(`Revoked ${id} (${oneLine(label)}) of mind ${oneLine(mind.name)}.`);
}
