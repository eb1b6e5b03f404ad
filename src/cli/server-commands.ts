import { type Command, InvalidArgumentError } from 'commander';
import { roleNamed } from '../domain/access.ts';
import { WEBHOOK_FORMATS, WEBHOOK_TOPICS } from '../domain/webhook.ts';
import { duration, oneOf, someOf, spelled } from './argument-parsers.ts';
import { startSmall } from './server-memory.ts';

function readRole(name: string) {
  const role = roleNamed(name);
  if (!role) throw new InvalidArgumentError('The roles are viewer, agent and operator.');
  return role;
}

function addServingCommands(program: Command): void {
  program
    .command('serve')
    .description('migrate the database and serve everything on one port')
    .option('--background', 'serve what init set up, as a hook or a service does')
    .action(async (options) => {
      // graphql-js reads this as it loads, and otherwise runs slow development checks.
      process.env.NODE_ENV ??= 'production';
      startSmall();
      await (await import('./serve.ts')).serve(options);
    });

  program
    .command('mcp')
    .description('serve the MCP tools on stdio, for the server at WORKLOG_URL or the one that init set up')
    .action(async () => (await import('../mcp/stdio.ts')).bridgeStdio());
}

function addKeyCommands(program: Command): void {
  const keys = () => import('./admin/keys.ts');
  const key = program
    .command('key')
    .description('manage keys in the database, with or without a running server');
  key
    .command('create')
    .description('print a new key, making the mind if it is new')
    .requiredOption('--mind <name>', 'the tenant')
    .requiredOption('--role <role>', 'viewer, agent or operator', readRole)
    .option('--name <label>', 'what events call its holder')
    .option('--expires <duration>', 'how long it works, such as 90d (default: until it is revoked)', duration)
    .action(async ({ mind, role, name, expires }) =>
      (await keys()).createKey({ mind, role, label: name, ttlSeconds: expires }),
    );
  key
    .command('list')
    .description('list keys by id; the keys themselves are not stored')
    .option('--mind <name>', 'only this mind')
    .option('--json', 'print JSON')
    .action(async (options) => (await keys()).listKeys(options));
  key
    .command('revoke')
    .description('stop a key from working, open streams included')
    .argument('<id-or-key>', 'an id from "key list", or the key itself')
    .action(async (idOrKey) => (await keys()).revokeKey(idOrKey));
}

function addWebhookCommands(program: Command): void {
  const webhooks = () => import('./admin/webhooks.ts');
  const id = ['<id>', 'an id from "webhook list"'] as const;
  const webhook = program
    .command('webhook')
    .description('manage webhooks in the database, with or without a running server');
  webhook
    .command('add')
    .description('send events to an address from now on, and print the signing secret')
    .argument('<url>', 'where to POST them')
    .option('--mind <name>', 'whose events', 'default')
    .option('--format <format>', spelled(WEBHOOK_FORMATS), oneOf(WEBHOOK_FORMATS), 'standard')
    .option('--events <types>', `${spelled(WEBHOOK_TOPICS)} (default: the first)`, someOf(WEBHOOK_TOPICS))
    .option('--json', 'print JSON')
    .action(async (url: string, options) => (await webhooks()).addWebhook(url, options));
  webhook
    .command('list')
    .description('list webhooks, and how their delivery goes')
    .option('--mind <name>', 'only this mind')
    .option('--json', 'print JSON')
    .action(async (options) => (await webhooks()).listWebhooks(options));
  webhook
    .command('remove')
    .description('stop sending to an address')
    .argument(...id)
    .action(async (id: string) => (await webhooks()).removeWebhook(id));
  webhook
    .command('test')
    .description('send one sample message; exit with 1 if it is not taken')
    .argument(...id)
    .action(async (id: string) => (await webhooks()).testWebhook(id));
}

interface MindOption {
  readonly mind?: string;
}

function addDataCommands(program: Command): void {
  const data = () => import('./admin/data.ts');
  program
    .command('backup')
    .description('copy the SQLite database to a new file, also while a server writes to it')
    .argument('<file>', 'the file to make')
    .action(async (file: string) => (await data()).backUp(file));

  program
    .command('export')
    .description('write one mind as JSON Lines, also while a server writes to it')
    .argument('[file]', 'the file to make, or - for stdout', '-')
    .requiredOption('--mind <name>', 'the mind to export')
    .action(async (file: string, { mind }: Required<MindOption>) => (await data()).exportTo(file, mind));

  program
    .command('import')
    .description('add an exported mind to the database, whole or not at all')
    .argument('[file]', 'the export, or - for stdin', '-')
    .option('--mind <name>', 'the name to give it, in place of its own')
    .action(async (file: string, { mind }: MindOption) => (await data()).importFrom(file, mind));

  program
    .command('prune')
    .description(
      'delete old closed worklogs, idle threads, decided cards and events, also while a server runs',
    )
    .requiredOption('--older-than <age>', 'how long they must have been untouched, like 90d')
    .option('--mind <name>', 'prune this mind only')
    .option('--dry-run', 'count them, and delete nothing')
    .action(async (options) => (await import('./admin/prune.ts')).prune(options));

  program
    .command('vacuum')
    .description('rewrite a SQLite file without free space or traces of deleted text; writes wait meanwhile')
    .action(async () => (await import('./admin/vacuum.ts')).vacuum());

  program
    .command('verify')
    .description('check hash chains, events and ledgers; exit with 1 if anything is damaged')
    .option('--mind <name>', 'check this mind only')
    .action(async ({ mind }: MindOption) => (await data()).verify(mind));
}

export function addCommands(program: Command): void {
  addServingCommands(program);
  addKeyCommands(program);
  addWebhookCommands(program);
  addDataCommands(program);
}
