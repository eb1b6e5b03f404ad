import { existsSync } from 'node:fs';
import { isoTime, oneLine, quoted } from '../../domain/text.ts';
import { keyService, type NewKey } from '../../services/access/keys.ts';
import { wholeId } from '../id-start.ts';
import { configuredSqlitePath, withStore } from './database.ts';

/** In the wrong folder a key command would otherwise work on a new, empty database without a word. */
function withKeys<Result>(work: (keys: ReturnType<typeof keyService>) => Promise<Result>): Promise<Result> {
  const path = configuredSqlitePath();
  if (path !== null && !existsSync(path)) {
    console.error(`Making a new database at ${path}. If your server uses another, set WORKLOG_DATABASE_URL.`);
  }
  return withStore((store) => work(keyService(store)));
}

export async function createKey(key: NewKey): Promise<void> {
  await withKeys(async (keys) => {
    const minds = new Set((await keys.list(null)).map(({ mind }) => quoted(mind.name)));
    const isNewMind = (await keys.list(key.mind)).length === 0;
    console.log(await keys.create(key));
    if (!isNewMind) return;
    const others = minds.size > 0 ? ` It shares nothing with ${[...minds].join(', ')}.` : '';
    console.error(`Made the new mind ${quoted(key.mind)}.${others}`);
  });
}

const timeOf = (time: number | null) => (time === null ? null : isoTime(time));

export async function listKeys({ mind, json }: { mind?: string; json?: boolean }): Promise<void> {
  const keys = (await withKeys((keys) => keys.list(mind))).map((key) => ({
    id: key.id,
    mind: key.mind.name,
    role: key.role.toLowerCase(),
    name: key.label,
    createdAt: isoTime(key.createdAt),
    expiresAt: timeOf(key.expiresAt),
    lastUsedAt: timeOf(key.lastUsedAt),
    revokedAt: timeOf(key.revokedAt),
  }));
  if (json) {
    console.log(JSON.stringify(keys));
    return;
  }
  const padded = (column: 'mind' | 'name', text: string) =>
    oneLine(text).padEnd(Math.max(...keys.map((key) => key[column].length)));
  for (const { id, mind, role, name, createdAt, expiresAt, lastUsedAt, revokedAt } of keys) {
    const facts = [
      revokedAt ? `revoked ${revokedAt}` : `created ${createdAt}`,
      lastUsedAt ? `last used ${lastUsedAt}` : 'no use seen',
      expiresAt && !revokedAt && `${Date.parse(expiresAt) > Date.now() ? 'expires' : 'expired'} ${expiresAt}`,
    ];
    console.log(
      [id, padded('mind', mind), role.padEnd(8), padded('name', name), ...facts].filter(Boolean).join('  '),
    );
  }
}

export async function revokeKey(idOrKey: string): Promise<void> {
  const { id, label, mind } = await withKeys(async (keys) =>
    keys.revoke(wholeId(idOrKey, await keys.list(undefined))),
  );
  console.log(`Revoked ${id} (${oneLine(label)}) of mind ${oneLine(mind.name)}.`);
}
