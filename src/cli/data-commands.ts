import type { Command } from 'commander';

interface MindOption {
  readonly mind?: string;
}

export function addCommands(program: Command): void {
  program
    .command('backup')
    .description('copy the SQLite database to a new file, also while a server writes to it')
    .argument('<file>', 'the file to make')
    .action(async (file: string) => (await import('./data/backup.ts')).backUp(file));

  program
    .command('export')
    .description('write one mind as JSON Lines, also while a server writes to it')
    .argument('[file]', 'the file to make, or - for stdout', '-')
    .requiredOption('--mind <name>', 'the mind to export')
    .action(async (file: string, { mind }: Required<MindOption>) =>
      (await import('./data/export.ts')).exportTo(file, mind),
    );

  program
    .command('import')
    .description('add an exported mind to the database, whole or not at all')
    .argument('[file]', 'the export, or - for stdin', '-')
    .option('--mind <name>', 'the name to give it, in place of its own')
    .action(async (file: string, { mind }: MindOption) =>
      (await import('./data/import.ts')).importFrom(file, mind),
    );

  program
    .command('verify')
    .description('check hash chains, events and ledgers; exit with 1 if anything is damaged')
    .option('--mind <name>', 'check this mind only')
    .action(async ({ mind }: MindOption) => (await import('./data/verify.ts')).verify(mind));
}
