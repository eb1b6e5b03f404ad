import { upgradedCard } from '../domain/gate/released-cards.ts';
import type { Scope } from './database.ts';
import { type Row, select, sql } from './rows.ts';

/** Masks a thread's cards that 0.1 stored, and gives those of every release a risk. A card can be large, so it reads one at a time. */
export async function upgradeCardsOf(scope: Scope, threadId: string): Promise<void> {
  const { db, mindId } = scope;
  for (const { id } of await db.approval.findMany({ where: { mindId, threadId }, select: { id: true } })) {
    const [row] = await select<Row<'Approval'>>(
      scope,
      sql`SELECT * FROM "Approval" WHERE "mindId" = ${mindId} AND "id" = ${id}`,
    );
    const columns = row && upgradedCard(row);
    if (!columns) continue;
    const bytes = Buffer.byteLength([columns.command, columns.arguments, columns.purpose].join(''));
    await db.approval.updateMany({ where: { mindId, id }, data: { ...columns, bytes } });
  }
}
