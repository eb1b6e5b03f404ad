import { type Connection, send } from '../../client/transport.ts';
import { type FactInput, RecordFactsDocument } from '../generated/graphql.ts';
import { agentOf } from '../hook.ts';
import { attempt } from '../local-state.ts';
import type { Folders, PastConversation } from './find.ts';
import { linesIn } from './history.ts';
import { Retelling } from './retelling.ts';

/** Inside the server's limits for one request, with room for one more line's facts. */
const BATCH = { facts: 250, characters: 400_000 };

/** Reads one transcript to the server, a batch at a time. `onRead` is told the size of each line. */
export async function sendConversation(
  server: Connection,
  conversation: PastConversation,
  folders: Folders,
  onRead: (bytes: number) => void,
) {
  const { history, path, sessionId, lastAt } = conversation;
  const read = await history.reader(path, sessionId);
  const retelling = new Retelling(conversation, folders);
  const sender = { threadId: sessionId, agent: agentOf(history.name, sessionId), transcriptPath: path };
  const counts = { told: 0, recorded: 0, unreadableLines: 0 };
  const batch: FactInput[] = [];
  let characters = 0;

  async function flush(isLast: boolean): Promise<void> {
    for (const fact of retelling.take()) {
      batch.push(fact);
      characters += JSON.stringify(fact).length;
    }
    const isFull = batch.length >= BATCH.facts || characters >= BATCH.characters;
    if (batch.length === 0 || !(isFull || isLast)) return;
    const input = { ...sender, place: retelling.place, backfill: true, facts: batch.splice(0) };
    characters = 0;
    counts.told += input.facts.length;
    counts.recorded += (await send(server, RecordFactsDocument, { input })).recordFacts.recorded;
  }

  let number = 0;
  for await (const { record, bytes } of linesIn(path)) {
    number++;
    onRead(bytes);
    const items = record && attempt(() => read(record));
    if (record && items) await retelling.read(record, number, items);
    else counts.unreadableLines++;
    if (items?.length) await flush(false);
  }
  const mayBeOpen = history.mayBeOpen(sessionId, lastAt, folders.env);
  await retelling.finish(mayBeOpen);
  await flush(true);
  return { ...counts, mayBeOpen };
}
