import { Refusal } from '../../domain/errors.ts';
import { identifier } from '../../domain/input.ts';
import { quoted } from '../../domain/text.ts';
import type { Client } from '../../store/database.ts';
import { listWholeMinds } from '../../store/staged-minds.ts';

export async function requireMind(db: Client, rawName: string) {
  const name = identifier('mind', rawName);
  const mind = (await listWholeMinds(db)).find((candidate) => candidate.name === name);
  if (!mind) {
    throw new Refusal('NOT_FOUND', `There is no mind ${quoted(name)}. "worklog key list" shows the minds.`);
  }
  return mind;
}
