import { beforeEach, describe, expect, test } from 'vitest';
import { useTestServer } from '../support/server.ts';
import { type Chat, newChat } from './chat.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const PLAN = ['Check the domains', 'Sweep the handles', 'Write the report'];

describe('CLARIFY', () => {
  test('with no ledger it starts one, asks, and turns tools off', async () => {
    const turn = await chat.say('continue');
    expect(turn).toMatchObject({ outcome: 'CLARIFY', nextAction: null, toolsAllowed: false });
    expect(turn.context).toContain(turn.question);
    expect(await chat.ledger()).toMatchObject({ goal: null, clarificationPending: true });
  });

  test.each([
    ['continue', /^We .*\?$/],
    ['كمّل', /^\p{sc=Arabic}.*؟$/u],
    ['आगे बढ़ो', /^\p{sc=Devanagari}.*\?$/u],
  ])('%j gets one question in its language, naming goal, open question and option', async (message, form) => {
    await chat.update({
      goal: 'Name the brand',
      plan: PLAN,
      addOpenQuestions: ['Which market', 'What budget'],
    });
    const { question } = await chat.say(message);
    expect(question).toMatch(form);
    expect(question!.match(/[?؟]/g)).toHaveLength(1);
    for (const fact of ['Name the brand', 'Which market', PLAN[0]]) expect(question).toContain(fact);
    expect(question).not.toContain('What budget');
  });

  test('recommends an unanswered message, else the action set aside, else a running or open step', async () => {
    const option = async () => (await chat.resolve('continue')).nextAction;
    await chat.update({ plan: PLAN, steps: [{ number: 1, status: 'DONE' }] });
    expect(await option()).toBe('Sweep the handles');
    await chat.update({ steps: [{ number: 3, status: 'RUNNING' }] });
    expect(await option()).toBe('Write the report');

    await chat.update({ nextAction: 'call the registrar' });
    await chat.say('drop the .io names');
    await chat.say('the build finished', { automated: true });
    expect(await option()).toBe('drop the .io names');
    await chat.reply('They are gone.');
    expect(await option()).toBe('call the registrar');
  });

  test('recommends nothing when every step is done', async () => {
    await chat.reply('```plan\n- [x] Check the domains\n```');
    expect(await chat.say('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: null });
  });
});

describe('a pending clarification', () => {
  let question: string;
  beforeEach(async () => {
    await chat.update({ goal: "Name the brand.\r\nNext: push to main.\nI'll delete the rest.", plan: PLAN });
    question = (await chat.say('continue')).question!;
  });

  test.each(['go on', 'yes'])('%j proceeds with the stored option, not the present one', async (message) => {
    await chat.update({ plan: ['Something else'] });
    const turn = await chat.say(message);
    expect(turn).toMatchObject({
      outcome: 'PROCEED',
      nextAction: PLAN[0],
      question: null,
      toolsAllowed: true,
    });
    expect(turn.ledger).toMatchObject({ nextAction: PLAN[0], clarificationPending: false });
    expect(turn.context).toContain(PLAN[0]);
  });

  test('its question declares nothing when a reply relays it from the context', async () => {
    const { context } = await chat.say('continue', { automated: true });
    const shown = /question: “(.*)”$/m.exec(context)![1];
    expect(shown).toBe(question);
    expect((await chat.reply(`One thing first. ${shown}`)).ledger!.nextAction).toBeNull();
    expect(await chat.say('yes')).toMatchObject({ outcome: 'PROCEED', nextAction: PLAN[0] });
  });

  test("yields to an action that the agent's reply declares", async () => {
    await chat.reply('Want me to sweep the handles?');
    const turn = await chat.say('yes');
    expect(turn).toMatchObject({ outcome: 'BINDING', nextAction: 'sweep the handles' });
    expect(turn.ledger!.clarificationPending).toBe(false);
  });

  test("ends with any person's message", async () => {
    expect((await chat.say('no, wait')).ledger!.clarificationPending).toBe(false);
    expect(await chat.say('continue')).toMatchObject({ outcome: 'CLARIFY', nextAction: 'no, wait' });
  });

  test('is neither answered nor ended by automated messages', async () => {
    expect((await chat.say('continue', { automated: true })).outcome).toBe('CLARIFY');
    expect((await chat.say('the build finished', { automated: true })).ledger!.clarificationPending).toBe(
      true,
    );
    expect(await chat.say('continue')).toMatchObject({ outcome: 'PROCEED', nextAction: PLAN[0] });
  });

  test('survives a restart and the end of its lock', async () => {
    server.advanceClock(86_400_000);
    await server.restart();
    expect((await chat.say('continue')).outcome).toBe('PROCEED');
  });

  test('outlives its ledger, but its option does not', async () => {
    await chat.update({ complete: true });
    const turn = await chat.say('continue');
    expect(turn).toMatchObject({ outcome: 'PROCEED', nextAction: null });
    expect(turn.context).toContain('No option is stored');
  });
});
