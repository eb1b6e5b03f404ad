import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { expect, test } from 'vitest';
import type { Api } from '../support/api.ts';
import { useTestServer } from '../support/server.ts';
import { cursorOf, push } from '../support/worklogs.ts';

const server = useTestServer();

async function open(api: Api, after: string | null, headers = {}) {
  const query = `subscription { entryAdded(after: ${JSON.stringify(after)}) { content } }`;
  return fetch(`${api.endpoint}?${new URLSearchParams({ query })}`, {
    headers: { ...api.headers, accept: 'text/event-stream', ...headers },
  });
}

function eventsIn(text: string) {
  const events: EventSourceMessage[] = [];
  createParser({ onEvent: (event) => events.push(event) }).feed(text);
  return events;
}

/** Reads until the text has come, then restarts the server and reads to the end. */
async function readThroughRestart(response: Response, awaited: string) {
  let text = '';
  let restart: Promise<void> | undefined;
  for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.includes(awaited)) restart ??= server.restart();
  }
  await restart;
  return text;
}

test('events carry their cursor as the id, and a shutdown sends nothing that would stop a retry', async () => {
  const { agent } = await server.newMind();
  const start = await cursorOf(agent);
  const response = await open(agent, null);
  expect(response.headers.get('x-accel-buffering')).toBe('no');
  const { entry } = await push(agent, 't', 'one');
  const text = await readThroughRestart(response, 'one');
  expect(text).toMatch(new RegExp(`^:\nid: ${start}\n\n`));
  expect(eventsIn(text)).toEqual([
    { event: 'next', id: entry.cursor, data: '{"data":{"entryAdded":{"content":"one"}}}' },
  ]);
});

test("Last-Event-ID overrides the operation's own cursor", async () => {
  const { agent } = await server.newMind();
  const start = await cursorOf(agent);
  const { entry } = await push(agent, 't', 'seen');
  await push(agent, 't', 'missed');
  const text = await readThroughRestart(
    await open(agent, start, { 'last-event-id': entry.cursor }),
    'missed',
  );
  expect(eventsIn(text).map(({ data }) => JSON.parse(data).data.entryAdded.content)).toEqual(['missed']);
});

test.each([
  ['c9-000000000000', 'CURSOR_EXPIRED'],
  ['17', 'BAD_USER_INPUT'],
])('a Last-Event-ID of %s ends the stream with %s', async (id, code) => {
  const response = await open((await server.newMind()).agent, null, { 'last-event-id': id });
  expect(eventsIn(await response.text())).toMatchObject([
    { event: 'next', data: expect.stringContaining(code) },
    { event: 'complete' },
  ]);
});

test('a client that accepts only multipart/mixed still gets its events', async () => {
  const { agent } = await server.newMind();
  const response = await open(agent, null, { accept: 'multipart/mixed' });
  expect(response.headers.get('content-type')).toMatch(/^multipart\/mixed/);
  await push(agent, 't', 'one');
  expect(await readThroughRestart(response, 'one')).toContain('{"entryAdded":{"content":"one"}}');
});
