import type { Fields } from '../domain/transfer/records.ts';
import type { Client } from './database.ts';
import { withNumbers } from './rows.ts';

/*
 * A mind that is being imported has no keys, and a name with a control character, which no caller can
 * send. So it can be filled in many small commits, and appears whole in the one that renames it.
 */
const HIDDEN = '\t';
const ABANDONED = `${HIDDEN}abandoned `;
const stagedName = (name: string) => `${HIDDEN}importing ${name}`;

export type MindRow = Omit<Fields<'mind'>, 'format' | 'version' | 'lines'>;

export async function listWholeMinds(db: Client): Promise<(MindRow & { id: number })[]> {
  const rows = await db.mind.findMany({ orderBy: { id: 'asc' } });
  return rows.filter(({ name }) => !name.startsWith(HIDDEN)).map(withNumbers);
}

/** Takes over from an earlier import under the same name, whether that one was killed or still runs. */
export async function stageMind(db: Client, mind: MindRow): Promise<number> {
  const name = stagedName(mind.name);
  await db.$executeRaw`UPDATE "Mind" SET "name" = ${ABANDONED} || CAST("id" AS TEXT) WHERE "name" = ${name}`;
  return (await db.mind.create({ data: { ...mind, name }, select: { id: true } })).id;
}

export const isStaged = async (db: Client, id: number, name: string) =>
  (await db.mind.count({ where: { id, name: stagedName(name) } })) > 0;

export async function publishMind(db: Client, id: number, name: string): Promise<void> {
  await db.mind.updateMany({ where: { id }, data: { name } });
}

export async function abandonMind(db: Client, id: number, name: string): Promise<void> {
  await db.mind.updateMany({ where: { id, name: stagedName(name) }, data: { name: `${ABANDONED}${id}` } });
}

export async function listAbandonedMindIds(db: Client): Promise<number[]> {
  const rows = await db.mind.findMany({ select: { id: true, name: true } });
  return rows.filter(({ name }) => name.startsWith(ABANDONED)).map(({ id }) => id);
}

export async function removeMind(db: Client, id: number): Promise<void> {
  await db.mind.deleteMany({ where: { id } });
}
