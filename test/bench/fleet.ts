// Fifty agents at work on one server, each sending what its hooks would.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { AuthorizeToolCallDocument } from '../../src/client/generated/graphql.ts';
import { RecordFactsDocument } from '../../src/harness/generated/graphql.ts';
import { processOf } from '../../src/system/processes.ts';
import { httpPost, openConnection } from './kit/load.ts';
import { alternate, type Finding, milliseconds, type Options, percentile, progress } from './kit/measure.ts';
import { type Contender, startProduct, startReference } from './kit/servers.ts';
import { entries, PUSH } from './kit/workload.ts';

const AGENTS = 50;
const CALLS_IN_TURN = 10;
/** The mean time for which a model thinks before each call. Real ones are slower. */
const THINKING_MS = 2000;
/** A run at that pace lasts so many times longer, for enough calls to have a 99th percentile. */
const PACED_LENGTH = 4;

interface Request {
  kind: 'gate' | 'facts';
  input: object;
}

/** Sentences of 80 characters. */
const prose = (characters: number) =>
  entries(Math.ceil(characters / 80), 0, 78)
    .map(({ content }) => `${content}.`)
    .join(' ');

/** One conversation's requests, turn after turn. */
function* conversation(threadId: string, process: object): Generator<Request, never> {
  const sender = { threadId, agent: `claude-code/${threadId}`, process };
  const place = { repository: 'example.com/acme/app', branch: threadId, directory: `/work/${threadId}` };
  const paths = Array.from({ length: 8 }, (_, index) => `src/importer/step-${index}.ts`);
  const git = { branch: threadId, head: 'a'.repeat(40), uncommitted: paths, uncommittedTotal: paths.length };
  for (;;) {
    const turnId = randomUUID();
    const facts = (list: object[], more = {}): Request => ({
      kind: 'facts',
      input: { ...sender, ...more, facts: list.map((fact) => ({ key: randomUUID(), turnId, ...fact })) },
    });
    yield facts([{ prompt: { text: `Fix the importer. ${prose(300)}` } }], { place, takesNotices: true });
    for (let call = 1; call <= CALLS_IN_TURN; call++) {
      const command = call % 5 === 0 ? 'npm test -- --run' : `grep -rn "step-${call}" src | head -20`;
      const input = { threadId, tool: 'Bash', cwd: place.directory, command, callId: randomUUID() };
      yield { kind: 'gate', input: { ...input, takesNotices: true } };
      yield facts([
        ...(call % 2 === 1 ? [{ words: { text: prose(200) } }] : []),
        call % 5 === 0
          ? { check: { command, passed: call === CALLS_IN_TURN, output: prose(1000) } }
          : { call: { tool: 'Bash', summary: command } },
        ...(call % 3 === 0 ? [{ files: { paths: [paths[call / 3]] } }] : []),
        { git },
      ]);
    }
    yield facts([{ reply: { text: `${prose(2000)} Shall I add the index next?` } }]);
  }
}

type Wording = (request: Request) => { body: object; proof: string };

const asHooksSend: Wording = ({ kind, input }) =>
  kind === 'gate'
    ? { body: { query: String(AuthorizeToolCallDocument), variables: { input } }, proof: '"DEFER"' }
    : { body: { query: String(RecordFactsDocument), variables: { input } }, proof: '"refused":[]' };

/** The no-op has one mutation, which takes the same input as text. */
const asNoOp: Wording = ({ input }) => ({
  body: { query: PUSH, variables: { input: { ...entries(1)[0], content: JSON.stringify(input) } } },
  proof: '"number"',
});

/** The function that it gives lets all agents work for a time, and returns their requests a second. */
async function agentsOf({ url, key }: Contender, wording: Wording, thinkingMs: number) {
  const agentProcess = await processOf(process.pid);
  const agents = Array.from({ length: AGENTS }, () => conversation(randomUUID().slice(0, 8), agentProcess));
  const times = { gate: [] as number[], facts: [] as number[] };
  let isWarm = false;

  async function work(seconds: number) {
    const start = performance.now();
    const end = start + seconds * 1000;
    let sent = 0;
    const act = async (agent: (typeof agents)[number]) => {
      const think = () =>
        sleep(Math.min(2 * thinkingMs * Math.random(), Math.max(0, end - performance.now())));
      if (thinkingMs > 0) await think();
      while (performance.now() < end) {
        const request = agent.next().value;
        const { body, proof } = wording(request);
        const bytes = httpPost('/graphql', body, key);
        const sentAt = performance.now();
        // Each hook is a new process, so each request has a connection of its own.
        const connection = openConnection(url, proof);
        await connection.send(bytes);
        connection.close();
        if (isWarm) times[request.kind].push(performance.now() - sentAt);
        sent += 1;
        if (thinkingMs > 0 && request.kind === 'facts') await think();
      }
    };
    await Promise.all(agents.map(act));
    isWarm = true;
    return (1000 * sent) / (performance.now() - start);
  }
  return { work: (seconds: number) => work(thinkingMs > 0 ? PACED_LENGTH * seconds : seconds), times };
}

export async function fleet(options: Options): Promise<Finding[]> {
  const [product, noOp] = [await startProduct(), await startReference('yoga-no-op')];
  const findings: Finding[] = [];
  for (const [who, thinkingMs] of [
    [`${AGENTS} agents`, THINKING_MS],
    [`${AGENTS} agents that never pause`, 0],
  ] as const) {
    const own = await agentsOf(product, asHooksSend, thinkingMs);
    const reference = await agentsOf(noOp, asNoOp, thinkingMs);
    const compare = await alternate({ product: own.work, noOp: reference.work }, options);
    const against = 'the Yoga no-op under that traffic';
    if (thinkingMs === 0)
      findings.push({ work: `requests of ${who}`, against, ...compare('product', 'noOp') });
    for (const [kind, times] of Object.entries(own.times)) {
      const [middle, slow] = [50, 99].map((rank) => milliseconds(percentile(times, rank)));
      progress(`  ${kind}: ${times.length} requests, median ${middle}, 99th percentile ${slow}`);
    }
    const [ours, theirs] = [percentile(own.times.gate, 99), percentile(reference.times.gate, 99)];
    findings.push({
      work: `99th percentile of a gate call among ${who}`,
      against,
      ratio: ours / theirs,
      figures: `${milliseconds(ours)} and ${milliseconds(theirs)}`,
    });
  }
  return findings;
}
