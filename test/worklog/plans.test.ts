import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { MIND_BLOCK } from '../../src/store/block-keys.ts';
import type { Api } from '../support/api.ts';
import { isPostgres } from '../support/database.ts';
import { useTestServer } from '../support/server.ts';
import { numbered, pushInBatches } from '../support/worklogs.ts';
import { seedUneven, unevenReads } from './uneven.ts';

/** SQLite plans by fixed statistics, so it needs no rows to speak of. */
const SIZE = isPostgres ? 4000 : 500;
const PAGE = 5;
/** Leaves out what the server does in the background meanwhile. */
const READ_TABLES = /FROM .*["`](Entry|Worklog|Event|Ledger|Agent|QueuedTask|Thread|Question)\w*["`]/s;

const server = useTestServer();
let api: Api;
let reads: Record<string, string>;
beforeAll(async () => {
  ({ agent: api } = await server.newMind());
  reads = unevenReads(await seedUneven(api, SIZE), PAGE);
  // A read may pass over all that follows the mind's last whole block, so the block is completed.
  const [{ last }] = await server.database.sql('SELECT MAX("lastPosition") AS "last" FROM "Mind"');
  await pushInBatches(api, numbered('filler', MIND_BLOCK - (Number(last) % MIND_BLOCK)));
}, 60_000);

async function read(query: string) {
  expect(JSON.stringify(await api.request(query)), query).toContain('"found"');
}

describe.skipIf(isPostgres)('on SQLite', () => {
  /** Each statement's text with its plan. */
  async function plansOf(query: string): Promise<[string, string][]> {
    const db = new Sqlite(server.database.path, { readonly: true });
    const all = vi.spyOn(Object.getPrototypeOf(db.prepare('SELECT 1')), 'all');
    await read(query).finally(() => onTestFinished(() => all.mockRestore()));
    const statements = all.mock.calls.map(
      (values, at) => [(all.mock.contexts[at] as any).source, values] as const,
    );
    all.mockRestore();
    const plans = statements
      .filter(([text]) => READ_TABLES.test(text))
      .map(([text, values]): [string, string] => {
        const steps = db.prepare(`EXPLAIN QUERY PLAN ${text}`).all(...values) as { detail: string }[];
        return [text, steps.map((step) => step.detail).join('\n')];
      });
    db.close();
    expect(plans).not.toEqual([]);
    return plans;
  }

  async function expectIndexedPlans() {
    for (const [name, query] of Object.entries(reads)) {
      for (const [text, plan] of await plansOf(query)) {
        const context = `${name}:\n${text}\n${plan}`;
        expect(plan, context).not.toMatch(/^SCAN (e|k|w|n|q|o|c|(main\.)?[A-Z][a-z]\w+)\b(?! VIRTUAL)/m);
        // Every column that is compared with a value, or with a list of them, narrows an index.
        for (const [, column] of text.matchAll(/["`](\w+)["`] (?:= \?|IN \()/g))
          expect(plan, context).toContain(`${column}=?`);
      }
    }
  }

  test('every filter of every read narrows an index', expectIndexedPlans);

  test('and still does after an ANALYZE by hand, from the next start', async () => {
    await server.database.sql('ANALYZE');
    await server.restart();
    await expectIndexedPlans();
  });
});

describe.runIf(isPostgres)('on PostgreSQL', () => {
  const nodesOf = (node: any): any[] => [node, ...(node.Plans ?? []).flatMap(nodesOf)];

  /** Runs the read's statements again, with the server's own settings, and gives the steps of their plans. */
  async function stepsOf(client: pg.Client, query: string) {
    const spy = vi.spyOn(pg.Client.prototype, 'query');
    onTestFinished(() => spy.mockRestore());
    await read(query);
    const sent = spy.mock.calls.map(([call]: any) => (typeof call === 'string' ? { text: call } : call));
    spy.mockRestore();
    const steps: any[] = [];
    await client.query(sent.find(({ text }) => text.includes('BEGIN READ ONLY')).text);
    for (const { text, values } of sent.filter(
      ({ text, values }) => /^\s*SELECT/.test(text) && READ_TABLES.test(text) && values?.length,
    )) {
      const literals = values.map((value: unknown) => pg.escapeLiteral(`${value}`));
      await client.query(`DEALLOCATE ALL; PREPARE again AS ${text}`);
      const { rows } = await client.query(`EXPLAIN (ANALYZE, FORMAT JSON) EXECUTE again(${literals})`);
      steps.push(...nodesOf(rows[0]['QUERY PLAN'][0].Plan));
    }
    await client.query('ROLLBACK');
    return steps;
  }

  test.each(['SELECT 1', 'ANALYZE', 'VACUUM ANALYZE'])(
    'after %s, no read passes over many rows',
    async (statement) => {
      await server.database.sql(statement);
      const client = new pg.Client(server.database.url);
      await client.connect();
      onTestFinished(() => client.end());
      for (const [name, query] of Object.entries(reads)) {
        const steps = await stepsOf(client, query);
        // A common word reads the nearest blocks of the search index, which are more than this mind holds.
        const scans = steps.filter(
          (step) => step['Relation Name'] && step['Relation Name'] !== 'EntrySearch',
        );
        expect(scans, name).not.toEqual([]);
        for (const step of scans) {
          const rows = (step['Actual Rows'] + (step['Rows Removed by Filter'] ?? 0)) * step['Actual Loops'];
          expect.soft(rows, `${name}: ${step['Index Name']}`).toBeLessThan(SIZE / 20);
        }
      }
    },
  );
});
