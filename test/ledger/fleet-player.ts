import { expect } from 'vitest';
import * as op from '../support/generated/graphql.ts';
import type { TestMind } from '../support/server.ts';
import { Reporter } from './reporter.ts';

/** LATE waits in the spool. A STRAGGLING reply comes after the next prompt. A LOST prompt leaves only a gap. */
export type Delivery = 'ON_TIME' | 'DOUBLED' | 'LATE' | 'STRAGGLING' | 'LOST';

class Agent {
  readonly reporter: Reporter;
  readonly process: object;
  spool: object[] = [];
  stragglers: object[] = [];
  readonly delivered: object[] = [];
  turnId: string | undefined;
  /** What was asked for or declared since the person last said something of their own. */
  open: string[] = [];

  constructor(mind: TestMind, repository: string, pid: number) {
    this.process = { machine: 'elsewhere', pid };
    const always = { place: { repository, branch: 'main' }, process: this.process };
    this.reporter = new Reporter(mind, `${repository}-${pid}`, always);
  }
}

/** Plays agents in one repository over a faulty line. It knows what really happened, and the server only what arrives. */
export class FleetPlayer {
  readonly seen = new Set<string>();
  readonly #mind: TestMind;
  readonly #repository: string;
  readonly #agents: Agent[];
  readonly #cancelled = new Set<string>();
  readonly #requests: string[] = [];
  #serial = 0;

  constructor(mind: TestMind, repository: string) {
    this.#mind = mind;
    this.#repository = repository;
    this.#agents = [1, 2, 3].map((pid) => new Agent(mind, repository, pid));
  }

  async #send(agent: Agent, facts: object[]) {
    const batch = [...agent.spool.splice(0), ...facts];
    agent.delivered.push(...batch);
    const answer = await agent.reporter.send(batch);
    expect(answer.refused).toEqual([]);
    return answer;
  }

  #threads = () => Promise.all(this.#agents.map(({ reporter }) => reporter.thread()));

  async #deliver(agent: Agent, fact: object, delivery: Delivery) {
    const answer = await this.#send(agent, [fact]);
    if (delivery === 'DOUBLED') await this.#repeat(agent, fact);
    return answer;
  }

  async #repeat(agent: Agent, fact: object) {
    const before = await agent.reporter.thread();
    const { recorded, thread } = await agent.reporter.send([fact]);
    expect(recorded, 'a fact counts once').toBe(0);
    expect(thread, 'a doubled fact changes nothing').toEqual(before);
  }

  async say(index: number, kind: 'request' | 'hold' | 'continue' | 'yes', delivery: Delivery) {
    const agent = this.#agents[index]!;
    const key = `f${++this.#serial}`;
    const text = { request: `rename column ${this.#serial}`, hold: 'no, stop', continue: kind, yes: kind }[
      kind
    ];
    if (kind === 'request' || kind === 'hold') {
      for (const work of agent.open) this.#cancelled.add(work);
      agent.open = kind === 'request' ? [text] : [];
    }
    if (kind === 'request' && delivery !== 'LOST') this.#requests.push(text);
    agent.turnId = key;
    const stragglers = agent.stragglers.splice(0);

    if (delivery === 'LOST') agent.spool.push(...stragglers, { key, gap: true });
    else if (delivery === 'LATE') agent.spool.push({ key, prompt: { text, late: true } }, ...stragglers);
    else {
      const before = kind === 'request' || kind === 'hold' ? [] : await this.#threads();
      await this.#check(agent, before, await this.#deliver(agent, { key, prompt: { text } }, delivery));
      agent.spool.push(...stragglers);
    }
  }

  async #check(agent: Agent, before: any[], { resolution: { outcome, source, nextAction }, thread }: any) {
    this.seen.add(source ?? outcome);
    expect(thread.state).toBe(outcome === 'CLARIFY' ? 'WAITING' : 'WORKING');
    if (outcome === 'BINDING')
      expect([...this.#cancelled], 'no binding to cancelled work').not.toContain(nextAction);
    if (outcome === 'PROCEED' && nextAction) {
      // The person has been shown the work, and has asked for it again.
      this.#cancelled.delete(nextAction);
      agent.open.push(nextAction);
    }
    if (source !== 'HAND_OVER') return;
    const { threadId } = agent.reporter;
    const after = await this.#threads();
    const givers = this.#agents.filter((_, at) => after[at]?.takenBy === threadId && !before[at]?.takenBy);
    expect(givers, 'one conversation gives its work up').toHaveLength(1);
    agent.open.push(...givers[0]!.open.splice(0));
    if (thread.worklog) expect(thread.worklog.claim.agent, 'the claim moves with the work').toBe(threadId);
  }

  async reply(index: number, declares: boolean, delivery: Delivery) {
    const agent = this.#agents[index]!;
    const action = `migrate table ${++this.#serial}`;
    const text = declares ? `Next: ${action}.` : 'That part is done.';
    const fact = { key: `f${this.#serial}`, turnId: agent.turnId, reply: { text } };
    if (declares) agent.open.push(action);
    if (delivery === 'STRAGGLING') agent.stragglers.push(fact);
    else if (delivery === 'LATE') agent.spool.push(fact);
    else if (delivery !== 'LOST') {
      expect((await this.#deliver(agent, fact, delivery)).thread.state).not.toBe('WORKING');
    }
  }

  async kill(index: number) {
    const agent = this.#agents[index]!;
    const { thread } = await this.#send(agent, [{ key: `f${++this.#serial}`, gone: agent.process }]);
    expect(thread?.state).not.toBe('WORKING');
  }

  async abandon(index: number) {
    const agent = this.#agents[index]!;
    const { thread } = await this.#send(agent, []);
    if (thread?.worklog?.claim?.agent !== agent.reporter.threadId || agent.stragglers.length > 0) return;
    const input = { taskId: thread.worklog.taskId, status: 'ABANDONED' as const };
    await this.#mind.operator.request(op.CloseWorklogDocument, { input });
    for (const work of agent.open.splice(0)) this.#cancelled.add(work);
  }

  /** Sends a fact of long ago once more. */
  async echo(index: number, which: number) {
    const agent = this.#agents[index]!;
    const facts = agent.delivered.filter((fact) => !('gone' in fact));
    if (facts.length > 0) await this.#repeat(agent, facts[which % facts.length]!);
  }

  /** Every request that was not lost is in a worklog, once. */
  async compareWorklogs() {
    for (const agent of this.#agents) await this.#send(agent, []);
    const { entries } = await this.#mind.viewer.request<any>(
      'query ($repository: String) { entries(repository: $repository, first: 500) { nodes { recorded content } } }',
      { repository: this.#repository },
    );
    const requests = entries.nodes.filter((entry: any) => entry.recorded === 'REQUEST');
    expect(requests.map((entry: any) => entry.content).sort()).toEqual(this.#requests.sort());
  }
}
