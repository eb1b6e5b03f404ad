import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { isPostgres } from '../support/database.ts';
import {
  ActivityDocument,
  AuthorizeToolCallDocument,
  BeginTurnDocument,
  DecideApprovalDocument,
  EventsDocument,
  IntegrityDocument,
  LedgersDocument,
  SearchEntriesDocument,
  UpdateLedgerDocument,
  ViewerDocument,
} from '../support/generated/graphql.ts';
import { startTestServer, type TestServer } from '../support/server.ts';
import { push, times } from './support.ts';

describe.runIf(isPostgres)('two servers on one database', () => {
  let first: TestServer;
  let second: TestServer;

  beforeAll(async () => {
    first = await startTestServer();
    second = await startTestServer({ database: first.database });
  });
  afterAll(async () => {
    await second.close();
    await first.close();
  });

  /** A new mind's operator, as a load balancer would route it: `via(0)` and `via(1)` are the two servers. */
  async function balanced() {
    const { operator } = await first.newMind();
    const apis = [operator, second.api(operator.key)];
    return (index: number) => apis[index % 2]!;
  }

  const authorize = async (api: Api, command: string) =>
    (await api.request(AuthorizeToolCallDocument, { input: { threadId: 't', tool: 'Bash', command } }))
      .authorizeToolCall;

  const beginTurn = async (api: Api, message: string, turnId?: string) =>
    (await api.request(BeginTurnDocument, { input: { threadId: 't', message, turnId } })).beginTurn
      .resolution;

  test('racing writers make one numbering, one chain and one order for the subscribers of both', async () => {
    const via = await balanced();
    const after = (await via(0).request(ViewerDocument)).viewer.cursor;
    const feeds = await Promise.all(times(2, (index) => via(index).subscribe(ActivityDocument, { after })));
    onTestFinished(async () => void (await Promise.all(feeds.map((feed) => feed.close()))));

    const numbers: number[] = [];
    await Promise.all(
      times(10, async (writer) => {
        for (let round = 0; round < 12; round++) {
          numbers.push(
            (await push(via(writer), { taskId: 'shared', content: `${writer}/${round}` })).entry.number,
          );
        }
      }),
    );

    expect(numbers.sort((a, b) => a - b)).toEqual(times(120, (index) => index + 1));
    expect((await via(1).request(IntegrityDocument, { taskId: 'shared' })).worklog?.integrity?.intact).toBe(
      true,
    );
    const stored = (await via(0).request(EventsDocument, { first: 500 })).events.nodes.reverse();
    expect(stored.map((event) => event.entry?.number)).toEqual([undefined, ...numbers]);
    for (const feed of feeds) {
      const heard = await feed.take(stored.length);
      expect(heard.map(({ activity }) => activity.cursor)).toEqual(stored.map((event) => event.cursor));
    }
  });

  test('time does not run backwards when the clocks disagree', async () => {
    const via = await balanced();
    first.advanceClock(60_000);
    onTestFinished(() => first.advanceClock(-60_000));
    const earlier = await push(via(0), { taskId: 'task', content: 'from the fast clock' });
    const later = await push(via(1), { taskId: 'task', content: 'from the slow clock' });
    expect(later.entry.createdAt).toBe(earlier.entry.createdAt);
  });

  test('an idempotency key stores one entry, whichever server gets each try', async () => {
    const via = await balanced();
    const input = { taskId: 'task', content: 'once', idempotencyKey: 'key' };
    const tries = await Promise.all(times(12, (index) => push(via(index), input)));
    expect(tries.filter(({ duplicate }) => !duplicate)).toHaveLength(1);
    expect(new Set(tries.map(({ entry }) => entry.id)).size).toBe(1);
    await expect(push(via(1), { ...input, content: 'other' })).rejects.toMatchObject({ code: 'CONFLICT' });
  });

  test('racing updates start one ledger and lose no finding', async () => {
    const via = await balanced();
    const findings = times(12, (index) => `finding ${index}`);
    await Promise.all(
      findings.map((finding, index) =>
        via(index).request(UpdateLedgerDocument, { input: { threadId: 't', addFindings: [finding] } }),
      ),
    );
    const { nodes } = (await via(0).request(LedgersDocument, { threadId: 't' })).ledgers;
    expect(nodes.map((ledger) => ledger.status)).toEqual(['ACTIVE']);
    expect(nodes[0]?.findings.sort()).toEqual(findings.sort());
  });

  test("one server's CLARIFY locks the other's gate, and a retry there cannot lift it", async () => {
    const via = await balanced();
    expect((await authorize(via(1), 'ls')).verdict).toBe('DEFER');
    const tries = await Promise.all(times(6, (index) => beginTurn(via(index), 'continue', 'turn-1')));
    expect(tries.map(({ outcome }) => outcome)).toEqual(times(6, () => 'CLARIFY'));
    for (const index of [0, 1]) expect((await authorize(via(index), 'ls')).verdict).toBe('DENY');

    expect((await beginTurn(via(0), 'continue')).outcome).toBe('PROCEED');
    expect((await authorize(via(1), 'ls')).verdict).toBe('DEFER');
  });

  test('racing callers share one card, and one of them spends it', async () => {
    const via = await balanced();
    const race = () => Promise.all(times(10, (index) => authorize(via(index), 'git push')));
    const cards = [...new Set((await race()).map(({ approval }) => approval!.id))];
    expect(cards).toHaveLength(1);

    await via(1).request(DecideApprovalDocument, { input: { id: cards[0]!, approve: true } });
    expect((await race()).map(({ verdict }) => verdict).sort()).toEqual(['ALLOW', ...times(9, () => 'ASK')]);
  });

  test("a key revoked through one server ends the other's streams and calls", async () => {
    const via = await balanced();
    const feed = await via(1).subscribe(ActivityDocument, { types: ['ENTRY_ADDED'] });
    onTestFinished(() => feed.close());
    await first.services.keys.revoke(via(0).key!);
    await expect(feed.next()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    await expect(via(1).request(ViewerDocument)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
  });

  test('an acknowledged entry can be found at once through the other server', async () => {
    const via = await balanced();
    const { entry } = await push(via(0), { taskId: 'task', content: 'Fixed the flaky login' });
    expect((await via(1).request(SearchEntriesDocument, { text: 'FLAKY' })).searchEntries.nodes).toEqual([
      entry,
    ]);
  });
});
