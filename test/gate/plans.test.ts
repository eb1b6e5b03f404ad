import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE, newChat } from '../ledger/chat.ts';
import { isPostgres } from '../support/database.ts';
import { RecordPromptDecisionDocument } from '../support/generated/graphql.ts';
import { startTestServer } from '../support/server.ts';

/** The index columns by which a statement on cards may search. Each reads only the rows that it wants. */
const BOUNDED_SEARCHES = [
  'id=?',
  'position>? AND position<?',
  'status=? AND expiresAt<?',
  'status=? AND position>? AND position<?',
  'threadId=? AND expiresAt>?',
  'threadId=? AND promptCallId=?',
  'threadId=? AND status=? AND position>? AND position<?',
  // A thread's open cards, which are few.
  'threadId=? AND status=?',
].map((columns) => `(mindId=? AND ${columns})`);

test.skipIf(isPostgres)(
  'on SQLite, no statement reads through a mind or a thread for its cards',
  async () => {
    const prepare = vi.spyOn(Sqlite.prototype, 'prepare');
    onTestFinished(() => prepare.mockRestore());
    const server = await startTestServer();
    onTestFinished(() => server.close());
    const chat = await newChat(server);
    await chat.approved('git push');
    await chat.say('continue');
    await chat.ask('git push');
    await chat.ask('git tag v1');
    const input = { threadId: chat.threadId, callId: 'c1', approve: true };
    await chat.mind.agent.request(RecordPromptDecisionDocument, { input });
    server.advanceClock(15 * MINUTE);
    for (const filter of ['', 'status: EXPIRED', 'threadId: "thread"', 'threadId: "thread", status: USED']) {
      await chat.mind.viewer.request(`{ approvals(first: 5, ${filter}) { totalCount nodes { id } } }`);
    }

    const statements = prepare.mock.calls
      .map(([text]) => text)
      .filter((text) => /["`]Approval["`]/.test(text));
    const db = new Sqlite(server.database.path, { readonly: true });
    onTestFinished(() => void db.close());
    const searches = statements
      .flatMap((text) =>
        db.prepare(`EXPLAIN QUERY PLAN ${text}`).all(...Array(text.split('?').length - 1).fill(1)),
      )
      .map((step: any) => step.detail as string)
      .filter((detail) => /^(SEARCH|SCAN) (a|(main\.)?Approval)\b/.test(detail))
      .map((detail) => /\(.*\)/.exec(detail)?.[0] ?? detail);
    expect([...new Set(searches)].sort()).toEqual(BOUNDED_SEARCHES);
  },
);
