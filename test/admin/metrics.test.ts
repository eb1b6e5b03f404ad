import { expect, it } from 'vitest';
import * as op from '../support/generated/graphql.ts';
import { useTestServer } from '../support/server.ts';
import { serverForTest } from './operator.ts';
import { push } from './sample-mind.ts';

const TOKEN = 'a-token-for-the-scraper';
const server = useTestServer({ env: { WORKLOG_METRICS_TOKEN: TOKEN } });

const scrape = (url: string, token?: string) =>
  fetch(`${url}/metrics`, { headers: token ? { authorization: `Bearer ${token}` } : {} });
const metrics = async () => (await scrape(server.url, TOKEN)).text();

it('/metrics is off unless a token is set', async () => {
  expect((await scrape((await serverForTest()).url, TOKEN)).status).toBe(404);
});

it('/metrics takes its own token and no other', async () => {
  const { operator } = await server.newMind();
  for (const token of [undefined, 'wrong', `${TOKEN}x`, operator.key]) {
    const response = await scrape(server.url, token);
    expect(response.status).toBe(401);
    expect(await response.text()).not.toContain('worklog_');
  }
  expect((await scrape(server.url, TOKEN)).headers.get('content-type')).toContain('version=0.0.4');
});

it('counts events, turns, requests and subscriptions', async () => {
  const { agent } = await server.newMind();
  const stream = await agent.listen(op.ActivityDocument);
  await push(agent, 'counted', 'One');
  await push(agent, 'counted', 'Two');
  await agent.request(op.BeginTurnDocument, { input: { threadId: 'counted', message: 'continue' } });
  expect((await metrics()).split('\n')).toEqual(
    expect.arrayContaining([
      'worklog_events_total{type="ENTRY_ADDED"} 2',
      'worklog_turns_total{outcome="CLARIFY"} 1',
      'worklog_commits_total 3',
      'worklog_open_subscriptions 1',
      'worklog_waiting_writes 0',
      'worklog_http_request_duration_seconds_count{route="graphql",status="200"} 3',
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
  await stream.close();
});

it('nothing that callers send becomes a label', async () => {
  async function use(word: string) {
    const { agent } = await server.newMind(word);
    await push(agent, word, word);
    for (const path of [word, `worklog/${word}`, `worklog/${word}/${word}?${word}`]) {
      await (await fetch(`${server.url}/${path}`, { headers: agent.headers })).text();
    }
    return metrics();
  }
  const seriesIn = (text: string) => text.match(/^worklog_\S+/gm);
  const first = await use('marker-one');
  const second = await use('marker-two');
  expect(second).not.toContain('marker');
  expect(seriesIn(second)).toEqual(seriesIn(first));
});
