import type { Command } from 'commander';
import { EVENT_TYPES } from '../domain/activity/event.ts';
import { GRANTED_WRITES } from '../domain/gate/approval.ts';
import { ENTRY_KINDS, WORKLOG_STATUSES } from '../domain/worklog/worklog.ts';
import { count, duration, integer, labels, oneOf, refs, someOf, spelled } from './argument-parsers.ts';
import type { ActionName } from './client/run.ts';

const CLOSED_STATUSES = ['COMPLETED', 'ABANDONED'] as const;
const CARD_STATUSES = ['PENDING', 'APPROVED', 'REJECTED', 'EXPIRED', 'USED', 'ALL'] as const;

const QUESTION_STATUSES = ['OPEN', 'ANSWERED', 'DROPPED', 'ALL'] as const;

const TASK = ['<task-id>', "the worklog's name"] as const;
const THREAD = ['[thread-id]', 'the conversation (default: WORKLOG_THREAD)'] as const;
const LIMIT = ['--limit <count>', 'print at most this many', count, 50] as const;
const AGENT = ['--agent <name>', 'who writes'] as const;
const IDEMPOTENCY_KEY = ['--idempotency-key <key>', 'makes running the command again safe'] as const;
const KEEP_SECRETS = ['--keep-secrets', 'store tokens and private keys as they are, unmasked'] as const;
const CLAIM = ['--claim-generation <number>', 'write under this claim, and renew it', count] as const;
const REFS = [
  '--ref <kind:value>',
  'what it is about, such as file:src/app.ts or commit:3f9a1c2',
  refs,
] as const;
const TTL = ['--ttl <duration>', 'how long it lasts without a write (default: 15m)', duration] as const;
const REPOSITORY = ['--repository <name>', 'only in this repository: its name, or a path such as .'] as const;
const CARD = ['[card-id]', 'the card, or its thread or task'] as const;
const WATCH = ['--watch', 'stay open, and show cards as they arrive'] as const;
const NOTE = ['--note <text>', 'kept on the card, and given to the agent'] as const;

/** Every command here takes `--json`, and loads its code only when it runs. */
const runs = (command: Command, name: ActionName) =>
  command
    .option('--json', 'print JSON')
    .action(async (...args) => (await import('./client/run.ts')).run(name, args));

function addWorklogCommands(program: Command): void {
  runs(program.command('push'), 'push')
    .description('append an entry, creating the worklog if needed')
    .argument(...TASK)
    .argument('[content...]', 'the text (default, or "-": stdin)')
    .option('--kind <kind>', `${spelled(ENTRY_KINDS)} (default: note)`, oneOf(ENTRY_KINDS))
    .option('--title <text>', 'a title for the entry, and for the worklog if it has none')
    .option(...REFS)
    .option(...AGENT)
    .option(...CLAIM)
    .option(...IDEMPOTENCY_KEY)
    .option(...KEEP_SECRETS);

  runs(program.command('show'), 'show')
    .description('print a worklog with all its entries')
    .argument(...TASK);

  runs(program.command('list'), 'list')
    .description('list worklogs, latest activity first')
    .option('--status <status>', spelled(WORKLOG_STATUSES), oneOf(WORKLOG_STATUSES))
    .option(
      '--quiet-for <duration>',
      'only active ones with no activity for this long, such as 30m',
      duration,
    )
    .option('--unclaimed', 'only active ones that no agent holds')
    .option('--agent <name>', 'only those that this agent began or wrote to last')
    .option(...REPOSITORY)
    .option('--text <words>', 'only those with these words in the title or id')
    .option(...LIMIT);

  runs(program.command('close'), 'close')
    .description('close a worklog')
    .argument(...TASK)
    .argument('[content...]', 'a last entry, such as the proof ("-": stdin)')
    .option('--status <status>', `${spelled(CLOSED_STATUSES)} (default: completed)`, oneOf(CLOSED_STATUSES))
    .option(...REFS)
    .option(...AGENT)
    .option(...CLAIM)
    .option(...IDEMPOTENCY_KEY)
    .option(...KEEP_SECRETS);

  runs(program.command('claim'), 'claim')
    .description('give a worklog to one agent, or renew its claim')
    .argument(...TASK)
    .requiredOption('--agent <name>', 'who takes it')
    .option(...TTL)
    .option('--take-over', "take it from another agent; needs an operator's key");

  runs(program.command('queue'), 'queue')
    .description('put a task in the queue, or change its title, labels or priority')
    .argument(...TASK)
    .option('--title <text>', 'what the task is')
    .option('--label <labels>', 'what workers pick it by', labels)
    .option('--priority <number>', 'the higher, the more urgent (default: 0)', integer);

  runs(program.command('next'), 'next')
    .description('claim the most urgent, oldest free task')
    .requiredOption('--agent <name>', 'who takes it')
    .option('--label <labels>', 'only a task that has all of these', labels)
    .option(...TTL);

  runs(program.command('release'), 'release')
    .description('give up a claim')
    .argument(...TASK)
    .option('--claim-generation <number>', 'the claim; an operator may leave it out', count);

  runs(program.command('search'), 'search')
    .description('find the entries that hold all the words')
    .argument('<words...>')
    .option('--task <task-id>', 'only in this worklog')
    .option('--kind <kinds>', `only these: ${spelled(ENTRY_KINDS)}`, someOf(ENTRY_KINDS))
    .option('--agent <name>', 'only by this agent')
    .option(...LIMIT);

  runs(program.command('why'), 'why')
    .description('print the request and the reasoning behind a line of code')
    .argument('<file[:line]>', 'a file in a git repository, with a line or a range such as 10-20');

  runs(program.command('briefing'), 'briefing')
    .description('print what another agent needs to carry a task on')
    .argument(...TASK)
    .option('--max-chars <count>', 'its greatest length (default: 8000)', count);

  runs(program.command('tail'), 'tail')
    .description('print activity as it happens')
    .argument('[task-id]', 'only this worklog')
    .option('--thread <thread-id>', 'only this conversation')
    .option('--type <types>', `only these: ${spelled(EVENT_TYPES)}`, someOf(EVENT_TYPES))
    .option('--after <cursor>', 'start after this event (default: now)');
}

function addThreadCommands(program: Command): void {
  runs(program.command('backfill'), 'backfill')
    .description('read past Claude Code and Codex conversations into worklogs')
    .option('--since <duration>', 'those that were active in this time (default: 7d)', duration)
    .option('--all', 'of every repository on this machine, and not only this one');

  runs(program.command('status'), 'status')
    .description('what needs you, what runs, what stopped, and what was done since yesterday')
    .option(...REPOSITORY)
    .option('--limit <count>', 'print at most this many of each', count, 4);

  const WORK = ['[words...]', 'words from its title, or an id'] as const;
  runs(program.command('continue'), 'continueWork')
    .description("print a first prompt that takes over this repository's unfinished work")
    .argument(...WORK);
  runs(program.command('dismiss'), 'dismissWork')
    .description('give up unfinished work, so that it is not offered again')
    .argument(...WORK)
    .option('--all', 'every piece that is on offer, or that the words fit');

  const threads = program.command('threads').description('list, hold and delete conversations');
  runs(threads.command('list', { isDefault: true }), 'listThreads')
    .description('list threads, latest activity first')
    .option('--unfinished', 'only those with work left open')
    .option(...REPOSITORY)
    .option('--text <words>', 'only those with these words in the title or id')
    .option(...LIMIT);
  runs(threads.command('hold <thread-id>'), 'holdThread')
    .description("deny every tool in a thread until it is released; needs an operator's key")
    .option('--reason <text>', 'what the model is told of why');
  runs(threads.command('release <thread-id>'), 'releaseThread').description("end a thread's hold");
  runs(threads.command('delete <thread-id>'), 'deleteThread').description(
    "destroy a thread with its ledgers, turns and cards; needs an operator's key",
  );
}

function addSteeringCommands(program: Command): void {
  runs(program.command('questions'), 'listQuestions')
    .description('list what agents ask of a person, newest first')
    .option('--status <status>', spelled(QUESTION_STATUSES), oneOf(QUESTION_STATUSES), 'OPEN')
    .option('--thread <thread-id>', 'only this conversation')
    .option(...LIMIT);
  runs(program.command('answer <question-id> <text...>'), 'answer').description(
    "answer a question; needs an operator's key",
  );
  runs(program.command('send <thread-id> <text...>'), 'sendMessage').description(
    "tell an agent something, at its next tool call or prompt; needs an operator's key",
  );
}

function addGateCommands(program: Command): void {
  const approvals = program
    .command('approvals')
    .description('list and decide the calls that wait for a person');
  runs(approvals.command('list', { isDefault: true }), 'listCards')
    .description('list cards, newest first')
    .option('--status <status>', spelled(CARD_STATUSES), oneOf(CARD_STATUSES), 'PENDING')
    .option('--thread <thread-id>', 'only this conversation')
    .option(...LIMIT);
  for (const parent of [program, approvals]) {
    runs(parent.command('approve'), 'approve')
      .description('let a waiting call run; with no id, show each card and take one key')
      .argument(...CARD)
      .option('--turn', "also approve this turn's plain commits and pushes on the card's branch")
      .option('--branch <name>', 'with --turn, that branch: pushes to the default branch need it named')
      .option(...WATCH)
      .option(...NOTE);
    runs(parent.command('reject'), 'reject')
      .description('refuse a waiting call; with no id, show each card and take one key')
      .argument(...CARD)
      .option(...WATCH)
      .option(...NOTE);
  }

  program
    .command('run')
    .description('run a program whose plain commits on one branch you approve ahead')
    .usage('--allow commit[,push] [options] -- <command...>')
    .argument('<command...>', 'the program and its arguments, such as claude -p "…"')
    .requiredOption('--allow <writes>', spelled(GRANTED_WRITES), someOf(GRANTED_WRITES))
    .option('--branch <name>', 'the branch (default: this one); pushes to the default branch need it named')
    .option('--ttl <duration>', 'how long it may commit (default: 1h; a day at most)', duration)
    .action(async (...args) => (await import('./client/run.ts')).run('grantedRun', args));

  const repeated = (rule: string, earlier: string[] = []) => [...earlier, rule];
  const policy = program.command('policy').description("show and set the mind's gate policy");
  runs(policy.command('show', { isDefault: true }), 'showPolicy').description('print the policy');
  runs(policy.command('set'), 'setPolicy')
    .description('change the policy; what is not named stays')
    .option('--light-writes <mode>', 'ask or defer, for git add, fetch and the like', oneOf(['ASK', 'DEFER']))
    .option('--ask <rule>', 'add a rule for calls that need a person, such as "npm publish"', repeated)
    .option('--deny <rule>', 'add a rule for calls that never run, such as "git push --force"', repeated)
    .option('--remove <rule>', 'take a rule away', repeated)
    .option(
      '--decide-at-prompt <switch>',
      "on or off: answer cards at the harness's prompt",
      oneOf(['on', 'off']),
    );

  const yolo = program.command('yolo').description('allow all but git writes in one thread, for a time');
  runs(yolo.command('on'), 'yoloOn')
    .description('open a window')
    .argument(...THREAD)
    .option(
      '--ttl <duration>',
      "how long, such as 20m (default and longest: the server's setting)",
      duration,
    );
  runs(yolo.command('off'), 'yoloOff')
    .description('close the window')
    .argument(...THREAD);
  runs(yolo.command('status'), 'yoloStatus')
    .description('say whether a window is open')
    .argument(...THREAD);
}

export function addCommands(program: Command): void {
  addWorklogCommands(program);
  addThreadCommands(program);
  addSteeringCommands(program);
  addGateCommands(program);
}
