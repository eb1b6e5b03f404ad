// Plays the incident that the ledger exists for, a hand-over and a fleet against a temporary server, and fails on any surprise.
import { playFleet } from './demo/fleet.ts';
import { expectThat, heading, note } from './demo/print.ts';
import { Stage } from './demo/stage.ts';

const SWEEP = 'the social sweep for potensfit, acerfit, voimfit';
const SHORTLIST = 'Write the shortlist';
const DINNERS = 'New topic: plan a week of vegetarian dinners for four';
const COMMIT = 'git add -A && git commit -m "Update files"';

const FIRST_REPLY = `\`\`\`plan
- [x] Check the domains
- Sweep social handles
- ${SHORTLIST}
\`\`\`
Three names have a free domain. Now ${SWEEP}.`;

const FRAGMENT = "The registrar's notes are saved. I'll commit the no";

const RETRIES = 'Make the payment webhook retry with exponential backoff';

async function playIncident(stage: Stage) {
  heading('An agent checks brand names, with auto-approve on');
  await stage.openYolo();
  await stage.user('Find a brand name for my fitness app that is free everywhere', { outcome: 'PASS' });
  await stage.link('brand-search');
  await stage.agent(FIRST_REPLY);

  heading('Its next reply is cut off, and the server restarts');
  await stage.agent(FRAGMENT, { interrupted: true });
  await stage.restart();

  heading('BINDING: "proceed with next" still means the sweep');
  const { context } = await stage.user('كمّل التالي', { outcome: 'BINDING', nextAction: SWEEP });
  note("The model's prompt gets:", context);

  heading('Had the model misread it anyway, the commit would wait for a person');
  const { approval } = await stage.tool(COMMIT, 'ASK');
  await stage.reject(approval?.id ?? '', 'Nobody asked for a commit.');
  await stage.tool(COMMIT, 'DENY');
  await stage.tool('./check-handles potensfit acerfit voimfit', 'ALLOW');
  await stage.finishStep(2, 'voimfit is free everywhere');
  await stage.agent('The sweep is done: only voimfit is free everywhere.');

  heading('CLARIFY: the sweep is spent, so a go-ahead can only produce a question');
  const { question } = await stage.user('continue', { outcome: 'CLARIFY', nextAction: SHORTLIST });
  await stage.tool('ls', 'DENY');
  await stage.agent(question ?? '');

  heading('PROCEED: nobody is asked twice in a row');
  await stage.user('yes', { outcome: 'PROCEED', nextAction: SHORTLIST });
  await stage.tool('echo voimfit > shortlist.md', 'ALLOW');
  await stage.finishStep(3, 'shortlist.md');
  await stage.agent('The shortlist is ready. Want me to register voimfit.com?');

  heading('SUPERSEDE: a new topic takes over, and the old offer can no longer be bound');
  await stage.user(DINNERS, { outcome: 'SUPERSEDE' });
  await stage.user('go ahead', { outcome: 'CLARIFY', nextAction: DINNERS });
}

async function playHandOver(stage: Stage) {
  heading('In another repository, Claude Code is killed in mid-task');
  stage.openConversation('first-session', 'claude-code', 'https://example.com/acme/shop.git');
  await stage.user(RETRIES, { outcome: 'PASS' });
  await stage.link('webhook-retries');
  await stage.record(
    'webhook-retries',
    'The backoff is in src/webhook.ts; its test still fails on the jitter.',
  );

  heading('CLARIFY: a new conversation has nothing of its own, so it is offered that work');
  stage.openConversation('second-session', 'codex', 'git@example.com:acme/shop');
  const { question } = await stage.user('continue', { outcome: 'CLARIFY', nextAction: RETRIES });
  await stage.agent(question ?? '');

  heading('PROCEED: a yes takes it over, with its ledger, briefing and claim');
  const { context } = await stage.user('yes', { outcome: 'PROCEED', nextAction: RETRIES });
  expectThat('that the briefing is there', context.includes('fails on the jitter'), true);
  note("The model's prompt gets:", context);
}

const stage = await Stage.open();
try {
  await playIncident(stage);
  await playHandOver(stage);
  await playFleet(stage.operator, stage.agentKey);
  heading('Every outcome was the expected one.');
} finally {
  await stage.close();
}
