import { type Command, InvalidArgumentError } from 'commander';
import { roleNamed } from '../domain/access.ts';

function readRole(name: string) {
  const role = roleNamed(name);
  if (!role) throw new InvalidArgumentError('The roles are viewer, agent and operator.');
  return role;
}

export function addCommands(program: Command): void {
  program
    .command('serve')
    .description('migrate the database and serve everything on one port')
    .action(async () => {
      // graphql-js reads this as it loads, and otherwise runs slow development checks.
      process.env.NODE_ENV ??= 'production';
      await (await import('./serve.ts')).serve();
    });

  const keys = () => import('./keys.ts');
  const key = program
    .command('key')
    .description('manage keys in the database, with or without a running server');
  key
    .command('create')
    .description('print a new key, making the mind if it is new')
    .requiredOption('--mind <name>', 'the tenant')
    .requiredOption('--role <role>', 'viewer, agent or operator', readRole)
    .option('--name <label>', 'what events call its holder')
    .action(async ({ mind, role, name }) => (await keys()).createKey({ mind, role, label: name }));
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
