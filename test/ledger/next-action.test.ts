import { beforeEach, describe, expect, test } from 'vitest';
import { useTestServer } from '../support/server.ts';
import { type Chat, MINUTE, newChat } from './chat.ts';

const server = useTestServer();
let chat: Chat;
beforeEach(async () => {
  chat = await newChat(server);
});

const ACTION = 'add the index';
const UNFINISHED = 'never finished';
const BOUND = { outcome: 'BINDING', nextAction: ACTION };
const GONE = { outcome: 'CLARIFY', nextAction: null, ledger: { nextAction: null } };
const SET_ASIDE = { outcome: 'CLARIFY', nextAction: ACTION, ledger: { nextAction: null } };

const goOn = () => chat.say('continue');

beforeEach(async () => {
  await chat.reply(`Next: ${ACTION}.`);
});

describe('declared', () => {
  test('binds however old it is', async () => {
    server.advanceClock(400 * 24 * 60 * MINUTE);
    const turn = await goOn();
    expect(turn).toMatchObject(BOUND);
    expect(turn.context).not.toContain(UNFINISHED);
  });

  test.each<[string, () => Promise<unknown>]>([
    ['no reply', async () => {}],
    ['a cut-off reply', () => chat.reply('The index is ha', { interrupted: true })],
    ['a cut-off reply that repeats it', () => chat.reply(`I'll ${ACTION}. It is`, { interrupted: true })],
    ['an update that repeats it', () => chat.update({ nextAction: ACTION })],
    ['a side question', () => chat.say('how many rows are there?').then(() => chat.reply('Two million.'))],
  ])('binds again after %s, and says that the turn never finished', async (_, between) => {
    await goOn();
    await between();
    expect(await goOn()).toMatchObject({ ...BOUND, context: expect.stringContaining(UNFINISHED) });
  });

  test('outlasts automated messages, and replies in turns that were not bound to it', async () => {
    await chat.say('the build finished', { automated: true });
    await chat.reply('Noted.');
    expect(await goOn()).toMatchObject(BOUND);
  });
});

describe('spent', () => {
  test.each(['The index is in place.', ''])('by the complete reply %j of its turn', async (reply) => {
    await chat.reply(reply, { turnId: (await goOn()).turnId });
    expect(await goOn()).toMatchObject(GONE);
  });

  test('by a reply that also asks something', async () => {
    await goOn();
    await chat.reply('The index is in place. Is that all for today?');
    expect(await goOn()).toMatchObject({ outcome: 'PASS', ledger: { nextAction: null } });
    expect(await goOn()).toMatchObject(GONE);
  });

  test('by the turn that adopted it', async () => {
    await chat.say('rename the column first');
    await chat.reply('The column is renamed.');
    await goOn();
    expect(await goOn()).toMatchObject({ outcome: 'PROCEED', nextAction: ACTION });
    await chat.reply('The index is in place.');
    expect(await goOn()).toMatchObject(GONE);
  });

  test('by a complete reply that follows a cut-off one', async () => {
    await goOn();
    await chat.reply(`I'll ${ACTION}. It is`, { interrupted: true });
    await chat.reply('The index is in place.');
    expect(await goOn()).toMatchObject(GONE);
  });

  test.each(['run the tests', ACTION])('not when its turn declares %j', async (nextAction) => {
    await goOn();
    await chat.update({ nextAction });
    await chat.reply('That part is done.');
    const turn = await goOn();
    expect(turn).toMatchObject({ outcome: 'BINDING', nextAction });
    expect(turn.context).not.toContain(UNFINISHED);
  });

  test.each<[string, (id: string) => Promise<unknown>, object]>([
    ['pending', async () => {}, BOUND],
    ['approved', (id) => chat.decide(id, true), BOUND],
    ['used', (id) => chat.decide(id, true).then(() => chat.ask('git push')), GONE],
    ['rejected', (id) => chat.decide(id, false), GONE],
    ['expired', async () => server.advanceClock(16 * MINUTE), GONE],
  ])("or kept, when its turn's card is %s", async (_, settle, expected) => {
    await goOn();
    await settle((await chat.ask('git push')).approval!.id);
    await chat.reply('That is all so far.');
    const turn = await goOn();
    expect(turn).toMatchObject(expected);
    expect(turn.context).not.toContain(UNFINISHED);
  });

  test('once the turn that waited for a card has used it and replied again', async () => {
    await goOn();
    await chat.approved('git push');
    await chat.reply('The push waits for approval.');
    await chat.ask('git push');
    await chat.reply('It is pushed.');
    expect(await goOn()).toMatchObject(GONE);
  });

  test.each([
    [false, GONE],
    [true, BOUND],
  ])(
    "an earlier turn's card keeps it only if this turn asks for it again (%s)",
    async (asksAgain, expected) => {
      await goOn();
      await chat.ask('git push');
      await goOn();
      if (asksAgain) await chat.ask('git push');
      await chat.reply('That is all so far.');
      expect(await goOn()).toMatchObject(expected);
    },
  );
});

describe('set aside', () => {
  test("by a person's instruction, and no plain reply brings it back", async () => {
    expect((await chat.say('rename the column first')).ledger!.nextAction).toBeNull();
    await chat.reply('The column is renamed.');
    expect(await goOn()).toMatchObject(SET_ASIDE);
  });

  test('by a complete reply that ends in a question', async () => {
    await chat.reply('Should it be a B-tree or a hash?');
    expect(await goOn()).toMatchObject({ outcome: 'PASS', ledger: { nextAction: null } });
    expect(await goOn()).toMatchObject(SET_ASIDE);
  });

  test.each([1, 2])('by %i side questions, until a plain answer restores it', async (count) => {
    for (let asked = 0; asked < count; asked++) await chat.say('how many are free?');
    expect((await chat.ledger())!.nextAction).toBeNull();
    await chat.reply('Three of them.');
    expect(await goOn()).toMatchObject(BOUND);
  });

  test('for good, if the answer to a side question asks something', async () => {
    await chat.say('how many are free?');
    await chat.reply('Do you mean domains or handles?');
    await chat.say('how many domains are free?');
    await chat.reply('Three of them.');
    expect(await goOn()).toMatchObject(GONE);
  });

  test('still, if that answer is cut off', async () => {
    await chat.say('how many are free?');
    await chat.reply('Thr', { interrupted: true });
    expect(await goOn()).toMatchObject({ source: 'UNFINISHED_TURN', nextAction: 'how many are free?' });
  });

  test('and no longer recommended after two finished turns, however many replies the first has', async () => {
    await chat.say('rename the column first');
    await chat.reply('The column is renamed.');
    await chat.reply('Its callers are updated too.');
    expect(await chat.resolve('continue')).toMatchObject(SET_ASIDE);
    await chat.say('write the release notes');
    await chat.reply('They are in NOTES.md.');
    expect(await goOn()).toMatchObject(GONE);
    expect(await chat.say('yes')).toMatchObject({ outcome: 'PROCEED', nextAction: null });
  });

  test('a side question restores nothing that an instruction set aside', async () => {
    await chat.say('rename the column first');
    await chat.say('how many are free?');
    await chat.reply('Three of them.');
    expect(await goOn()).toMatchObject(SET_ASIDE);
  });

  test('an unfinished action is still known as that when PROCEED adopts it', async () => {
    await goOn();
    await chat.say('rename the column first');
    await chat.reply('The column is renamed.');
    await goOn();
    expect(await goOn()).toMatchObject({ outcome: 'PROCEED', context: expect.stringContaining(UNFINISHED) });
  });
});
